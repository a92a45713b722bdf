/* Secrets are wiped by stack depth, which also catches what the compiler has spilt.
 *
 * A function of the API keeps no secret in its own frame. It leaves the work to a callee that is
 * never inlined, and then zeroes all the stack that the callee can have used:
 *
 *     return fourq_wiped(worker(arguments), sizeof(what the worker keeps on the stack));
 */
#ifndef FOURQ_WIPE_H
#define FOURQ_WIPE_H

#include "word.h"

/* The stack that the arithmetic and the hashes need below a worker's buffers. The tests hold each
 * figure above that of every compiler and level. No macro tells -Og from -O2, or -flto from none.
 */
#ifndef __OPTIMIZE__
#define FOURQ_BY_LEVEL(optimised, unoptimised) (unoptimised)
#elif FOURQ_BACKEND == FOURQ_BACKEND_PORTABLE
#define FOURQ_BY_LEVEL(optimised, unoptimised) (optimised + 160)
#else
#define FOURQ_BY_LEVEL(optimised, unoptimised) (optimised)
#endif
#if defined(__AVR__) || defined(__MSP430__)
#define FOURQ_FRAME_BYTES FOURQ_BY_LEVEL(400, 1024)
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && defined(__OPTIMIZE_SIZE__)
#define FOURQ_FRAME_BYTES FOURQ_BY_LEVEL(432, 1280)
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define FOURQ_FRAME_BYTES FOURQ_BY_LEVEL(480, 1280)
#elif defined(FOURQ_ASM_RV32)
#define FOURQ_FRAME_BYTES FOURQ_BY_LEVEL(496, 1536)
#elif __SIZEOF_POINTER__ <= 4 && !defined(__unix__)
#define FOURQ_FRAME_BYTES FOURQ_BY_LEVEL(1024, 4096)
#else /* with room for the dynamic linker, which saves the vector registers */
#define FOURQ_FRAME_BYTES FOURQ_BY_LEVEL(8192, 32768)
#endif

/* FOURQ_SCRUB_BYTES can only deepen that, for flags that make frames larger. */
#if defined(FOURQ_SCRUB_BYTES) && FOURQ_SCRUB_BYTES > FOURQ_FRAME_BYTES
#define FOURQ_MARGIN_BYTES FOURQ_SCRUB_BYTES
#else
#define FOURQ_MARGIN_BYTES FOURQ_FRAME_BYTES
#endif

#if defined(__AVR__) || defined(__MSP430__) || (defined(__riscv) && __riscv_xlen == 32) ||         \
    (defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M')
#define FOURQ_WIPE_IN_ASSEMBLY
#endif

#ifndef __ASSEMBLER__
#ifdef FOURQ_WIPE_IN_ASSEMBLY
/* Zeroes the registers that a callee may change, then at least that many bytes below the caller. */
void fourq_wipe_below(size_t bytes);
#else
void fourq_wipe_registers(void);

/* Inline, and an array of variable length, so that no frame lies between it and the caller. */
FOURQ_INLINE void fourq_wipe_below(size_t bytes) {
    fourq_wipe_registers();
    __asm__("" : "+r"(bytes));
#ifdef __x86_64__
    uint8_t below[bytes], *next = below;
    __asm__ volatile("rep stosb" : "+D"(next), "+c"(bytes) : "a"(0) : "memory");
#else
    size_t words = (bytes / (4 * sizeof words) + 1) * 4, below[words];
    for (volatile size_t *next = below; next != below + words; next += 4) {
        next[0] = 0;
        next[1] = 0;
        next[2] = 0;
        next[3] = 0;
    }
#endif
}
#endif

FOURQ_INLINE void fourq_wipe_worker(size_t buffer_bytes) {
    fourq_wipe_below(buffer_bytes + FOURQ_MARGIN_BYTES);
}

/* The same, passing on the worker's result. */
FOURQ_INLINE int fourq_wiped(int status, size_t buffer_bytes) {
    fourq_wipe_worker(buffer_bytes);
    return status;
}
#endif

#endif
