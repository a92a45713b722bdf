/* Multi-precision integers, recoding and copying, a 64-bit word at a time. Any x86-64 runs these.
 */
#include "../../scalar.h"

#ifdef FOURQ_ASM_X86_64
typedef uint64_t unaligned_word __attribute__((aligned(1), may_alias));

FOURQ_NOINLINE void fourq_copy_bytes(void *to, const void *from, size_t bytes) {
    uint8_t *out = to;
    const uint8_t *in = from;
    for (; bytes >= 8; bytes -= 8, in += 8, out += 8) { /* the barriers keep memmove out */
        *(unaligned_word *)out = fourq_barrier(*(const unaligned_word *)in);
    }
    while (bytes--) {
        *out++ = (uint8_t)fourq_barrier(*in++);
    }
}

/* Schoolbook by rows. With a constant count of b's words, the unfinished ones stay in registers. */
FOURQ_INLINE void multiply(fourq_word_t *r, const fourq_word_t *a, size_t a_words,
                           const fourq_word_t *b, size_t b_words) {
    uint64_t open[4] = {0};
    do {
        uint64_t factor = *a++, carry = 0;
        _Pragma("GCC unroll 4") for (size_t j = 0; j < b_words; j++) {
            uint64_t low = factor, high;
            __asm__("mulq %[b]\n\t"
                    "add %[open], %%rax\n\tadc $0, %%rdx\n\t"
                    "add %[carry], %%rax\n\tadc $0, %%rdx"
                    : "+&a"(low), "=&d"(high)
                    : [b] "m"(b[j]), [open] "r"(open[j]), [carry] "r"(carry));
            *(j ? &open[j - 1] : r++) = low;
            carry = high;
        }
        open[b_words - 1] = carry;
    } while (--a_words);
    _Pragma("GCC unroll 4") for (size_t j = 0; j < b_words; j++) {
        r[j] = fourq_barrier(open[j]);
    }
}

FOURQ_NOINLINE void fourq_bignum_mul(fourq_word_t *r, const fourq_word_t *a, size_t a_bytes,
                                     const fourq_word_t *b, size_t b_bytes) {
    if (b_bytes == 32) {
        multiply(r, a, a_bytes / 8, b, 4);
    } else if (b_bytes == 8) {
        multiply(r, a, a_bytes / 8, b, 1);
    } else if (b_bytes == 16) {
        multiply(r, a, a_bytes / 8, b, 2);
    } else {
        multiply(r, a, a_bytes / 8, b, 3);
    }
}

/* Byte i of the result is bit i of the low byte. */
FOURQ_INLINE uint64_t spread(uint64_t bits) {
    const uint64_t ones = 0x0101010101010101;
    return ((((bits & 0xFF) * ones & 0x8040201008040201) + 0x7F * ones) >> 7) & ones;
}

FOURQ_NOINLINE void fourq_recode_endo(uint8_t digits[64], const fourq_scalar_t *a) {
    for (unsigned i = 0; i < 64; i += 8) {
        uint64_t negative = a->word[3], eight = spread(negative >> i) << 7;
        FOURQ_UNROLL
        for (unsigned row = 0; row < 3; row++) {
            eight |= spread((a->word[row] ^ negative) >> i) << row;
        }
        *(unaligned_word *)(digits + i) = eight;
    }
}

/* The 57 or more bits of k that start at a position, and zeros past its end. */
FOURQ_INLINE uint64_t bits_from(const fourq_scalar_t *k, unsigned position) {
    unsigned byte = position / 8 < 24 ? position / 8 : 24;
    return position < 256 ? *(const unaligned_word *)(k->byte + byte) >> (position - 8 * byte) : 0;
}

/* The method of recode.c, on up to 56 columns at a time. */
FOURQ_NOINLINE void fourq_recode_comb(uint8_t *digits, fourq_scalar_t *k) {
    enum { COLUMNS = FOURQ_COMB_DIGITS, STRIDE = 56 };
    uint64_t eights[(COLUMNS + 7) / 8] = {0}, carry = 0;
    _Pragma("GCC unroll 8") for (unsigned row = 0; row < FOURQ_W; row++) {
        _Pragma("GCC unroll 3") for (unsigned first = 0; first < COLUMNS; first += STRIDE) {
            unsigned last = COLUMNS - first <= STRIDE, count = last ? COLUMNS - first : STRIDE;
            uint64_t all = (UINT64_C(1) << count) - 1;
            uint64_t negative = ~bits_from(k, first + 1) & all >> last, bits = negative;
            if (row != 0) {
                uint64_t sum = (bits_from(k, row * COLUMNS + first) & all) + negative + carry;
                carry = sum >> count;
                bits ^= sum;
            }
            _Pragma("GCC unroll 7") for (unsigned i = 0; i < count; i += 8) {
                eights[(first + i) / 8] |= spread(bits >> i) << (row ? row - 1 : 7);
            }
        }
    }
    fourq_copy_bytes(digits, eights, COLUMNS);
}
#endif
