/* Runs CALL on two scalars and the point on standard input. Under valgrind the scalar counts as
 * uninitialised, so a branch or an address that follows it is an error. Exits 1 if the two runs
 * leave different bytes on the stack. -DPLANT adds one fault of each kind. */
#include HEADER

#include <stdio.h>
#include <string.h>
#include <valgrind/memcheck.h>

enum { DEPTH = 40000 };

static volatile int status;
static uint8_t scalar[32], point[96], result[256], residue[DEPTH], first[DEPTH];

__attribute__((noinline)) static void plant(void) {
#ifdef PLANT
    volatile uint8_t left[2000];
    left[0] = scalar[0];
    left[1] = left[scalar[1] & 1];
#endif
}

__attribute__((noinline)) static void swap_stack(void) {
    uint8_t below[DEPTH];
    __asm__ volatile("" : "=m"(below));
    memcpy(residue, below, DEPTH);
    memset(below, 0, DEPTH);
    __asm__ volatile("" : : "m"(below));
}

__attribute__((noinline)) static void run(void) {
    swap_stack();
    VALGRIND_MAKE_MEM_UNDEFINED(scalar, sizeof scalar);
    status = CALL;
    plant();
    swap_stack();
    VALGRIND_MAKE_MEM_DEFINED(residue, sizeof residue);
}

int main(void) {
    if (fread(point, 1, sizeof point, stdin) != sizeof point) {
        return 2;
    }
    run(); /* the dynamic linker leaves its own traces the first time */
    memset(scalar, 0x35, sizeof scalar);
    run();
    memcpy(first, residue, DEPTH);
    memset(scalar, 0x4A, sizeof scalar);
    run();
    return memcmp(first, residue, DEPTH - 256) != 0; /* return addresses lie at the top */
}
