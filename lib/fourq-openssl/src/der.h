/* Keys in DER, laid out as RFC 8410 lays out X25519's and Ed25519's, under our own OIDs. */
#ifndef FQO_DER_H
#define FQO_DER_H

#include <openssl/x509.h>

#include "key.h"

/* The first and the last give the length of a new buffer at `*der`, or at most 0 on failure. */
int fqo_der_algorithm(const fqo_type_t *type, unsigned char **der);
PKCS8_PRIV_KEY_INFO *fqo_der_private_info(const fqo_key_t *key);
int fqo_der_public_info(const fqo_key_t *key, unsigned char **der);

/* Each reads one structure, which must be the last of the input. With `type` NULL it may be of
 * either type. A malformed key gives 0 and an error. What does not have the type's OID is not ours
 * to judge, and gives 1 with `*key` left NULL. The caller frees `*key` in any case. */
typedef int fqo_reader_t(fqo_key_t **key, const fqo_provider_t *provider, const fqo_type_t *type,
                         BIO *in);
fqo_reader_t fqo_der_read_private, fqo_der_read_public;

#endif
