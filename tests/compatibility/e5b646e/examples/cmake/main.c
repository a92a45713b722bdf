/* A device signs a fresh public key; a server checks the signature; both derive one secret. */
#include <fourq.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* On a microcontroller, read its random number generator here. */
static void random_secret(uint8_t secret[32]) {
    FILE *source = fopen("/dev/urandom", "rb");
    if (source == NULL || fread(secret, 32, 1, source) != 1) {
        abort();
    }
    fclose(source);
}

int main(void) {
    fourq_keypair_t identity;
    uint8_t device_secret[32], device_key[32], device_shared[32], signature[64];
    uint8_t server_secret[32], server_key[32], server_shared[32];

    random_secret(identity.secret);
    fourq_sign_keygen(&identity, identity.secret);

    random_secret(device_secret);
    fourq_ecdh_keygen_32(device_key, device_secret);
    fourq_sign(signature, &identity, device_key, sizeof device_key);

    random_secret(server_secret);
    fourq_ecdh_keygen_32(server_key, server_secret);

    int agreed =
        fourq_verify(signature, identity.public_key, device_key, sizeof device_key) == FOURQ_OK &&
        fourq_ecdh_32(server_shared, server_secret, device_key) == FOURQ_OK &&
        fourq_ecdh_32(device_shared, device_secret, server_key) == FOURQ_OK &&
        memcmp(device_shared, server_shared, 32) == 0;
    puts(agreed ? "both sides have the same secret" : "the handshake failed");

    fourq_wipe(&identity, sizeof identity);
    fourq_wipe(device_secret, 32);
    fourq_wipe(server_secret, 32);
    fourq_wipe(device_shared, 32);
    fourq_wipe(server_shared, 32);
    return !agreed;
}
