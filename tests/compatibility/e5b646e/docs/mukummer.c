#include "mukummer.h"

/* Agrees on a secret with a peer who has signed its key. Hash `shared` before use. */
int accept(uint8_t shared[48], const uint8_t secret[32], const uint8_t peer[48],
           const uint8_t signature[48], const uint8_t identity[32]) {
    int status = mukummer_verify(signature, identity, peer, 48);
    return status == MUKUMMER_OK ? mukummer_ecdh(shared, secret, peer) : status;
}
