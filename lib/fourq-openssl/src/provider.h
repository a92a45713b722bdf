/* What the provider's parts share: its context, its errors, and each part's table of functions. */
#ifndef FQO_PROVIDER_H
#define FQO_PROVIDER_H

#include <openssl/core_dispatch.h>
#include <openssl/types.h>

/* One for each time that the provider is loaded, and constant from then on. Nothing is global. */
typedef struct {
    const OSSL_CORE_HANDLE *handle;
    /* It follows the application's, for random bytes and ciphers. No call may leave state of it in
     * a thread: the application cannot release that, and the thread may outlive the provider. */
    OSSL_LIB_CTX *library;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
} fqo_provider_t;

/* errors.c has the text of each. */
typedef enum {
    FQO_BAD_LENGTH = 1,
    FQO_BAD_POINT,
    FQO_SMALL_ORDER,
    FQO_MIXED_ORDER,
    FQO_BAD_SECRET,
    FQO_BAD_KEYPAIR,
    FQO_BAD_ENCODING,
    FQO_BAD_SIGNATURE,
    FQO_NO_PUBLIC_KEY,
    FQO_NO_PRIVATE_KEY,
    FQO_NO_CIPHER,
    FQO_NO_PASSPHRASE,
    FQO_NO_ROOM,
    FQO_UNSUPPORTED
} fqo_reason_t;

/* Puts an error on OpenSSL's stack and gives 0. After the reason come its details, as for printf,
 * or NULL. */
#define FQO_FAIL(provider, ...) fqo_fail(provider, __FILE__, __LINE__, __func__, __VA_ARGS__)
int fqo_fail(const fqo_provider_t *provider, const char *file, int line, const char *function,
             fqo_reason_t reason, const char *format, ...) __attribute__((format(printf, 6, 7)));

/* Gives an output's size to a caller who asks with no buffer, and refuses too small a buffer. */
int fqo_has_room(const fqo_provider_t *provider, const void *output, size_t *length, size_t room,
                 size_t needed);

#define FQO_FUNCTION(id, function) {OSSL_FUNC_##id, (void (*)(void))function}
#define FQO_END {0, NULL}

OSSL_FUNC_provider_get_reason_strings_fn fqo_reason_strings;
OSSL_FUNC_provider_get_capabilities_fn fqo_tls_capabilities;

extern const OSSL_ALGORITHM fqo_key_managers[], fqo_exchanges[], fqo_signatures[], fqo_encoders[],
    fqo_decoders[];

/* An entry in one of those. `type` is FOURQ or SCHNORRQ, and `more` continues the properties. */
#define FQO_ALGORITHM(type, more, functions)                                                       \
    {FQO_##type##_NAME ":" FQO_##type##_OID, "provider=fourq" more, functions, NULL}

#endif
