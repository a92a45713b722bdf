/* fourq_wipe_registers of wipe.h, on the CPUs for which wipe_below.S has nothing. */
#include "../wipe.h"

#if defined(__x86_64__)
#define EACH(numbers, instruction) ".irp n, " numbers "\n" instruction "\n.endr\n"
#define LOW "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15"
#define HIGH "16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31"
#define LOW_NAMES                                                                                  \
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",       \
        "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"

/* The C library's memcpy uses these whatever the program was compiled for. */
__attribute__((target("avx512f"))) static FOURQ_NOINLINE void wipe_avx512(void) {
    __asm__ volatile(EACH(HIGH, "vpxord %%zmm\\n, %%zmm\\n, %%zmm\\n")
                         EACH("0, 1, 2, 3, 4, 5, 6, 7", "kxorw %%k\\n, %%k\\n, %%k\\n")
                     :
                     :
                     : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                       "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0",
                       "k1", "k2", "k3", "k4", "k5", "k6", "k7");
}

FOURQ_NOINLINE void fourq_wipe_registers(void) {
    __asm__ volatile(EACH("ax, cx, dx, si, di", "xor %%e\\n, %%e\\n")
                         EACH("8, 9, 10, 11", "xor %%r\\n, %%r\\n")
                             EACH(LOW, "pxor %%xmm\\n, %%xmm\\n")
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", LOW_NAMES);
    if (__builtin_cpu_supports("avx")) {
        __asm__ volatile("vzeroall" : : : LOW_NAMES);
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
    __asm__ volatile("");
}
#endif
