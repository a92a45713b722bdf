/* The compression function of SHA-512 (FIPS 180-4). The message schedule overwrites the block. */
#include "generated/constants.h"
#include "hash.h"
#include "lane.h"

const fourq_word_t fourq_sha512_round_constants[] FOURQ_FLASH = {FOURQ_SHA512_ROUND_CONSTANTS};

#ifndef FOURQ_HAVE_SHA512_COMPRESS
LANE_INLINE lane_t big_sigma(lane_t x, unsigned a, unsigned b, unsigned c) {
    return lane_xor(lane_xor(lane_rotate(x, a), lane_rotate(x, b)), lane_rotate(x, c));
}

LANE_INLINE lane_t small_sigma(lane_t x, unsigned a, unsigned b, unsigned c) {
    return lane_xor(lane_xor(lane_rotate(x, a), lane_rotate(x, b)), lane_shift(x, c));
}

static FOURQ_NOINLINE void extend_schedule(lane_t w[16]) {
    for (unsigned i = 0; i < 16; i++) {
        w[i] = lane_add(w[i], w[(i + 9) % 16]);
        w[i] = lane_add(w[i], small_sigma(w[(i + 1) % 16], 1, 8, 7));
        w[i] = lane_add(w[i], small_sigma(w[(i + 14) % 16], 19, 61, 6));
    }
}

/* Reads a to h from v[1] to v[8], and leaves them in v[0] to v[7]. */
static FOURQ_NOINLINE void one_round(lane_t v[9], const lane_t *w, fourq_flash_t constant) {
    lane_t t = lane_add(lane_add(lane_from_flash(constant), *w), v[8]);
    t = lane_add(t, lane_xor(lane_and(lane_xor(v[6], v[7]), v[5]), v[7]));
    t = lane_add(t, big_sigma(v[5], 14, 18, 41));
    v[4] = lane_add(v[4], t);
    t = lane_add(t, lane_xor(lane_and(lane_xor(v[1], v[2]), lane_xor(v[2], v[3])), v[2]));
    v[0] = lane_add(t, big_sigma(v[1], 28, 34, 39));
}

/* The working variables slide down their array, and are moved back up after eight rounds. */
FOURQ_NOINLINE void fourq_sha512_compress(fourq_hash_t *state) {
    lane_t v[16], *chain = (lane_t *)state->chain, *w = (lane_t *)state->block;
    fourq_flash_t constant = FOURQ_FLASH_ADDRESS(fourq_sha512_round_constants);
    for (unsigned i = 0; i < 16; i++) {
        w[i] = lane_swap_bytes(w[i]);
    }
    for (unsigned round = 0; round < 80; round++, constant += 8) {
        if (round % 8 == 0) {
            fourq_copy(v + 8, round == 0 ? chain : v, 64);
        }
        if (round % 16 == 0 && round != 0) {
            extend_schedule(w);
        }
        one_round(v + 7 - round % 8, &w[round % 16], constant);
    }
    for (unsigned i = 0; i < 8; i++) {
        chain[i] = lane_add(chain[i], v[i]);
    }
}
#endif
