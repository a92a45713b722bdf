/* SchnorrQ signatures, always of the message itself: see provider-signature(7). */
#include <openssl/buffer.h>
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <string.h>

#include "der.h"

/* A message that comes in pieces is gathered. Signing reads it twice, and verification hashes the
 * signature first, which OpenSSL hands over last. */
#define MAX_GATHERED_BYTES ((size_t)1 << 30)

typedef struct {
    const fqo_provider_t *provider;
    fqo_key_t *key;
    BUF_MEM *gathered; /* NULL after a piece was lost */
} signer_t;

static void *new_signer(void *provider, const char *properties) {
    signer_t signer = {provider, NULL, NULL};
    (void)properties;
    return OPENSSL_memdup(&signer, sizeof signer);
}

static void free_signer(void *context) {
    signer_t *signer = context;
    fqo_key_free(signer->key);
    BUF_MEM_free(signer->gathered);
    OPENSSL_free(signer);
}

static int gather(void *context, const unsigned char *piece, size_t length) {
    signer_t *signer = context;
    BUF_MEM *message = signer->gathered;
    if (!message || !length) {
        return message != NULL;
    }
    if (length > MAX_GATHERED_BYTES - message->length) {
        FQO_FAIL(signer->provider, FQO_BAD_LENGTH, "a message in pieces is limited to 1 GiB");
    } else if (BUF_MEM_grow_clean(message, message->length + length)) {
        memcpy(message->data + message->length - length, piece, length);
        return 1;
    }
    BUF_MEM_free(message);
    signer->gathered = NULL;
    return 0;
}

static void *copy_signer(void *context) {
    const signer_t *signer = context;
    const BUF_MEM *message = signer->gathered;
    signer_t *copy = new_signer((void *)signer->provider, NULL);
    if (!copy) {
        return NULL;
    }
    copy->key = fqo_key_hold(signer->key);
    if (message && !((copy->gathered = BUF_MEM_new()) &&
                     gather(copy, (const unsigned char *)message->data, message->length))) {
        free_signer(copy);
        return NULL;
    }
    return copy;
}

/* With no key it starts afresh under the last one. */
static int start(signer_t *signer, const char *digest, fqo_key_t *key, int half) {
    BUF_MEM_free(signer->gathered);
    signer->gathered = NULL;
    if (digest && *digest) {
        return FQO_FAIL(signer->provider, FQO_UNSUPPORTED,
                        "SchnorrQ hashes the message itself: name no digest");
    }
    return fqo_key_adopt(&signer->key, key ? key : signer->key, &fqo_schnorrq, half) &&
           (signer->gathered = BUF_MEM_new());
}

static int start_signing(void *signer, const char *digest, void *key, const OSSL_PARAM params[]) {
    (void)params;
    return start(signer, digest, key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static int start_verifying(void *signer, const char *digest, void *key, const OSSL_PARAM params[]) {
    (void)params;
    return start(signer, digest, key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
}

/* The library wants a pointer even for an empty message. */
static const uint8_t *or_empty(const void *message) {
    return message ? message : "";
}

static int sign(void *context, unsigned char *signature, size_t *signature_length, size_t room,
                const unsigned char *message, size_t length) {
    const signer_t *signer = context;
    if (!fqo_key_require(signer->key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) ||
        !fqo_has_room(signer->provider, signature, signature_length, room, FQO_SIGNATURE_BYTES)) {
        return 0;
    }
    if (signature &&
        fourq_sign(signature, signer->key->pair, or_empty(message), length) != FOURQ_OK) {
        return FQO_FAIL(signer->provider, FQO_BAD_KEYPAIR, NULL);
    }
    return 1;
}

static int verify(void *context, const unsigned char *signature, size_t signature_length,
                  const unsigned char *message, size_t length) {
    const signer_t *signer = context;
    if (!fqo_key_require(signer->key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) {
        return 0;
    }
    if (signature_length != FQO_SIGNATURE_BYTES) {
        return FQO_FAIL(signer->provider, FQO_BAD_LENGTH, "a signature has %d bytes, not %zu",
                        FQO_SIGNATURE_BYTES, signature_length);
    }
    return fourq_verify(signature, signer->key->public_key, or_empty(message), length) ==
               FOURQ_OK ||
           FQO_FAIL(signer->provider, FQO_BAD_SIGNATURE, NULL);
}

static int sign_gathered(void *context, unsigned char *signature, size_t *length, size_t room) {
    const BUF_MEM *message = ((signer_t *)context)->gathered;
    return message &&
           sign(context, signature, length, room, (unsigned char *)message->data, message->length);
}

static int verify_gathered(void *context, const unsigned char *signature, size_t length) {
    const BUF_MEM *message = ((signer_t *)context)->gathered;
    return message &&
           verify(context, signature, length, (unsigned char *)message->data, message->length);
}

/* X.509 asks what to write beside the signature. */
static int get_params(void *context, OSSL_PARAM params[]) {
    OSSL_PARAM *wanted = OSSL_PARAM_locate(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID);
    (void)context;
    if (!wanted) {
        return 1;
    }
    unsigned char *der = NULL;
    int length = fqo_der_algorithm(&fqo_schnorrq, &der);
    int ok = length > 0 && OSSL_PARAM_set_octet_string(wanted, der, (size_t)length);
    OPENSSL_free(der);
    return ok;
}

static const OSSL_PARAM *gettable_params(void *context, void *provider) {
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)context, (void)provider;
    return known;
}

static const OSSL_DISPATCH functions[] = {
    FQO_FUNCTION(SIGNATURE_NEWCTX, new_signer),
    FQO_FUNCTION(SIGNATURE_DUPCTX, copy_signer),
    FQO_FUNCTION(SIGNATURE_FREECTX, free_signer),
    FQO_FUNCTION(SIGNATURE_DIGEST_SIGN_INIT, start_signing),
    FQO_FUNCTION(SIGNATURE_DIGEST_SIGN, sign),
    FQO_FUNCTION(SIGNATURE_DIGEST_SIGN_UPDATE, gather),
    FQO_FUNCTION(SIGNATURE_DIGEST_SIGN_FINAL, sign_gathered),
    FQO_FUNCTION(SIGNATURE_DIGEST_VERIFY_INIT, start_verifying),
    FQO_FUNCTION(SIGNATURE_DIGEST_VERIFY, verify),
    FQO_FUNCTION(SIGNATURE_DIGEST_VERIFY_UPDATE, gather),
    FQO_FUNCTION(SIGNATURE_DIGEST_VERIFY_FINAL, verify_gathered),
    FQO_FUNCTION(SIGNATURE_GET_CTX_PARAMS, get_params),
    FQO_FUNCTION(SIGNATURE_GETTABLE_CTX_PARAMS, gettable_params),
    FQO_END,
};

const OSSL_ALGORITHM fqo_signatures[] = {FQO_ALGORITHM(SCHNORRQ, "", functions), {0}};
