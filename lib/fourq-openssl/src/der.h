/* Keys in DER, laid out as RFC 8410 lays out X25519's and Ed25519's, under our own OIDs. */
#ifndef FQO_DER_H
#define FQO_DER_H

#include <openssl/x509.h>

#include "key.h"

/* The first and the last give the length of a new buffer at `*der`, or at most 0 on failure. */
int fqo_der_algorithm(const fqo_type_t *type, unsigned char **der);
PKCS8_PRIV_KEY_INFO *fqo_der_private_info(const fqo_key_t *key);
int fqo_der_public_info(const fqo_key_t *key, unsigned char **der);

typedef enum {
    FQO_READ,
    FQO_MALFORMED, /* it has the key type's OID; an error says what is wrong */
    FQO_FOREIGN    /* anything else, which leaves no error */
} fqo_reading_t;

/* Each fills an empty key from one structure, which must be the last of the input. */
fqo_reading_t fqo_der_read_private(fqo_key_t *key, BIO *in);
fqo_reading_t fqo_der_read_public(fqo_key_t *key, BIO *in);

#endif
