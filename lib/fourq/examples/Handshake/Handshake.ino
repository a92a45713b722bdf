/* Both sides of a key exchange. Real secrets are 32 bytes from a cryptographic random source. */
#include <fourq.h>

void setup() {
    uint8_t alice[32] = {1}, bob[32] = {2};
    uint8_t alice_key[32], bob_key[32];
    fourq_ecdh_keygen_32(alice_key, alice);
    fourq_ecdh_keygen_32(bob_key, bob);

    /* Each side's shared secret replaces its own. */
    bool agreed = fourq_ecdh_32(alice, alice, bob_key) == FOURQ_OK &&
                  fourq_ecdh_32(bob, bob, alice_key) == FOURQ_OK && memcmp(alice, bob, 32) == 0;
    Serial.begin(9600);
    Serial.println(agreed ? F("both sides have the same secret") : F("failed"));
}

void loop() {}
