/* The compression function of BLAKE2b (RFC 7693). */
#include "hash.h"
#include "lane.h"

#ifndef FOURQ_HAVE_BLAKE2B_COMPRESS
/* The message permutations. Each byte holds the two indices of one mixing step. */
static const uint8_t sigma[10][8] FOURQ_FLASH = {
    {0x01, 0x23, 0x45, 0x67, 0x89, 0xAB, 0xCD, 0xEF},
    {0xEA, 0x48, 0x9F, 0xD6, 0x1C, 0x02, 0xB7, 0x53},
    {0xB8, 0xC0, 0x52, 0xFD, 0xAE, 0x36, 0x71, 0x94},
    {0x79, 0x31, 0xDC, 0xBE, 0x26, 0x5A, 0x40, 0xF8},
    {0x90, 0x57, 0x24, 0xAF, 0xE1, 0xBC, 0x68, 0x3D},
    {0x2C, 0x6A, 0x0B, 0x83, 0x4D, 0x75, 0xFE, 0x19},
    {0xC5, 0x1F, 0xED, 0x4A, 0x07, 0x63, 0x92, 0x8B},
    {0xDB, 0x7E, 0xC1, 0x39, 0x50, 0xF4, 0x86, 0x2A},
    {0x6F, 0xE9, 0xB3, 0x08, 0xC2, 0xD7, 0x14, 0xA5},
    {0xA2, 0x84, 0x76, 0x15, 0xFB, 0x9E, 0x3C, 0xD0},
};

/* Steps 0 to 3 mix the columns of the 4 x 4 state, and steps 4 to 7 its diagonals. */
static FOURQ_NOINLINE void mix(lane_t v[16], unsigned step, const lane_t *x, const lane_t *y) {
    unsigned slope = step / 4;
    lane_t *a = &v[step % 4], *b = &v[4 + (step + slope) % 4];
    lane_t *c = &v[8 + (step + 2 * slope) % 4], *d = &v[12 + (step - slope) % 4];
    lane_t va = lane_add(lane_add(*a, *b), *x);
    lane_t vd = lane_rotate(lane_xor(*d, va), 32);
    lane_t vc = lane_add(*c, vd);
    lane_t vb = lane_rotate(lane_xor(*b, vc), 24);
    *a = va = lane_add(lane_add(va, vb), *y);
    *d = vd = lane_rotate(lane_xor(vd, va), 16);
    *c = vc = lane_add(vc, vd);
    *b = lane_rotate(lane_xor(vb, vc), 63);
}

FOURQ_NOINLINE void fourq_blake2b_compress(fourq_hash_t *state, unsigned last) {
    lane_t v[16], *chain = (lane_t *)state->chain;
    const lane_t *message = (const lane_t *)state->block;
    fourq_word_t *flag = (fourq_word_t *)&v[14];
    fourq_flash_t permutations = FOURQ_FLASH_ADDRESS(sigma);
    fourq_copy(v, chain, 64);
    fourq_flash_read(v + 8, FOURQ_FLASH_ADDRESS(fourq_hash_iv), 64);
    v[12] = lane_xor(v[12], *(const lane_t *)&state->length);
    for (size_t i = 0; i < FOURQ_WORDS(8); i++) {
        flag[i] ^= fourq_mask(last);
    }
    for (unsigned step = 0; step < 12 * 8; step++) {
        uint8_t pair = FOURQ_FLASH_BYTE(permutations + (step < 80 ? step : step - 80));
        mix(v, step % 8, &message[pair >> 4], &message[pair & 15]);
    }
    for (unsigned i = 0; i < 8; i++) {
        chain[i] = lane_xor(chain[i], lane_xor(v[i], v[i + 8]));
    }
}
#endif
