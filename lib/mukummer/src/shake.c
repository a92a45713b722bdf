/* Keccak-f[1600] and its sponge. A lane is split into limbs on CPUs of 8 and 16 bits. */
#include "shake.h"

#include "flash.h"

#define RATE 168
#define ROUNDS 24

#if defined(__AVR__)
typedef uint8_t limb_t;
typedef uint16_t double_limb_t;
#define LIMBS 8
#elif defined(__MSP430__)
typedef uint16_t limb_t;
typedef uint32_t double_limb_t;
#define LIMBS 4
#else
typedef uint64_t limb_t;
#define LIMBS 1
#endif
#define LIMB_BITS (64 / LIMBS)

typedef limb_t lane_t[LIMBS];

typedef union {
    lane_t lane[25];
    limb_t limb[25 * LIMBS];
    uint8_t byte[200];
    fourq_word_t alignment;
} state_t;

#ifdef FOURQ_ASM_AVR
void mukummer_keccak_round(state_t *s); /* all of a round but iota */
#else
#if LIMBS == 1
FOURQ_INLINE void rotate(lane_t r, const lane_t a, unsigned bits) {
    r[0] = a[0] << bits | a[0] >> (64 - bits);
}
#else
/* a << n, given 2^n too. These CPUs shift one bit at a time, so a multiplication is faster. */
FOURQ_INLINE double_limb_t shift_up(limb_t a, uint8_t n, limb_t factor) {
    (void)n, (void)factor;
#if FOURQ_PRODUCT == FOURQ_PRODUCT_SHIFTS
    return (double_limb_t)a << n;
#elif defined(__MSP430__)
    fourq_word_t high = 0, low = fourq_mul_carry(a, factor, 0, &high);
    return (double_limb_t)high << LIMB_BITS | low;
#else
    return (double_limb_t)a * factor;
#endif
}

/* r is not a. */
static FOURQ_NOINLINE void rotate(lane_t r, const lane_t a, uint8_t bits) {
    uint8_t n = bits % LIMB_BITS;
    limb_t factor = (limb_t)fourq_barrier((fourq_word_t)(1u << n));
    limb_t carry = (limb_t)(shift_up(a[LIMBS - 1], n, factor) >> LIMB_BITS);
    limb_t *out = r + bits / LIMB_BITS;
    for (uint8_t i = 0; i < LIMBS; i++) {
        double_limb_t shifted = shift_up(*a++, n, factor);
        *out++ = (limb_t)shifted | carry;
        carry = (limb_t)(shifted >> LIMB_BITS);
        out = out == r + LIMBS ? r : out;
    }
}
#endif

static FOURQ_NOINLINE void theta(state_t *s) {
    lane_t parity[5], rotated;
    const limb_t *in = s->limb;
    for (uint8_t x = 0; x < 5; x++) {
        for (uint8_t i = 0; i < LIMBS; i++, in++) {
            parity[x][i] = in[0] ^ in[5 * LIMBS] ^ in[10 * LIMBS] ^ in[15 * LIMBS] ^ in[20 * LIMBS];
        }
    }
    limb_t *out = s->limb;
    for (uint8_t x = 0; x < 5; x++) {
        const limb_t *left = parity[x ? x - 1 : 4];
        rotate(rotated, parity[x < 4 ? x + 1 : 0], 1);
        for (uint8_t i = 0; i < LIMBS; i++, out++) {
            limb_t effect = left[i] ^ rotated[i];
            out[0] ^= effect;
            out[5 * LIMBS] ^= effect;
            out[10 * LIMBS] ^= effect;
            out[15 * LIMBS] ^= effect;
            out[20 * LIMBS] ^= effect;
        }
    }
}

/* Pi moves 24 lanes round one cycle. Walked backwards, each lands on one that has already left. */
static FOURQ_NOINLINE void rho_pi(state_t *s) {
    lane_t first;
    rotate(first, s->lane[1], 1);
    rotate(s->lane[1], s->lane[6], 44);
    rotate(s->lane[6], s->lane[9], 20);
    rotate(s->lane[9], s->lane[22], 61);
    rotate(s->lane[22], s->lane[14], 39);
    rotate(s->lane[14], s->lane[20], 18);
    rotate(s->lane[20], s->lane[2], 62);
    rotate(s->lane[2], s->lane[12], 43);
    rotate(s->lane[12], s->lane[13], 25);
    rotate(s->lane[13], s->lane[19], 8);
    rotate(s->lane[19], s->lane[23], 56);
    rotate(s->lane[23], s->lane[15], 41);
    rotate(s->lane[15], s->lane[4], 27);
    rotate(s->lane[4], s->lane[24], 14);
    rotate(s->lane[24], s->lane[21], 2);
    rotate(s->lane[21], s->lane[8], 55);
    rotate(s->lane[8], s->lane[16], 45);
    rotate(s->lane[16], s->lane[5], 36);
    rotate(s->lane[5], s->lane[3], 28);
    rotate(s->lane[3], s->lane[18], 21);
    rotate(s->lane[18], s->lane[17], 15);
    rotate(s->lane[17], s->lane[11], 10);
    rotate(s->lane[11], s->lane[7], 6);
    rotate(s->lane[7], s->lane[10], 3);
    for (uint8_t i = 0; i < LIMBS; i++) {
        s->lane[10][i] = first[i];
    }
}

static FOURQ_NOINLINE void chi(state_t *s) {
    for (limb_t *row = s->limb; row != s->limb + 25 * LIMBS; row += 4 * LIMBS) {
        for (uint8_t i = 0; i < LIMBS; i++, row++) {
            limb_t a = row[0], b = row[LIMBS], c = row[2 * LIMBS];
            limb_t d = row[3 * LIMBS], e = row[4 * LIMBS];
            row[0] = a ^ (limb_t)(~b & c);
            row[LIMBS] = b ^ (limb_t)(~c & d);
            row[2 * LIMBS] = c ^ (limb_t)(~d & e);
            row[3 * LIMBS] = d ^ (limb_t)(~e & a);
            row[4 * LIMBS] = e ^ (limb_t)(~a & b);
        }
    }
}

static void mukummer_keccak_round(state_t *s) {
    theta(s);
    rho_pi(s);
    chi(s);
}
#endif

/* A round constant has bits only at the places 2^j - 1. Bit j of an entry here is that bit. */
static const uint8_t round_constants[ROUNDS] FOURQ_FLASH = {
    0x01, 0x1A, 0x5E, 0x70, 0x1F, 0x21, 0x79, 0x55, 0x0E, 0x0C, 0x35, 0x26,
    0x3F, 0x4F, 0x5D, 0x53, 0x52, 0x48, 0x16, 0x66, 0x79, 0x58, 0x21, 0x74};

static void iota(state_t *s, uint8_t bits) {
    s->byte[0] ^= (uint8_t)((bits & 3) | (bits & 4) << 1 | (bits & 8) << 4);
    s->byte[1] ^= (uint8_t)((bits & 16) << 3);
    s->byte[3] ^= (uint8_t)((bits & 32) << 2);
    s->byte[7] ^= (uint8_t)((bits & 64) << 1);
}

static FOURQ_NOINLINE void permute(state_t *s) {
    for (uint8_t round = 0; round < ROUNDS; round++) {
        mukummer_keccak_round(s);
        iota(s, FOURQ_FLASH_BYTE(FOURQ_FLASH_ADDRESS(round_constants) + round));
    }
}

/* Takes and returns the number of bytes in the current block. */
static FOURQ_NOINLINE unsigned absorb(state_t *s, unsigned used, const uint8_t *bytes,
                                      size_t length) {
    while (length--) {
        s->byte[used++] ^= *bytes++;
        if (used == RATE) {
            permute(s);
            used = 0;
        }
    }
    return used;
}

FOURQ_NOINLINE void mukummer_shake(uint8_t digest[64], const uint8_t *prefix, size_t prefix_length,
                                   const uint8_t *message, size_t length) {
    state_t s;
    fourq_clear(&s, sizeof s);
    unsigned used = absorb(&s, absorb(&s, 0, prefix, prefix_length), message, length);
    s.byte[used] ^= 0x1F;
    s.byte[RATE - 1] ^= 0x80;
    permute(&s);
    fourq_copy_bytes(digest, &s, 64);
}
