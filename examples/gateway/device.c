/* The device's firmware. A message is a fresh public key of 32 bytes, and then a signature. */
#include <fourq.h>
#include <string.h>

#include "bench.h"

/* Once, in the factory: the public half of the device's identity, for the gateway to store. */
BENCH_RUN(enrol) {
    fourq_keypair_t identity;
    fourq_sign_keygen(&identity, bench_input[0]);
    memcpy(bench_output[0], identity.public_key, 32);
    fourq_wipe(&identity, sizeof identity);
}

static int answer(uint8_t reply[96], uint8_t session_key[32], const fourq_keypair_t *identity,
                  const uint8_t gateway_identity[32], const uint8_t random[32],
                  const uint8_t hello[96]) {
    uint8_t both_keys[64], shared[32], digest[64];
    int status = fourq_verify(hello + 32, gateway_identity, hello, 32);
    if (status == FOURQ_OK) {
        status = fourq_ecdh_32(shared, random, hello);
    }
    if (status != FOURQ_OK) {
        return status;
    }
    fourq_ecdh_keygen_32(reply, random);
    memcpy(both_keys, hello, 32);
    memcpy(both_keys + 32, reply, 32);

    fourq_hash_t hash;
    fourq_hash_init(&hash);
    fourq_hash_update(&hash, shared, sizeof shared);
    fourq_hash_update(&hash, both_keys, sizeof both_keys);
    fourq_hash_final(&hash, digest);
    memcpy(session_key, digest, 32);
    fourq_wipe(shared, sizeof shared);
    fourq_wipe(digest, sizeof digest);

    return fourq_sign(reply + 32, identity, both_keys, sizeof both_keys);
}

/* A real device reads the first two inputs from its flash, and the third from its random source. */
static BENCH_BUFFER fourq_keypair_t stored_identity;

BENCH_SETUP(answer) {
    fourq_sign_keygen(&stored_identity, bench_input[0]);
}

BENCH_RUN(answer) {
    bench_status = answer(bench_output[0], bench_output[1], &stored_identity, bench_input[1],
                          bench_input[2], bench_input[3]);
}
