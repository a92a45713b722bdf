/* A stand-in for your library. Keys are little-endian. */
#ifndef DH_H
#define DH_H

#include <stdint.h>

void dh_public_key(uint8_t public_key[4], const uint8_t secret_key[4]);

/* Returns 0, or -1 if the peer's key is not between 2 and p - 2. */
int dh_shared_secret(uint8_t shared[4], const uint8_t secret_key[4], const uint8_t peer[4]);

#endif
