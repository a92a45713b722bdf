/* Keys for people to read, laid out as OpenSSL prints an X25519 key. */
#include <openssl/asn1.h>
#include <openssl/bio.h>

#include "key.h"

static int print_half(BIO *out, const char *label, const uint8_t *half) {
    return BIO_printf(out, "%s:\n", label) > 0 && ASN1_buf_print(out, half, FQO_KEY_BYTES, 4);
}

int fqo_key_print(BIO *out, const fqo_key_t *key, int with_secret) {
    return BIO_printf(out, "%s %s-Key:\n", key->type->name, with_secret ? "Private" : "Public") >
               0 &&
           (!with_secret || print_half(out, "priv", key->pair->secret)) &&
           print_half(out, "pub", key->public_key);
}
