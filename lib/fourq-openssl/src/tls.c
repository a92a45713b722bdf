/* What libssl learns of the group and of the signature scheme. Both are for TLS 1.3 and later. */
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/prov_ssl.h>
#include <string.h>

#include "key.h"

#define TEXT(name, text) OSSL_PARAM_utf8_string(name, text, sizeof text - 1)
#define NUMBER(name, value) OSSL_PARAM_int(name, &(int){value})
#define NO_LIMIT 0
#define NEVER (-1)
#define VERSIONS                                                                                   \
    NUMBER("tls-min-tls", TLS1_3_VERSION), NUMBER("tls-max-tls", NO_LIMIT),                        \
        NUMBER("tls-min-dtls", NEVER), NUMBER("tls-max-dtls", NEVER)

static const OSSL_PARAM group[] = {
    TEXT(OSSL_CAPABILITY_TLS_GROUP_NAME, FQO_TLS_GROUP_NAME),
    TEXT(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, FQO_FOURQ_NAME),
    TEXT(OSSL_CAPABILITY_TLS_GROUP_ALG, FQO_FOURQ_NAME),
    NUMBER(OSSL_CAPABILITY_TLS_GROUP_ID, FQO_TLS_GROUP),
    NUMBER(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, FQO_SECURITY_BITS),
    VERSIONS,
    OSSL_PARAM_END,
};

/* OpenSSL asks for this from 3.2 on. The names are spelt out because earlier headers lack them, and
 * a module built with those should still offer it after an upgrade. */
static const OSSL_PARAM signature_scheme[] = {
    TEXT("tls-sigalg-iana-name", FQO_TLS_SIGNATURE_NAME),
    TEXT("tls-sigalg-name", FQO_SCHNORRQ_NAME),
    TEXT("tls-sigalg-oid", FQO_SCHNORRQ_OID),
    NUMBER("tls-sigalg-code-point", FQO_TLS_SIGNATURE),
    NUMBER("tls-sigalg-sec-bits", FQO_SECURITY_BITS),
    VERSIONS,
    OSSL_PARAM_END,
};

int fqo_tls_capabilities(void *provider, const char *capability, OSSL_CALLBACK *tell, void *whom) {
    (void)provider;
    if (strcmp(capability, "TLS-GROUP") == 0) {
        return tell(group, whom);
    }
    return strcmp(capability, "TLS-SIGALG") == 0 && tell(signature_scheme, whom);
}
