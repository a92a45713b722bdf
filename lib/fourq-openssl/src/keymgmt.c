/* The key types, as OpenSSL manages them: see provider-keymgmt(7). */
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <string.h>
#include <strings.h>

#include "key.h"

static void *new_fourq(void *provider) {
    return fqo_key_new(provider, &fqo_fourq);
}

static void *new_schnorrq(void *provider) {
    return fqo_key_new(provider, &fqo_schnorrq);
}

/* The reference is the address of a decoder's pointer to the key. */
static void *load(const void *reference, size_t size) {
    return size == sizeof(fqo_key_t *) ? fqo_key_hold(*(fqo_key_t *const *)reference) : NULL;
}

/* Two FourQ secrets that differ by N have one public key, and are the same key in every use. */
static int match(const void *one, const void *other, int selection) {
    const fqo_key_t *a = one, *b = other;
    return !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
           (a->has_public && b->has_public && !memcmp(a->public_key, b->public_key, FQO_KEY_BYTES));
}

/* A key was checked as it was made. Key exchange clears the cofactor and needs no more, which
 * matters since OpenSSL asks for the full check of every peer. */
static int validate(const void *object, int selection, int depth) {
    const fqo_key_t *key = object;
    if (!fqo_key_require(key, selection)) {
        return 0;
    }
    if (key->type == &fqo_schnorrq && depth == OSSL_KEYMGMT_VALIDATE_FULL_CHECK &&
        selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY &&
        fourq_check_subgroup(key->public_key) != FOURQ_OK) {
        return FQO_FAIL(key->provider, FQO_MIXED_ORDER, NULL);
    }
    return 1;
}

typedef struct {
    const fqo_provider_t *provider;
    const fqo_type_t *type;
    int selection;
} generator_t;

/* TLS names the group, though there is only one. */
static int set_generator_params(void *context, const OSSL_PARAM params[]) {
    const generator_t *generator = context;
    const OSSL_PARAM *group = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_GROUP_NAME);
    const char *name;
    if (group && !(OSSL_PARAM_get_utf8_string_ptr(group, &name) && name &&
                   strcasecmp(name, FQO_FOURQ_NAME) == 0)) {
        return FQO_FAIL(generator->provider, FQO_UNSUPPORTED, "the only group is " FQO_FOURQ_NAME);
    }
    return 1;
}

static const OSSL_PARAM *settable_generator_params(void *context, void *provider) {
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)context, (void)provider;
    return known;
}

static void *new_generator(generator_t generator, const OSSL_PARAM params[]) {
    return set_generator_params(&generator, params) ? OPENSSL_memdup(&generator, sizeof generator)
                                                    : NULL;
}

static void *new_fourq_generator(void *provider, int selection, const OSSL_PARAM params[]) {
    return new_generator((generator_t){provider, &fqo_fourq, selection}, params);
}

static void *new_schnorrq_generator(void *provider, int selection, const OSSL_PARAM params[]) {
    return new_generator((generator_t){provider, &fqo_schnorrq, selection}, params);
}

/* There are no parameters to take from a template. */
static int set_template(void *context, void *key) {
    (void)context, (void)key;
    return 1;
}

/* Asked for parameters alone, it gives an empty key. */
static void *generate(void *context, OSSL_CALLBACK *progress, void *watcher) {
    const generator_t *generator = context;
    fqo_key_t *key = fqo_key_new(generator->provider, generator->type);
    (void)progress, (void)watcher;
    if (key && generator->selection & OSSL_KEYMGMT_SELECT_KEYPAIR && !fqo_key_generate(key)) {
        fqo_key_free(key);
        return NULL;
    }
    return key;
}

static void free_generator(void *context) {
    OPENSSL_free(context);
}

#define MANAGER(type)                                                                              \
    static const OSSL_DISPATCH type##_functions[] = {                                              \
        FQO_FUNCTION(KEYMGMT_NEW, new_##type),                                                     \
        FQO_FUNCTION(KEYMGMT_FREE, fqo_key_free),                                                  \
        FQO_FUNCTION(KEYMGMT_DUP, fqo_key_copy),                                                   \
        FQO_FUNCTION(KEYMGMT_LOAD, load),                                                          \
        FQO_FUNCTION(KEYMGMT_HAS, fqo_key_has),                                                    \
        FQO_FUNCTION(KEYMGMT_MATCH, match),                                                        \
        FQO_FUNCTION(KEYMGMT_VALIDATE, validate),                                                  \
        FQO_FUNCTION(KEYMGMT_IMPORT, fqo_key_import),                                              \
        FQO_FUNCTION(KEYMGMT_IMPORT_TYPES, fqo_key_halves),                                        \
        FQO_FUNCTION(KEYMGMT_EXPORT, fqo_key_export),                                              \
        FQO_FUNCTION(KEYMGMT_EXPORT_TYPES, fqo_key_halves),                                        \
        FQO_FUNCTION(KEYMGMT_GET_PARAMS, fqo_key_get_params),                                      \
        FQO_FUNCTION(KEYMGMT_GETTABLE_PARAMS, fqo_key_gettable_params),                            \
        FQO_FUNCTION(KEYMGMT_SET_PARAMS, fqo_key_set_params),                                      \
        FQO_FUNCTION(KEYMGMT_SETTABLE_PARAMS, fqo_key_settable_params),                            \
        FQO_FUNCTION(KEYMGMT_GEN_INIT, new_##type##_generator),                                    \
        FQO_FUNCTION(KEYMGMT_GEN_SET_PARAMS, set_generator_params),                                \
        FQO_FUNCTION(KEYMGMT_GEN_SETTABLE_PARAMS, settable_generator_params),                      \
        FQO_FUNCTION(KEYMGMT_GEN_SET_TEMPLATE, set_template),                                      \
        FQO_FUNCTION(KEYMGMT_GEN, generate),                                                       \
        FQO_FUNCTION(KEYMGMT_GEN_CLEANUP, free_generator),                                         \
        FQO_END,                                                                                   \
    }

MANAGER(fourq);
MANAGER(schnorrq);

const OSSL_ALGORITHM fqo_key_managers[] = {
    FQO_ALGORITHM(FOURQ, "", fourq_functions),
    FQO_ALGORITHM(SCHNORRQ, "", schnorrq_functions),
    {0},
};
