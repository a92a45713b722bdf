/* The 64-bit words of the hashes. With 16-bit limbs they are kept in pieces, because on such CPUs
 * compilers turn 64-bit arithmetic into branches or slow library calls. */
#ifndef FOURQ_LANE_H
#define FOURQ_LANE_H

#include "flash.h"

/* Without optimisation each inlined copy would keep its own temporaries, a kilobyte in all. */
#ifdef __OPTIMIZE__
#define LANE_INLINE FOURQ_INLINE
#else
#define LANE_INLINE static inline
#endif

#if FOURQ_WORD_BITS > 16
typedef uint64_t FOURQ_MAY_ALIAS lane_t;

LANE_INLINE lane_t lane_add(lane_t a, lane_t b) {
    return a + b;
}

LANE_INLINE lane_t lane_xor(lane_t a, lane_t b) {
    return a ^ b;
}

LANE_INLINE lane_t lane_and(lane_t a, lane_t b) {
    return a & b;
}

LANE_INLINE lane_t lane_shift(lane_t a, unsigned n) {
    return a >> n;
}

LANE_INLINE lane_t lane_rotate(lane_t a, unsigned n) {
    return a >> n | a << (64 - n);
}

LANE_INLINE lane_t lane_swap_bytes(lane_t a) {
    return __builtin_bswap64(a);
}

/* A constant is an array of limbs, which may be aligned less strictly than a lane. */
LANE_INLINE lane_t lane_from_flash(fourq_flash_t address) {
    const fourq_word_t *word = (const void *)address;
    return word[0] | (FOURQ_WORD_BITS == 32 ? (lane_t)word[FOURQ_WORDS(8) - 1] << 32 : 0);
}

#else
typedef struct FOURQ_MAY_ALIAS {
    uint16_t word[4];
} lane_t;

/* The lane whose limb i is f(i). */
#define LANE_OF(f)                                                                                 \
    ((lane_t){{(uint16_t)(f(0)), (uint16_t)(f(1)), (uint16_t)(f(2)), (uint16_t)(f(3))}})

LANE_INLINE lane_t lane_add(lane_t a, lane_t b) {
    fourq_word_t carry = 0;
    a.word[0] = fourq_add_carry(a.word[0], b.word[0], &carry);
    a.word[1] = fourq_add_carry(a.word[1], b.word[1], &carry);
    a.word[2] = fourq_add_carry(a.word[2], b.word[2], &carry);
    a.word[3] = (uint16_t)(a.word[3] + b.word[3] + carry);
    return a;
}

LANE_INLINE lane_t lane_xor(lane_t a, lane_t b) {
#define LIMB(i) a.word[i] ^ b.word[i]
    return LANE_OF(LIMB);
#undef LIMB
}

LANE_INLINE lane_t lane_and(lane_t a, lane_t b) {
#define LIMB(i) a.word[i] & b.word[i]
    return LANE_OF(LIMB);
#undef LIMB
}

LANE_INLINE lane_t lane_rotate(lane_t a, unsigned n) {
#define AT(i) (unsigned)a.word[((i) + n / 16) % 4]
#define LIMB(i) AT(i) >> n % 16 | AT(i + 1) << 1 << (15 - n % 16)
    return LANE_OF(LIMB);
#undef LIMB
#undef AT
}

/* For n below 16. */
LANE_INLINE lane_t lane_shift(lane_t a, unsigned n) {
    lane_t r = lane_rotate(a, n);
    r.word[3] = a.word[3] >> n;
    return r;
}

LANE_INLINE lane_t lane_swap_bytes(lane_t a) {
#define LIMB(i) a.word[3 - i] >> 8 | (unsigned)a.word[3 - i] << 8
    return LANE_OF(LIMB);
#undef LIMB
}

LANE_INLINE lane_t lane_from_flash(fourq_flash_t address) {
    lane_t r;
    fourq_flash_read(&r, address, sizeof r);
    return r;
}
#endif

#endif
