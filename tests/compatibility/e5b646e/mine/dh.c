#include "dh.h"

#define P UINT32_C(0x7FFFFFFF)
#define GENERATOR 7

static uint32_t load(const uint8_t bytes[4]) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void store(uint8_t bytes[4], uint32_t value) {
    for (int i = 0; i < 4; i++, value >>= 8) {
        bytes[i] = (uint8_t)value;
    }
}

/* 2^31 is 1 modulo P, so the high bits are added to the low ones. */
static uint32_t multiply(uint32_t a, uint32_t b) {
    uint64_t product = (uint64_t)a * b;
    uint32_t sum = ((uint32_t)product & P) + (uint32_t)(product >> 31);
    return (sum & P) + (sum >> 31);
}

static uint32_t power(uint32_t base, uint32_t exponent) {
    uint32_t r[2] = {1, base};
    for (int i = 0; i < 32; i++, exponent <<= 1) {
        unsigned bit = exponent >> 31;
#if DH_LADDER
        r[!bit] = multiply(r[0], r[1]);
        r[bit] = multiply(r[bit], r[bit]);
#else
        r[0] = multiply(r[0], r[0]);
        if (bit) {
            r[0] = multiply(r[0], base);
        }
#endif
    }
    return r[0];
}

void dh_public_key(uint8_t public_key[4], const uint8_t secret_key[4]) {
    store(public_key, power(GENERATOR, load(secret_key)));
}

int dh_shared_secret(uint8_t shared[4], const uint8_t secret_key[4], const uint8_t peer[4]) {
    uint32_t base = load(peer);
    if (base < 2 || base > P - 2) {
        return -1;
    }
    store(shared, power(base, load(secret_key)));
    return 0;
}
