#include "fourq_protected.h"

/* Yours: fills the buffer and returns 0, or returns anything else. */
int read_random(void *source, uint8_t *buffer, size_t length);

static fourq_protection_t context;

int start(void) {
    return fourq_protection_init(&context, read_random, NULL);
}

int agree(uint8_t shared[32], const uint8_t secret[32], const uint8_t peer[32]) {
    return fourq_ecdh_32_protected(shared, secret, peer, &context);
}
