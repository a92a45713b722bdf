/* Making, checking and freeing keys. */
#include "key.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <string.h>

const fqo_type_t fqo_fourq = {FQO_FOURQ_NAME, FQO_FOURQ_OID};
const fqo_type_t fqo_schnorrq = {FQO_SCHNORRQ_NAME, FQO_SCHNORRQ_OID};

fqo_key_t *fqo_key_new(const fqo_provider_t *provider, const fqo_type_t *type) {
    fqo_key_t *key = OPENSSL_zalloc(sizeof *key);
    if (key) {
        key->provider = provider;
        key->type = type;
        atomic_init(&key->references, 1);
    }
    return key;
}

fqo_key_t *fqo_key_hold(fqo_key_t *key) {
    if (key) {
        atomic_fetch_add(&key->references, 1);
    }
    return key;
}

void fqo_key_free(fqo_key_t *key) {
    if (key && atomic_fetch_sub(&key->references, 1) == 1) {
        OPENSSL_secure_clear_free(key->pair, sizeof *key->pair);
        OPENSSL_free(key);
    }
}

/* Takes over the pair. */
static int fill(fqo_key_t *key, const uint8_t *public_key, const uint8_t *point,
                fourq_keypair_t *pair) {
    memmove(key->public_key, public_key, sizeof key->public_key);
    memcpy(key->point, point, sizeof key->point);
    key->has_public = 1;
    OPENSSL_secure_clear_free(key->pair, sizeof *key->pair);
    key->pair = pair;
    return 1;
}

fqo_key_t *fqo_key_copy(const fqo_key_t *key, int selection) {
    fqo_key_t *copy = fqo_key_new(key->provider, key->type);
    if (!copy || !key->has_public || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
        return copy;
    }
    fourq_keypair_t *pair = NULL;
    if (key->pair && selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) {
        if (!(pair = OPENSSL_secure_malloc(sizeof *pair))) {
            fqo_key_free(copy);
            return NULL;
        }
        *pair = *key->pair;
    }
    fill(copy, key->public_key, key->point, pair);
    return copy;
}

static int is_key_length(const fqo_key_t *key, const char *half, size_t length) {
    return length == FQO_KEY_BYTES ||
           FQO_FAIL(key->provider, FQO_BAD_LENGTH, "a %s %s key has %d bytes, not %zu",
                    key->type->name, half, FQO_KEY_BYTES, length);
}

int fqo_key_set_public(fqo_key_t *key, const uint8_t *bytes, size_t length) {
    uint8_t point[64];
    if (!is_key_length(key, "public", length)) {
        return 0;
    }
    int status = fourq_decode_key(point, bytes);
    if (status != FOURQ_OK) {
        return FQO_FAIL(key->provider, status == FOURQ_BAD_ORDER ? FQO_SMALL_ORDER : FQO_BAD_POINT,
                        NULL);
    }
    return fill(key, bytes, point, NULL);
}

/* Takes over a pair of which only the secret is set. */
static int complete(fqo_key_t *key, fourq_keypair_t *pair, const uint8_t *claimed) {
    static const uint8_t neutral[FQO_KEY_BYTES] = {1};
    uint8_t point[64] = {0};
    int status = FOURQ_OK;
    if (key->type == &fqo_fourq) {
        fourq_ecdh_keygen_64(point, pair->secret);
        status = fourq_encode(pair->public_key, point);
    } else {
        fourq_sign_keygen(pair, pair->secret);
    }
    if (status != FOURQ_OK || memcmp(pair->public_key, neutral, sizeof neutral) == 0) {
        FQO_FAIL(key->provider, FQO_BAD_SECRET, NULL);
    } else if (claimed && CRYPTO_memcmp(pair->public_key, claimed, FQO_KEY_BYTES) != 0) {
        FQO_FAIL(key->provider, FQO_BAD_KEYPAIR, NULL);
    } else {
        return fill(key, pair->public_key, point, pair);
    }
    OPENSSL_secure_clear_free(pair, sizeof *pair);
    return 0;
}

int fqo_key_set_private(fqo_key_t *key, const uint8_t *secret, size_t length,
                        const uint8_t *claimed, size_t claimed_length) {
    if (!is_key_length(key, "private", length) ||
        (claimed && !is_key_length(key, "public", claimed_length))) {
        return 0;
    }
    fourq_keypair_t *pair = OPENSSL_secure_zalloc(sizeof *pair);
    if (!pair) {
        return 0;
    }
    memcpy(pair->secret, secret, sizeof pair->secret);
    return complete(key, pair, claimed);
}

/* The primary generator is locked and shared. RAND_priv_bytes_ex would leave one in the thread. */
int fqo_key_generate(fqo_key_t *key) {
    EVP_RAND_CTX *source = RAND_get0_primary(key->provider->library);
    fourq_keypair_t *pair = OPENSSL_secure_zalloc(sizeof *pair);
    if (!source || !pair ||
        !EVP_RAND_generate(source, pair->secret, sizeof pair->secret, FQO_SECURITY_BITS, 0, NULL,
                           0)) {
        OPENSSL_secure_clear_free(pair, sizeof *pair);
        return 0;
    }
    return complete(key, pair, NULL);
}

int fqo_key_has(const fqo_key_t *key, int selection) {
    return key && (key->has_public || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) &&
           (key->pair || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY));
}

int fqo_key_require(const fqo_key_t *key, int selection) {
    if (!key || fqo_key_has(key, selection)) {
        return key != NULL;
    }
    return FQO_FAIL(key->provider, key->has_public ? FQO_NO_PRIVATE_KEY : FQO_NO_PUBLIC_KEY, NULL);
}

int fqo_key_adopt(fqo_key_t **slot, fqo_key_t *key, const fqo_type_t *type, int half) {
    if (!fqo_key_require(key, half)) {
        return 0;
    }
    if (key->type != type) {
        return FQO_FAIL(key->provider, FQO_UNSUPPORTED, "a %s key is needed, not %s", type->name,
                        key->type->name);
    }
    fqo_key_hold(key);
    fqo_key_free(*slot);
    *slot = key;
    return 1;
}

int fqo_leading_half(int selection) {
    return selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY ? OSSL_KEYMGMT_SELECT_PRIVATE_KEY
                                                       : selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}
