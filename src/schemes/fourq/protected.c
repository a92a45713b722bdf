/* The operations on secrets under `protection=full` and `full-table`. */
#include "adapter.h"

#if FOURQ_PROTECTION != FOURQ_PROTECTION_NONE
#include "fourq_protected.h"

static BENCH_BUFFER fourq_protection_t context;
static BENCH_BUFFER uint32_t generator_state;
static BENCH_BUFFER fourq_keypair_t keys;

/* Marsaglia's xorshift32: repeatable, and predictable, so only for a benchmark. It runs inside the
 * timed call, as a product's source would. */
static int seeded_source(void *source, uint8_t *buffer, size_t length) {
    uint32_t *state = source, x = *state;
    while (length) {
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
        if (length >= 4) {
            buffer[3] = (uint8_t)(x >> 24);
            buffer[2] = (uint8_t)(x >> 16);
            buffer[1] = (uint8_t)(x >> 8);
            buffer[0] = (uint8_t)x;
            buffer += 4;
            length -= 4;
        } else {
            buffer[--length] = (uint8_t)x;
        }
    }
    *state = x;
    return 0;
}

/* The seed follows the secret, so that a comparison between secrets also varies every random value,
 * and so that a signature has a known answer. */
static void reseed(void) {
    bench_copy(&generator_state, IN[0], sizeof generator_state);
    generator_state |= 1;
}

/* The context is made once, untimed, and carried from case to case. */
static void prepare(void) {
    static uint8_t ready;
    reseed();
    if (!ready) {
        ready = fourq_protection_init(&context, seeded_source, &generator_state) == FOURQ_OK;
    }
}

#define KEY_EXCHANGE(size)                                                                         \
    BENCH_SETUP(ecdh_static_##size) {                                                              \
        prepare();                                                                                 \
    }                                                                                              \
    BENCH_RUN(ecdh_static_##size) {                                                                \
        bench_status = fourq_ecdh_##size##_protected(OUT[0], IN[0], IN[1], &context);              \
    }                                                                                              \
    BENCH_SETUP(ecdh_ephemeral_##size) {                                                           \
        prepare();                                                                                 \
    }                                                                                              \
    BENCH_RUN(ecdh_ephemeral_##size) {                                                             \
        bench_status = fourq_ecdh_keygen_##size##_protected(OUT[0], IN[0], &context);              \
        bench_status |= fourq_ecdh_##size##_protected(OUT[1], IN[0], IN[1], &context);             \
        if (bench_status != FOURQ_OK) {                                                            \
            fourq_wipe(OUT[0], size);                                                              \
        }                                                                                          \
    }

KEY_EXCHANGE(32)
KEY_EXCHANGE(64)

BENCH_SETUP(sign_keygen) {
    prepare();
}

BENCH_RUN(sign_keygen) {
    bench_status = fourq_sign_keygen_protected(&keys, IN[0], &context);
}

BENCH_FINISH(sign_keygen) {
    bench_copy(OUT[0], keys.public_key, 32);
}

BENCH_SETUP(sign) {
    prepare();
    bench_status = fourq_sign_keygen_protected(&keys, IN[0], &context);
    bench_copy(keys.public_key, IN[1], 32);
    reseed();
}

BENCH_RUN(sign) {
    bench_status = fourq_sign_protected(OUT[0], &keys, IN[2], bench_input_length[2], &context);
}

BENCH_SETUP(sign_prehashed) {
    bench_setup_sign();
}

BENCH_RUN(sign_prehashed) {
    hash_input(OUT[0], 2);
    bench_status = fourq_sign_prehashed_protected(OUT[0], &keys, OUT[0], &context);
}
#endif
