/* Keys as OpenSSL's parameters, with the names that X25519 and Ed25519 use. */
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "key.h"

#define BYTES(name) OSSL_PARAM_octet_string(name, NULL, 0)

typedef struct {
    const void *data;
    size_t length;
} bytes_t;

/* Leaves `bytes` alone if there is no such parameter. */
static int find(const fqo_key_t *key, const OSSL_PARAM params[], const char *name, bytes_t *bytes) {
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);
    if (param &&
        !(OSSL_PARAM_get_octet_string_ptr(param, &bytes->data, &bytes->length) && bytes->data)) {
        return FQO_FAIL(key->provider, FQO_BAD_ENCODING, "'%s' must be an octet string", name);
    }
    return 1;
}

int fqo_key_import(fqo_key_t *key, int selection, const OSSL_PARAM params[]) {
    bytes_t public_key = {0}, secret = {0};
    if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
        return 1;
    }
    if (!find(key, params, OSSL_PKEY_PARAM_PUB_KEY, &public_key) ||
        (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY &&
         !find(key, params, OSSL_PKEY_PARAM_PRIV_KEY, &secret))) {
        return 0;
    }
    if (secret.data) {
        return fqo_key_set_private(key, secret.data, secret.length, public_key.data,
                                   public_key.length);
    }
    return public_key.data ? fqo_key_set_public(key, public_key.data, public_key.length)
                           : FQO_FAIL(key->provider, FQO_NO_PUBLIC_KEY, NULL);
}

/* The parameters point into the key, so the secret is not copied. */
int fqo_key_export(const fqo_key_t *key, int selection, OSSL_CALLBACK *take, void *taker) {
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END, OSSL_PARAM_END}, *next = params;
    if (key->has_public && selection & OSSL_KEYMGMT_SELECT_KEYPAIR) {
        *next++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY,
                                                    (void *)key->public_key, FQO_KEY_BYTES);
    }
    if (key->pair && selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) {
        *next = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, key->pair->secret,
                                                  FQO_KEY_BYTES);
    }
    return take(params, taker);
}

const OSSL_PARAM *fqo_key_halves(int selection) {
    static const OSSL_PARAM halves[] = {
        BYTES(OSSL_PKEY_PARAM_PUB_KEY),
        BYTES(OSSL_PKEY_PARAM_PRIV_KEY),
        OSSL_PARAM_END,
    };
    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? halves : NULL;
}

static int give_number(OSSL_PARAM params[], const char *name, int number) {
    OSSL_PARAM *wanted = OSSL_PARAM_locate(params, name);
    return !wanted || OSSL_PARAM_set_int(wanted, number);
}

static int give_half(OSSL_PARAM params[], const char *name, const uint8_t *half) {
    OSSL_PARAM *wanted = OSSL_PARAM_locate(params, name);
    return !wanted || !half || OSSL_PARAM_set_octet_string(wanted, half, FQO_KEY_BYTES);
}

/* An empty mandatory digest tells programs to pass the message itself. */
int fqo_key_get_params(void *object, OSSL_PARAM params[]) {
    const fqo_key_t *key = object;
    const uint8_t *public_key = key->has_public ? key->public_key : NULL;
    int signs = key->type == &fqo_schnorrq;
    OSSL_PARAM *digest = OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_MANDATORY_DIGEST);
    return give_number(params, OSSL_PKEY_PARAM_BITS, FQO_ORDER_BITS) &&
           give_number(params, OSSL_PKEY_PARAM_SECURITY_BITS, FQO_SECURITY_BITS) &&
           give_number(params, OSSL_PKEY_PARAM_MAX_SIZE,
                       signs ? FQO_SIGNATURE_BYTES : FQO_KEY_BYTES) &&
           give_half(params, OSSL_PKEY_PARAM_PUB_KEY, public_key) &&
           give_half(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, public_key) &&
           give_half(params, OSSL_PKEY_PARAM_PRIV_KEY, key->pair ? key->pair->secret : NULL) &&
           (!signs || !digest || OSSL_PARAM_set_utf8_string(digest, ""));
}

const OSSL_PARAM *fqo_key_gettable_params(void *provider) {
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        BYTES(OSSL_PKEY_PARAM_PUB_KEY),
        BYTES(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY),
        BYTES(OSSL_PKEY_PARAM_PRIV_KEY),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_MANDATORY_DIGEST, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)provider;
    return known;
}

/* This is how a TLS peer's key share arrives. */
int fqo_key_set_params(void *key, const OSSL_PARAM params[]) {
    bytes_t share = {0};
    return find(key, params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, &share) &&
           (!share.data || fqo_key_set_public(key, share.data, share.length));
}

const OSSL_PARAM *fqo_key_settable_params(void *provider) {
    static const OSSL_PARAM known[] = {BYTES(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY), OSSL_PARAM_END};
    (void)provider;
    return known;
}
