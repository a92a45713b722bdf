/* A key of either type. Whatever it holds has been checked, so its users need not check again. */
#ifndef FQO_KEY_H
#define FQO_KEY_H

#include <fourq.h>
#include <stdatomic.h>

#include "identifiers.h"
#include "provider.h"

#define FQO_KEY_BYTES 32 /* of a private key, a public key and a shared secret */
#define FQO_SIGNATURE_BYTES 64
#define FQO_ORDER_BITS 246
#define FQO_SECURITY_BITS 122 /* Pollard's rho takes sqrt(pi N / 4) = 2^122.5 additions */

typedef struct {
    const char *name, *oid;
} fqo_type_t;

extern const fqo_type_t fqo_fourq, fqo_schnorrq;

/* It is empty, public, or a pair. TLS makes empty ones, and then sets the peer's public key. */
typedef struct {
    const fqo_provider_t *provider;
    const fqo_type_t *type;
    atomic_int references;
    int has_public;
    uint8_t public_key[FQO_KEY_BYTES];
    uint8_t point[64];     /* the public key decompressed, which only FourQ uses */
    fourq_keypair_t *pair; /* NULL, or in the secure heap. FourQ uses only its secret. */
} fqo_key_t;

fqo_key_t *fqo_key_new(const fqo_provider_t *provider, const fqo_type_t *type);
fqo_key_t *fqo_key_copy(const fqo_key_t *key, int selection);

/* Takes one more reference, and gives one back. Both allow NULL. */
fqo_key_t *fqo_key_hold(fqo_key_t *key);
void fqo_key_free(fqo_key_t *key);

/* Each replaces all that the key held, or fails with an error and changes nothing. `claimed` is
 * NULL, or the public key that came with the secret. */
int fqo_key_set_public(fqo_key_t *key, const uint8_t *bytes, size_t length);
int fqo_key_set_private(fqo_key_t *key, const uint8_t *secret, size_t length,
                        const uint8_t *claimed, size_t claimed_length);
int fqo_key_generate(fqo_key_t *key);

/* Whether it has the halves that OSSL_KEYMGMT_SELECT_* bits name. The second raises an error. */
int fqo_key_has(const fqo_key_t *key, int selection);
int fqo_key_require(const fqo_key_t *key, int selection);

/* Holds the key in an operation's slot, in place of the last, if it has that type and half. */
int fqo_key_adopt(fqo_key_t **slot, fqo_key_t *key, const fqo_type_t *type, int half);

/* The half that an encoding must hold to serve a selection: the private one if it is named. */
int fqo_leading_half(int selection);

/* To and from OpenSSL's parameters, in key_params.c. */
int fqo_key_import(fqo_key_t *key, int selection, const OSSL_PARAM params[]);
int fqo_key_export(const fqo_key_t *key, int selection, OSSL_CALLBACK *take, void *taker);
OSSL_FUNC_keymgmt_import_types_fn fqo_key_halves;
OSSL_FUNC_keymgmt_get_params_fn fqo_key_get_params;
OSSL_FUNC_keymgmt_gettable_params_fn fqo_key_gettable_params;
OSSL_FUNC_keymgmt_set_params_fn fqo_key_set_params;
OSSL_FUNC_keymgmt_settable_params_fn fqo_key_settable_params;

/* For people, in key_text.c. */
int fqo_key_print(BIO *out, const fqo_key_t *key, int with_secret);

#endif
