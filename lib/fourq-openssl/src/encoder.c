/* Writing keys as DER, PEM or text: see provider-encoder(7). */
#include <openssl/core_names.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include "der.h"

typedef enum { PRIVATE, ENCRYPTED, PUBLIC, EITHER } structure_t;
typedef enum { DER, PEM, TEXT } output_t;

typedef struct {
    const fqo_provider_t *provider;
    const fqo_type_t *type;
    structure_t structure;
    output_t output;
    int cipher_was_named; /* even if it was not found: the key must then not be written at all */
    EVP_CIPHER *cipher;
} encoder_t;

static void free_encoder(void *context) {
    encoder_t *encoder = context;
    if (encoder) {
        EVP_CIPHER_free(encoder->cipher);
        OPENSSL_free(encoder);
    }
}

/* A cipher whose name is NULL turns encryption off again. */
static int set_params(void *context, const OSSL_PARAM params[]) {
    encoder_t *encoder = context;
    const OSSL_PARAM *cipher = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_CIPHER);
    const OSSL_PARAM *query = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_PROPERTIES);
    const char *name, *properties = NULL;
    if (!cipher) {
        return 1;
    }
    EVP_CIPHER_free(encoder->cipher);
    encoder->cipher = NULL;
    encoder->cipher_was_named = 1;
    if (!OSSL_PARAM_get_utf8_string_ptr(cipher, &name) ||
        (query && !OSSL_PARAM_get_utf8_string_ptr(query, &properties))) {
        return 0;
    }
    encoder->cipher_was_named = name != NULL;
    return !name ||
           (encoder->cipher = EVP_CIPHER_fetch(encoder->provider->library, name, properties));
}

static const OSSL_PARAM *settable_params(void *provider) {
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)provider;
    return known;
}

/* Writes the buffer that an i2d function made, then cleanses and frees it. */
static int emit(const encoder_t *encoder, BIO *out, const char *label, unsigned char *der,
                int length) {
    if (length <= 0) {
        return 0;
    }
    int ok = encoder->output == PEM ? PEM_write_bio(out, label, "", der, length) > 0
                                    : BIO_write(out, der, length) == length;
    OPENSSL_clear_free(der, (size_t)length);
    return ok;
}

static X509_SIG *encrypt_info(const encoder_t *encoder, PKCS8_PRIV_KEY_INFO *info,
                              OSSL_PASSPHRASE_CALLBACK *ask, void *asked) {
    char phrase[PEM_BUFSIZE];
    size_t length = 0;
    X509_SIG *sealed = NULL;
    if (!encoder->cipher) {
        FQO_FAIL(encoder->provider, FQO_NO_CIPHER, NULL);
    } else if (!ask || !ask(phrase, sizeof phrase, &length, NULL, asked)) {
        FQO_FAIL(encoder->provider, FQO_NO_PASSPHRASE, NULL);
    } else { /* PBES2, with OpenSSL's default salt and iterations */
        sealed = PKCS8_encrypt_ex(-1, encoder->cipher, phrase, (int)length, NULL, 0, 0, info,
                                  encoder->provider->library, NULL);
        OPENSSL_thread_stop_ex(encoder->provider->library); /* frees the salt's generator */
    }
    OPENSSL_cleanse(phrase, sizeof phrase);
    return sealed;
}

/* OpenSSL asks for a plain PrivateKeyInfo even when it names a cipher to encrypt it with. */
static int write_private(const encoder_t *encoder, BIO *out, const fqo_key_t *key,
                         OSSL_PASSPHRASE_CALLBACK *ask, void *asked) {
    PKCS8_PRIV_KEY_INFO *info = fqo_der_private_info(key);
    int encrypted = encoder->structure == ENCRYPTED || encoder->cipher_was_named;
    unsigned char *der = NULL;
    int length = 0;
    if (info && encrypted) {
        X509_SIG *sealed = encrypt_info(encoder, info, ask, asked);
        length = sealed ? i2d_X509_SIG(sealed, &der) : 0;
        X509_SIG_free(sealed);
    } else if (info) {
        length = i2d_PKCS8_PRIV_KEY_INFO(info, &der);
    }
    PKCS8_PRIV_KEY_INFO_free(info);
    return emit(encoder, out, encrypted ? PEM_STRING_PKCS8 : PEM_STRING_PKCS8INF, der, length);
}

static int write_public(const encoder_t *encoder, BIO *out, const fqo_key_t *key) {
    unsigned char *der = NULL;
    int length = fqo_der_public_info(key, &der);
    return emit(encoder, out, PEM_STRING_PUBLIC, der, length);
}

static int writes(structure_t structure, int selection) {
    int half = fqo_leading_half(selection);
    if (structure == EITHER) {
        return half != 0;
    }
    return !selection || half == (structure == PUBLIC ? OSSL_KEYMGMT_SELECT_PUBLIC_KEY
                                                      : OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static int encode(void *context, OSSL_CORE_BIO *sink, const void *object,
                  const OSSL_PARAM abstract[], int selection, OSSL_PASSPHRASE_CALLBACK *ask,
                  void *asked) {
    const encoder_t *encoder = context;
    const fqo_key_t *key = object;
    int half = fqo_leading_half(selection);
    if (abstract || !half || !writes(encoder->structure, selection)) {
        return FQO_FAIL(encoder->provider, FQO_UNSUPPORTED, "this format holds another selection");
    }
    BIO *out;
    if (!fqo_key_require(key, half) ||
        !(out = BIO_new_from_core_bio(encoder->provider->library, sink))) {
        return 0;
    }
    int ok;
    if (encoder->output == TEXT) {
        ok = fqo_key_print(out, key, half == OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
    } else if (encoder->structure == PUBLIC) {
        ok = write_public(encoder, out, key);
    } else {
        ok = write_private(encoder, out, key, ask, asked);
    }
    BIO_free(out);
    return ok;
}

/* For another provider's key, as when this module is loaded under two names. */
static void *import_object(void *context, int selection, const OSSL_PARAM params[]) {
    const encoder_t *encoder = context;
    fqo_key_t *key = fqo_key_new(encoder->provider, encoder->type);
    if (key && !fqo_key_import(key, selection, params)) {
        fqo_key_free(key);
        return NULL;
    }
    return key;
}

/* X(..., structure, output, the properties by which OpenSSL finds that encoder) */
#define FORMATS(X, ...)                                                                            \
    X(__VA_ARGS__, ENCRYPTED, DER, ",output=der,structure=EncryptedPrivateKeyInfo")                \
    X(__VA_ARGS__, ENCRYPTED, PEM, ",output=pem,structure=EncryptedPrivateKeyInfo")                \
    X(__VA_ARGS__, PRIVATE, DER, ",output=der,structure=PrivateKeyInfo")                           \
    X(__VA_ARGS__, PRIVATE, PEM, ",output=pem,structure=PrivateKeyInfo")                           \
    X(__VA_ARGS__, PUBLIC, DER, ",output=der,structure=SubjectPublicKeyInfo")                      \
    X(__VA_ARGS__, PUBLIC, PEM, ",output=pem,structure=SubjectPublicKeyInfo")                      \
    X(__VA_ARGS__, EITHER, TEXT, ",output=text")

#define ENCODER(type, structure, output, properties)                                               \
    static void *new_##type##_##structure##_##output(void *provider) {                             \
        encoder_t encoder = {provider, &fqo_##type, structure, output, 0, NULL};                   \
        return OPENSSL_memdup(&encoder, sizeof encoder);                                           \
    }                                                                                              \
    static int does_##type##_##structure##_##output(void *provider, int selection) {               \
        (void)provider;                                                                            \
        return writes(structure, selection);                                                       \
    }                                                                                              \
    static const OSSL_DISPATCH type##_##structure##_##output[] = {                                 \
        FQO_FUNCTION(ENCODER_NEWCTX, new_##type##_##structure##_##output),                         \
        FQO_FUNCTION(ENCODER_FREECTX, free_encoder),                                               \
        FQO_FUNCTION(ENCODER_SET_CTX_PARAMS, set_params),                                          \
        FQO_FUNCTION(ENCODER_SETTABLE_CTX_PARAMS, settable_params),                                \
        FQO_FUNCTION(ENCODER_DOES_SELECTION, does_##type##_##structure##_##output),                \
        FQO_FUNCTION(ENCODER_ENCODE, encode),                                                      \
        FQO_FUNCTION(ENCODER_IMPORT_OBJECT, import_object),                                        \
        FQO_FUNCTION(ENCODER_FREE_OBJECT, fqo_key_free),                                           \
        FQO_END,                                                                                   \
    };

#define ENTRY(TYPE, type, structure, output, properties)                                           \
    FQO_ALGORITHM(TYPE, properties, type##_##structure##_##output),

FORMATS(ENCODER, fourq)
FORMATS(ENCODER, schnorrq)

const OSSL_ALGORITHM fqo_encoders[] = {
    FORMATS(ENTRY, FOURQ, fourq) FORMATS(ENTRY, SCHNORRQ, schnorrq){0},
};
