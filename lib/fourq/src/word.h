/* Limbs, and the constant-time helpers that everything else is built from. */
#ifndef FOURQ_WORD_H
#define FOURQ_WORD_H

#include "config.h"

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
/* A function with a buffer on the stack is never inlined, so that link-time optimisation cannot add
 * its frame to another's, and the depths in wipe.h hold for every program. */
#define FOURQ_NOINLINE __attribute__((noinline))
#define FOURQ_INLINE static inline __attribute__((always_inline, unused))
#define FOURQ_MAY_ALIAS __attribute__((may_alias))
#else
#error "fourq relies on GCC's or clang's attributes and value barriers to stay constant-time"
#endif

/* A word may view any of the library's objects. */
#if FOURQ_WORD_BITS == 16
typedef uint16_t FOURQ_MAY_ALIAS fourq_word_t;
typedef uint32_t fourq_dword_t;
#elif FOURQ_WORD_BITS == 32
typedef uint32_t FOURQ_MAY_ALIAS fourq_word_t;
typedef uint64_t fourq_dword_t;
#else
typedef uint64_t FOURQ_MAY_ALIAS fourq_word_t;
__extension__ typedef unsigned __int128 fourq_dword_t;
#endif

#define FOURQ_WORDS(bytes) ((bytes) / sizeof(fourq_word_t))

/* Goes before a loop over limbs, where there are few enough to keep in registers. */
#if FOURQ_WORD_BITS >= 32 && !FOURQ_SMALL && (__GNUC__ >= 8 || defined(__clang__))
#define FOURQ_UNROLL _Pragma("GCC unroll 8")
#else
#define FOURQ_UNROLL
#endif

/* Hides a value from the optimiser, which would otherwise turn masks back into branches. */
FOURQ_INLINE fourq_word_t fourq_barrier(fourq_word_t value) {
    __asm__("" : "+r"(value));
    return value;
}

/* All ones for 1, zero for 0. */
FOURQ_INLINE fourq_word_t fourq_mask(unsigned bit) {
    return fourq_barrier((fourq_word_t)(0 - fourq_barrier((fourq_word_t)bit)));
}

FOURQ_INLINE fourq_word_t fourq_top_bit(fourq_word_t value) {
    return fourq_barrier(fourq_barrier(value) >> (FOURQ_WORD_BITS - 1));
}

/* 1 for zero, else 0. */
FOURQ_INLINE unsigned fourq_is_zero(fourq_word_t value) {
    return (unsigned)fourq_top_bit((fourq_word_t)~value & fourq_barrier(value - 1u));
}

/* Returns the low word of a + b + *carry, and leaves the high word in *carry, which is 0 or 1.
 *
 * On 16 bits clang finds a carry by comparing, and sometimes branches on the outcome. No barrier
 * prevents that, so there the instructions are spelt out. */
FOURQ_INLINE fourq_word_t fourq_add_carry(fourq_word_t a, fourq_word_t b, fourq_word_t *carry) {
#ifdef __MSP430__
    __asm__("rra %1\n\taddc %2, %0\n\tadc %1" : "+r"(a), "+&r"(*carry) : "r"(b) : "cc");
    return a;
#elif defined(__AVR__) && FOURQ_WORD_BITS == 16
    __asm__("lsr %A1\n\tadc %A0, %A2\n\tadc %B0, %B2\n\trol %A1"
            : "+&r"(a), "+&r"(*carry)
            : "r"(b)
            : "cc");
    return a;
#elif FOURQ_WORD_BITS == 64 /* GCC keeps 128-bit sums on the stack */
    fourq_word_t partial = a + b, sum = partial + *carry;
    *carry = (fourq_word_t)(partial < a) + (sum < partial);
    return sum;
#else
#if FOURQ_WORD_BITS == 32 && FOURQ_PRODUCT != FOURQ_PRODUCT_WIDE
    b = fourq_barrier(b); /* GCC may otherwise make a + a a long multiplication by 2 */
#endif
    fourq_dword_t sum = (fourq_dword_t)a + b + *carry;
    *carry = (fourq_word_t)(sum >> FOURQ_WORD_BITS);
    return (fourq_word_t)sum;
#endif
}

/* Returns the low word of a * b + *sum, and leaves the high word in *sum. */
fourq_word_t fourq_mul_by_shifts(fourq_word_t a, fourq_word_t b, fourq_word_t *sum);

/* fourq_add_carry for a * b + c + *carry, where the carry may be any word. Every product of a
 * secret in C is made here, in the way that FOURQ_PRODUCT allows. */
FOURQ_INLINE fourq_word_t fourq_mul_carry(fourq_word_t a, fourq_word_t b, fourq_word_t c,
                                          fourq_word_t *carry) {
#if FOURQ_PRODUCT == FOURQ_PRODUCT_SHIFTS
    fourq_word_t overflow = 0, low = fourq_mul_by_shifts(a, b, carry);
    low = fourq_add_carry(low, c, &overflow);
    *carry += overflow;
    return low;
#elif defined(__MSP430__) /* the compiler's routine may leave the multiplier unused, and branch */
#ifdef FOURQ_MPY_BASE
    volatile fourq_word_t *multiplier = (volatile fourq_word_t *)FOURQ_MPY_BASE;
    fourq_word_t status, low, high;
    __asm__ volatile("mov r2, %0\n\tdint\n\tnop" : "=r"(status));
    multiplier[0] = a; /* MPY */
    multiplier[4] = b; /* OP2 */
    __asm__ volatile("nop");
    low = multiplier[5]; /* RESLO */
    high = multiplier[6];
    __asm__ volatile("nop\n\tmov %0, r2\n\tnop" : : "r"(status) : "cc");
#else
#error "without FOURQ_MPY_BASE, an MSP430 needs FOURQ_PRODUCT_SHIFTS"
#endif
    __asm__("add %2, %0\n\tadc %1\n\tadd %3, %0\n\tadc %1"
            : "+&r"(low), "+&r"(high)
            : "r"(c), "r"(*carry)
            : "cc");
    *carry = high;
    return low;
#elif FOURQ_WORD_BITS == 32 && FOURQ_PRODUCT == FOURQ_PRODUCT_NARROW
    fourq_word_t a_low = a & 0xFFFF, a_high = a >> 16, b_low = b & 0xFFFF, b_high = b >> 16;
    fourq_word_t low = a_low * b_low + (c & 0xFFFF) + (*carry & 0xFFFF);
    fourq_word_t first = a_high * b_low + (c >> 16) + (low >> 16);
    fourq_word_t second = a_low * b_high + (*carry >> 16) + (first & 0xFFFF);
    *carry = a_high * b_high + (first >> 16) + (second >> 16);
    return second << 16 | (low & 0xFFFF);
#elif FOURQ_WORD_BITS == 64 /* at this width fourq_add_carry accepts any carry */
    fourq_dword_t product = (fourq_dword_t)a * b;
    fourq_word_t low = fourq_add_carry((fourq_word_t)product, c, carry);
    *carry += (fourq_word_t)(product >> 64);
    return low;
#else
    fourq_dword_t sum = (fourq_dword_t)a * b + c + *carry;
    *carry = (fourq_word_t)(sum >> FOURQ_WORD_BITS);
    return (fourq_word_t)sum;
#endif
}

/* These three take word-aligned objects whose size is a positive multiple of 16 bytes. */
void fourq_copy(void *to, const void *from, size_t bytes);
/* Copies if bit is 1 and not if it is 0. */
void fourq_copy_if(void *to, const void *from, size_t bytes, unsigned bit);
/* Swaps if bit is 1 and not if it is 0. */
void fourq_swap_if(void *a, void *b, size_t bytes, unsigned bit);

/* Copies forwards, at any alignment and any length. */
void fourq_copy_bytes(void *to, const void *from, size_t bytes);

/* Zeroes at any alignment and any length, whatever the optimiser knows. */
void fourq_clear_bytes(void *object, size_t bytes);

/* Zeroes a word-aligned object of a positive multiple of 8 bytes, whatever the optimiser knows. */
void fourq_clear(void *object, size_t bytes);
#endif

#endif
