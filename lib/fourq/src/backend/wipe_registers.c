/* fourq_wipe_registers of wipe.h, on the CPUs for which wipe_below.S has nothing. */
#include "../wipe.h"

#define EACH(numbers, instruction) ".irp n, " numbers "\n" instruction "\n.endr\n"
#define FIRST "0, 1, 2, 3, 4, 5, 6, 7"
#define LOW FIRST ", 8, 9, 10, 11, 12, 13, 14, 15"
#define HIGH "16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31"

/* The same registers, with the letter r, as an assembly statement's clobbers. */
#define FIRST_OF(r) r "0", r "1", r "2", r "3", r "4", r "5", r "6", r "7"
#define LOW_OF(r) FIRST_OF(r), r "8", r "9", r "10", r "11", r "12", r "13", r "14", r "15"
#define HIGH_OF(r)                                                                                 \
    r "16", r "17", r "18", r "19", r "20", r "21", r "22", r "23", r "24", r "25", r "26",        \
        r "27", r "28", r "29", r "30", r "31"

#if defined(__x86_64__)
/* The C library's memcpy uses these whatever the program was compiled for. */
__attribute__((target("avx512f"))) static FOURQ_NOINLINE void wipe_avx512(void) {
    __asm__ volatile(EACH(HIGH, "vpxord %%zmm\\n, %%zmm\\n, %%zmm\\n")
                         EACH(FIRST, "kxorw %%k\\n, %%k\\n, %%k\\n")
                     :
                     :
                     : HIGH_OF("xmm"), FIRST_OF("k"));
}

FOURQ_NOINLINE void fourq_wipe_registers(void) {
    __asm__ volatile(EACH("ax, cx, dx, si, di", "xor %%e\\n, %%e\\n")
                         EACH("8, 9, 10, 11", "xor %%r\\n, %%r\\n")
                             EACH(LOW, "pxor %%xmm\\n, %%xmm\\n")
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", LOW_OF("xmm"));
    if (__builtin_cpu_supports("avx")) {
        __asm__ volatile("vzeroall" : : : LOW_OF("xmm"));
    }
    if (__builtin_cpu_supports("avx512f")) {
        wipe_avx512();
    }
}

#elif !defined(FOURQ_WIPE_IN_ASSEMBLY)
#if defined(__clang__)                                                                             \
    ? __clang_major__ >= 15 && (defined(__aarch64__) || defined(__i386__))                         \
    : __GNUC__ >= 12 && (defined(__aarch64__) || defined(__i386__) || defined(__riscv))
__attribute__((zero_call_used_regs("all")))
#endif
FOURQ_NOINLINE void
fourq_wipe_registers(void) {
#if defined(__aarch64__) /* only the compiler knows whether x18 is free, so that is left to it */
    __asm__ volatile(EACH(LOW ", 16, 17", "mov x\\n, #0") : : : LOW_OF("x"), "x16", "x17");
#ifdef __ARM_NEON        /* restoring d8 to d15 has cleared the rest of v8 to v15 */
    __asm__ volatile(EACH(FIRST ", " HIGH, "movi v\\n\\().16b, #0")
                     :
                     :
                     : FIRST_OF("v"), HIGH_OF("v"));
#endif
#elif defined(__arm__) && (defined(__thumb2__) || !defined(__thumb__))
    __asm__ volatile(EACH("0, 1, 2, 3, 12", "mov r\\n, #0") : : : "r0", "r1", "r2", "r3", "r12");
#ifdef __ARM_FP
    __asm__ volatile(EACH(FIRST, "vmov d\\n, %0, %0") : : "r"(0) : FIRST_OF("d"));
#endif
#ifdef __ARM_NEON
    __asm__ volatile(EACH(HIGH, "vmov.i32 d\\n, #0") : : : HIGH_OF("d"));
#endif
#else
    __asm__ volatile("");
#endif
}
#endif
