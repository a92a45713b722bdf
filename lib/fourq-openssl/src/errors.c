/* Errors, which go through the core so that they reach the application's own error stack. */
#include <stdarg.h>

#include "provider.h"

static const OSSL_ITEM reasons[] = {
    {FQO_BAD_LENGTH, "wrong length"},
    {FQO_BAD_POINT, "public key is not the encoding of a point of the curve"},
    {FQO_SMALL_ORDER, "public key has small order"},
    {FQO_MIXED_ORDER, "public key is outside the subgroup"},
    {FQO_BAD_SECRET, "private key is a multiple of the group order"},
    {FQO_BAD_KEYPAIR, "public key does not belong to the private key"},
    {FQO_BAD_ENCODING, "malformed key"},
    {FQO_BAD_SIGNATURE, "signature does not match"},
    {FQO_NO_PUBLIC_KEY, "no public key"},
    {FQO_NO_PRIVATE_KEY, "no private key"},
    {FQO_NO_CIPHER, "no cipher to encrypt the key with"},
    {FQO_NO_PASSPHRASE, "no pass phrase"},
    {FQO_NO_ROOM, "output buffer too small"},
    {FQO_UNSUPPORTED, "not supported"},
    {0, NULL},
};

const OSSL_ITEM *fqo_reason_strings(void *provider) {
    (void)provider;
    return reasons;
}

int fqo_fail(const fqo_provider_t *provider, const char *file, int line, const char *function,
             fqo_reason_t reason, const char *format, ...) {
    va_list details;
    va_start(details, format);
    provider->new_error(provider->handle);
    provider->set_error_debug(provider->handle, file, line, function);
    provider->vset_error(provider->handle, reason, format, details);
    va_end(details);
    return 0;
}

int fqo_has_room(const fqo_provider_t *provider, const void *output, size_t *length, size_t room,
                 size_t needed) {
    if (output && room < needed) {
        return FQO_FAIL(provider, FQO_NO_ROOM, "%zu bytes are needed, not %zu", needed, room);
    }
    *length = needed;
    return 1;
}
