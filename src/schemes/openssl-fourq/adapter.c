/* The provider is linked in, since the firmware is one static program. EVP calls it the same way.
 */
#include "../openssl-x25519/derive.h"

#include <openssl/provider.h>

BENCH_SETUP(ecdh_static_32) {
    static BENCH_BUFFER OSSL_PROVIDER *provider;
    if (!provider && OSSL_PROVIDER_add_builtin(NULL, "fourq", OSSL_provider_init)) {
        provider = OSSL_PROVIDER_try_load(NULL, "fourq", 1);
    }
    prepare(EVP_PKEY_new_raw_private_key_ex(NULL, "FourQ", NULL, bench_input[0], 32),
            EVP_PKEY_new_raw_public_key_ex(NULL, "FourQ", NULL, bench_input[1], 32));
}

BENCH_RUN(ecdh_static_32) {
    derive();
}
