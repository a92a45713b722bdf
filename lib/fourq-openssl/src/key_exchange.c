/* Key exchange with FourQ keys: see provider-keyexch(7). */
#include <openssl/crypto.h>

#include "key.h"

typedef struct {
    const fqo_provider_t *provider;
    fqo_key_t *own, *peer;
} exchange_t;

static void *new_exchange(void *provider) {
    exchange_t exchange = {provider, NULL, NULL};
    return OPENSSL_memdup(&exchange, sizeof exchange);
}

static void *copy_exchange(void *context) {
    exchange_t *copy = OPENSSL_memdup(context, sizeof *copy);
    if (copy) {
        fqo_key_hold(copy->own);
        fqo_key_hold(copy->peer);
    }
    return copy;
}

static void free_exchange(void *context) {
    exchange_t *exchange = context;
    fqo_key_free(exchange->own);
    fqo_key_free(exchange->peer);
    OPENSSL_free(exchange);
}

static int start(void *context, void *key, const OSSL_PARAM params[]) {
    exchange_t *exchange = context;
    (void)params;
    return fqo_key_adopt(&exchange->own, key, &fqo_fourq, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static int set_peer(void *context, void *key) {
    exchange_t *exchange = context;
    return fqo_key_adopt(&exchange->peer, key, &fqo_fourq, OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
}

static int derive(void *context, unsigned char *shared, size_t *length, size_t room) {
    const exchange_t *exchange = context;
    if (!exchange->peer) {
        return FQO_FAIL(exchange->provider, FQO_NO_PUBLIC_KEY, "the peer's key was not set");
    }
    if (!fqo_key_require(exchange->own, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) ||
        !fqo_has_room(exchange->provider, shared, length, room, FQO_KEY_BYTES)) {
        return 0;
    }
    if (shared &&
        fourq_ecdh_64(shared, exchange->own->pair->secret, exchange->peer->point) != FOURQ_OK) {
        return FQO_FAIL(exchange->provider, FQO_SMALL_ORDER, NULL);
    }
    return 1;
}

static const OSSL_DISPATCH functions[] = {
    FQO_FUNCTION(KEYEXCH_NEWCTX, new_exchange),
    FQO_FUNCTION(KEYEXCH_DUPCTX, copy_exchange),
    FQO_FUNCTION(KEYEXCH_FREECTX, free_exchange),
    FQO_FUNCTION(KEYEXCH_INIT, start),
    FQO_FUNCTION(KEYEXCH_SET_PEER, set_peer),
    FQO_FUNCTION(KEYEXCH_DERIVE, derive),
    FQO_END,
};

const OSSL_ALGORITHM fqo_exchanges[] = {FQO_ALGORITHM(FOURQ, "", functions), {0}};
