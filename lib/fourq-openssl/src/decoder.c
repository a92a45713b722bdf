/* Reading keys: see provider-decoder(7). OpenSSL's own decoders undo PEM and encryption first.
 *
 * OpenSSL's file loader, which the `openssl` command uses, drops the errors of a key type's decoder
 * and cuts off whatever follows the key. But it heeds the earlier stages, from DER to DER. So we
 * also offer such a stage, a screen, which has no type and hands nothing over. It only fails on a
 * malformed key with one of our OIDs. */
#include <openssl/core_names.h>
#include <openssl/core_object.h>

#include "der.h"

/* A decoder has no state, so its context is the provider's. */
static void *new_decoder(void *provider) {
    return provider;
}

static void free_decoder(void *provider) {
    (void)provider;
}

static int reads_private(void *provider, int selection) {
    (void)provider;
    return !selection || fqo_leading_half(selection) == OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
}

static int reads_public(void *provider, int selection) {
    (void)provider;
    return !selection || fqo_leading_half(selection) == OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}

static int hand_over(fqo_key_t *key, OSSL_CALLBACK *take, void *taker) {
    int kind = OSSL_OBJECT_PKEY;
    OSSL_PARAM object[] = {
        OSSL_PARAM_construct_int(OSSL_OBJECT_PARAM_TYPE, &kind),
        OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, (char *)key->type->name, 0),
        OSSL_PARAM_construct_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof key),
        OSSL_PARAM_END,
    };
    return take(object, taker);
}

/* Success with nothing handed over lets the next decoder try. Failure ends the search. */
static int decode(const fqo_provider_t *provider, const fqo_type_t *type, fqo_reader_t *read,
                  OSSL_CORE_BIO *source, OSSL_CALLBACK *take, void *taker) {
    BIO *in = BIO_new_from_core_bio(provider->library, source);
    fqo_key_t *key = NULL;
    int ok = in && read(&key, provider, type, in);
    BIO_free(in);
    if (ok && key && type) {
        ok = hand_over(key, take, taker);
    }
    fqo_key_free(key);
    return ok;
}

/* For another provider's key manager, as when this module is loaded under two names. */
static int export_object(void *provider, const void *reference, size_t size, OSSL_CALLBACK *take,
                         void *taker) {
    (void)provider;
    return size == sizeof(fqo_key_t *) &&
           fqo_key_export(*(fqo_key_t *const *)reference, OSSL_KEYMGMT_SELECT_ALL, take, taker);
}

#define DECODER(name, type, half)                                                                  \
    static int decode_##name##_##half(void *provider, OSSL_CORE_BIO *source, int selection,        \
                                      OSSL_CALLBACK *take, void *taker,                            \
                                      OSSL_PASSPHRASE_CALLBACK *ask, void *asked) {                \
        (void)selection, (void)ask, (void)asked;                                                   \
        return decode(provider, type, fqo_der_read_##half, source, take, taker);                   \
    }                                                                                              \
    static const OSSL_DISPATCH name##_##half[] = {                                                 \
        FQO_FUNCTION(DECODER_NEWCTX, new_decoder),                                                 \
        FQO_FUNCTION(DECODER_FREECTX, free_decoder),                                               \
        FQO_FUNCTION(DECODER_DOES_SELECTION, reads_##half),                                        \
        FQO_FUNCTION(DECODER_DECODE, decode_##name##_##half),                                      \
        FQO_FUNCTION(DECODER_EXPORT_OBJECT, export_object),                                        \
        FQO_END,                                                                                   \
    }

DECODER(fourq, &fqo_fourq, private);
DECODER(fourq, &fqo_fourq, public);
DECODER(schnorrq, &fqo_schnorrq, private);
DECODER(schnorrq, &fqo_schnorrq, public);
DECODER(screen, NULL, private);
DECODER(screen, NULL, public);

const OSSL_ALGORITHM fqo_decoders[] = {
    FQO_ALGORITHM(FOURQ, ",input=der,structure=PrivateKeyInfo", fourq_private),
    FQO_ALGORITHM(FOURQ, ",input=der,structure=SubjectPublicKeyInfo", fourq_public),
    FQO_ALGORITHM(SCHNORRQ, ",input=der,structure=PrivateKeyInfo", schnorrq_private),
    FQO_ALGORITHM(SCHNORRQ, ",input=der,structure=SubjectPublicKeyInfo", schnorrq_public),
    {"DER", "provider=fourq,input=der,structure=PrivateKeyInfo", screen_private, NULL},
    {"DER", "provider=fourq,input=der,structure=SubjectPublicKeyInfo", screen_public, NULL},
    {0},
};
