/* Buffering and padding for the hash that FOURQ_HASH chose.
 *
 * A full block waits until more data comes, because BLAKE2b must know which one is last. */
#include "hash.h"

#include "generated/constants.h"
#include "lane.h"
#include "wipe.h"

#define BLOCK_BYTES 128

const fourq_word_t fourq_hash_iv[] FOURQ_FLASH = {FOURQ_HASH_IV};

/* Leaves the block zeroed, which is most of the padding. */
static void compress(fourq_hash_t *state) {
#if FOURQ_HASH == FOURQ_HASH_SHA512
    fourq_sha512_compress(state);
#else
    fourq_blake2b_compress(state, 0);
#endif
    fourq_clear(state->block, BLOCK_BYTES);
}

/* Makes room for at least one byte, and returns how many the block holds. */
static size_t make_room(fourq_hash_t *state) {
    size_t used = (size_t)state->length % BLOCK_BYTES;
    if (used == 0 && state->length != 0) {
        compress(state);
    }
    return used;
}

void fourq_hash_init(fourq_hash_t *state) {
    fourq_clear(state, sizeof *state);
    fourq_flash_read(state->chain, FOURQ_FLASH_ADDRESS(fourq_hash_iv), sizeof state->chain);
#if FOURQ_HASH == FOURQ_HASH_BLAKE2B
    uint8_t *parameters = (uint8_t *)state->chain;
    parameters[0] ^= 64; /* digest length */
    parameters[2] ^= 1;  /* fan-out */
    parameters[3] ^= 1;  /* depth */
#endif
}

FOURQ_NOINLINE void fourq_hash_absorb(fourq_hash_t *state, const uint8_t *data, size_t length) {
    while (length != 0) {
        size_t used = make_room(state);
        size_t part = length < BLOCK_BYTES - used ? length : BLOCK_BYTES - used;
        fourq_copy_bytes((uint8_t *)state->block + used, data, part);
        state->length += part;
        data += part;
        length -= part;
    }
}

#if FOURQ_HASH == FOURQ_HASH_SHA512
FOURQ_NOINLINE void fourq_hash_finish(fourq_hash_t *state) {
    lane_t *chain = (lane_t *)state->chain, *block = (lane_t *)state->block;
    size_t used = make_room(state);
    ((uint8_t *)block)[used] = 0x80;
    if (used >= BLOCK_BYTES - 16) {
        compress(state);
    }
    state->block[15] = state->length << 3;
    block[15] = lane_swap_bytes(block[15]);
    fourq_sha512_compress(state);
    for (unsigned i = 0; i < 8; i++) {
        chain[i] = lane_swap_bytes(chain[i]);
    }
}
#else
FOURQ_NOINLINE void fourq_hash_finish(fourq_hash_t *state) {
    fourq_blake2b_compress(state, 1);
}
#endif

void fourq_hash_update(fourq_hash_t *state, const uint8_t *data, size_t length) {
    fourq_hash_absorb(state, data, length);
    fourq_wipe_worker(0);
}

static FOURQ_NOINLINE void write_digest(fourq_hash_t *state, uint8_t digest[64]) {
    fourq_hash_finish(state);
    fourq_copy_bytes(digest, state->chain, 64);
    fourq_clear(state, sizeof *state);
}

void fourq_hash_final(fourq_hash_t *state, uint8_t digest[64]) {
    write_digest(state, digest);
    fourq_wipe_worker(0);
}
