/* Chooses the multiplier, and wipes the stack and the registers that it used. */
#include "config.h"

/* Above the deepest build's use; tests/residue holds that. */
#ifdef __OPTIMIZE__
#define WIPED_BYTES (KOBLITZ149_W == 4 ? 16384 : 12288)
#else
#define WIPED_BYTES 40960
#endif

#if defined(__x86_64__) && (defined(__clang__) ? __clang_major__ >= 15 : __GNUC__ >= 12)
/* The C library's memcpy uses the widest registers, whatever the program was compiled for. Called
 * through a volatile pointer, this function is taken to change them all. */
__attribute__((zero_call_used_regs("all"))) static void zero_registers(void) {
    if (__builtin_cpu_supports("avx")) {
        __asm__ volatile("vzeroall");
    }
    if (__builtin_cpu_supports("avx512f")) {
        __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                         "vpxord %zmm\\n, %zmm\\n, %zmm\\n\n.endr");
    }
}
#elif defined(__aarch64__) && (defined(__clang__) ? __clang_major__ >= 15 : __GNUC__ >= 12)
__attribute__((zero_call_used_regs("all"))) static void zero_registers(void) {
    __asm__ volatile("");
}
#else
static void zero_registers(void) {}
#endif

static void wipe_registers(void) {
    void (*volatile zero)(void) = zero_registers;
    zero();
}

__attribute__((noinline)) static void wipe_stack(void) {
    uint8_t below[WIPED_BYTES];
    memset(below, 0, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

int koblitz149_mul(uint8_t result[KOBLITZ149_POINT_BYTES],
                   const uint8_t scalar[KOBLITZ149_SCALAR_BYTES],
                   const uint8_t point[KOBLITZ149_POINT_BYTES]) {
    int (*volatile multiply)(uint8_t *, const uint8_t *, const uint8_t *) = koblitz149_mul_portable;
#ifdef KOBLITZ149_CLMUL
    if (__builtin_cpu_supports("pclmul") && __builtin_cpu_supports("avx")) {
        multiply = koblitz149_mul_clmul;
    }
#endif
    int status = multiply(result, scalar, point);
    wipe_registers(); /* first, since the dynamic linker may save them on the stack */
    wipe_stack();
    return status;
}
