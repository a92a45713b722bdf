/* The helpers of word.h and flash.h that are not inline. */
#include "flash.h"

#if FOURQ_PRODUCT == FOURQ_PRODUCT_SHIFTS
/* The multiplier leaves b from the bottom as the product enters it from the top. */
FOURQ_NOINLINE fourq_word_t fourq_mul_by_shifts(fourq_word_t a, fourq_word_t b, fourq_word_t *sum) {
    fourq_word_t high = *sum;
    for (unsigned i = 0; i < FOURQ_WORD_BITS; i++) {
        fourq_word_t carry = 0;
        high = fourq_add_carry(high, a & fourq_mask(b & 1u), &carry);
        b = (fourq_word_t)(b >> 1 | fourq_barrier(high) << (FOURQ_WORD_BITS - 1));
        high = (fourq_word_t)(high >> 1 | fourq_barrier(carry) << (FOURQ_WORD_BITS - 1));
    }
    *sum = high;
    return b;
}
#endif

#ifndef FOURQ_HAVE_COPY
FOURQ_NOINLINE void fourq_copy(void *to, const void *from, size_t bytes) {
    fourq_word_t *out = to;
    const fourq_word_t *in = from, *end = in + FOURQ_WORDS(bytes);
    do { /* two words at a time, which also keeps the compiler from calling memmove */
        fourq_word_t first = fourq_barrier(*in++), second = *in++;
        *out++ = first;
        *out++ = second;
    } while (in != end);
}
#endif

#ifndef FOURQ_HAVE_COPY_IF
FOURQ_NOINLINE void fourq_copy_if(void *to, const void *from, size_t bytes, unsigned bit) {
    fourq_word_t *out = to, mask = fourq_mask(bit);
    const fourq_word_t *in = from, *end = in + FOURQ_WORDS(bytes);
    do {
        *out ^= mask & (*out ^ *in++);
        out++;
    } while (in != end);
}
#endif

#ifndef FOURQ_HAVE_SWAP_IF
FOURQ_NOINLINE void fourq_swap_if(void *a, void *b, size_t bytes, unsigned bit) {
    fourq_word_t *x = a, *y = b, *end = x + FOURQ_WORDS(bytes), mask = fourq_mask(bit);
    do {
        fourq_word_t change = mask & (*x ^ *y);
        *x++ ^= change;
        *y++ ^= change;
    } while (x != end);
}
#endif

#ifndef FOURQ_HAVE_COPY_BYTES
FOURQ_NOINLINE void fourq_copy_bytes(void *to, const void *from, size_t bytes) {
    volatile uint8_t *out = to; /* a C library's memcpy is large, and its time follows alignment */
    const uint8_t *in = from;
    while (bytes--) {
        *out++ = *in++;
    }
}
#endif

FOURQ_NOINLINE void fourq_clear_bytes(void *object, size_t bytes) {
    volatile uint8_t *out = object;
    while (bytes--) {
        *out++ = 0;
    }
}

#ifndef FOURQ_HAVE_CLEAR
FOURQ_NOINLINE void fourq_clear(void *object, size_t bytes) {
    volatile fourq_word_t *out = object, *end = out + FOURQ_WORDS(bytes);
    do {
        for (size_t i = 0; i < FOURQ_WORDS(8); i++) {
            *out++ = 0;
        }
    } while (out != end);
}
#endif

#ifndef FOURQ_HAVE_FLASH_READ
FOURQ_NOINLINE void fourq_flash_read(void *to, fourq_flash_t from, size_t bytes) {
#if FOURQ_FLASH_IS_MAPPED
    fourq_word_t *out = to;
    const fourq_word_t *in = (const void *)from, *end = in + FOURQ_WORDS(bytes);
    do {
        *out++ = fourq_barrier(*in++);
    } while (in != end);
#elif defined(__AVR_HAVE_ELPM__)
    memcpy_PF(to, from, bytes);
#else
    memcpy_P(to, (const void *)from, bytes);
#endif
}
#endif

/* An explicit FOURQ_BACKEND_ASM in position-independent code: this compiles only if r9 is free. */
#if defined(__PIC__) && (defined(FOURQ_ASM_CORTEX_M0) || defined(FOURQ_ASM_CORTEX_M4))
__attribute__((used)) static void needs_r9_so_use_fourq_backend_portable(void) {
    __asm__("" : : : "r9");
}
#endif
