/* The entry point: loading, unloading, and telling OpenSSL what is on offer. */
#include "provider.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>

#include "identifiers.h"

static const OSSL_ALGORITHM *query_operation(void *provider, int operation, int *no_store) {
    (void)provider;
    *no_store = 0;
    switch (operation) {
    case OSSL_OP_KEYMGMT:
        return fqo_key_managers;
    case OSSL_OP_KEYEXCH:
        return fqo_exchanges;
    case OSSL_OP_SIGNATURE:
        return fqo_signatures;
    case OSSL_OP_ENCODER:
        return fqo_encoders;
    case OSSL_OP_DECODER:
        return fqo_decoders;
    default:
        return NULL;
    }
}

static const OSSL_PARAM *gettable_params(void *provider) {
    static const OSSL_PARAM known[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    (void)provider;
    return known;
}

static int give_text(OSSL_PARAM params[], const char *name, const char *text) {
    OSSL_PARAM *wanted = OSSL_PARAM_locate(params, name);
    return !wanted || OSSL_PARAM_set_utf8_ptr(wanted, text);
}

static int get_params(void *provider, OSSL_PARAM params[]) {
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
    (void)provider;
    return give_text(params, OSSL_PROV_PARAM_NAME, "FourQ and SchnorrQ") &&
           give_text(params, OSSL_PROV_PARAM_VERSION, "0.1.0") &&
           give_text(params, OSSL_PROV_PARAM_BUILDINFO, "for OpenSSL " OPENSSL_VERSION_STR) &&
           (!status || OSSL_PARAM_set_int(status, 1));
}

static void teardown(void *context) {
    fqo_provider_t *provider = context;
    OSSL_LIB_CTX_free(provider->library);
    OPENSSL_free(provider);
}

static const OSSL_DISPATCH functions[] = {
    FQO_FUNCTION(PROVIDER_QUERY_OPERATION, query_operation),
    FQO_FUNCTION(PROVIDER_GET_CAPABILITIES, fqo_tls_capabilities),
    FQO_FUNCTION(PROVIDER_GET_REASON_STRINGS, fqo_reason_strings),
    FQO_FUNCTION(PROVIDER_GETTABLE_PARAMS, gettable_params),
    FQO_FUNCTION(PROVIDER_GET_PARAMS, get_params),
    FQO_FUNCTION(PROVIDER_TEARDOWN, teardown),
    FQO_END,
};

/* The core's entry for one of the functions that every OpenSSL 3 offers. */
static const OSSL_DISPATCH *upcall(const OSSL_DISPATCH *core, int id) {
    while (core->function_id && core->function_id != id) {
        core++;
    }
    return core;
}

/* X.509 finds a signature's algorithm and key type by their OIDs. SchnorrQ names no digest. */
static int register_oids(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core) {
    OSSL_FUNC_core_obj_create_fn *create =
        OSSL_FUNC_core_obj_create(upcall(core, OSSL_FUNC_CORE_OBJ_CREATE));
    OSSL_FUNC_core_obj_add_sigid_fn *add_signature =
        OSSL_FUNC_core_obj_add_sigid(upcall(core, OSSL_FUNC_CORE_OBJ_ADD_SIGID));
    return create(handle, FQO_FOURQ_OID, FQO_FOURQ_NAME, FQO_FOURQ_NAME) &&
           create(handle, FQO_SCHNORRQ_OID, FQO_SCHNORRQ_NAME, FQO_SCHNORRQ_NAME) &&
           add_signature(handle, FQO_SCHNORRQ_OID, "", FQO_SCHNORRQ_OID);
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *core,
                                                              const OSSL_DISPATCH **ours,
                                                              void **context) {
    fqo_provider_t *provider = OPENSSL_malloc(sizeof *provider);
    if (!provider) {
        return 0;
    }
    *provider = (fqo_provider_t){
        .handle = handle,
        .library = OSSL_LIB_CTX_new_child(handle, core),
        .new_error = OSSL_FUNC_core_new_error(upcall(core, OSSL_FUNC_CORE_NEW_ERROR)),
        .set_error_debug =
            OSSL_FUNC_core_set_error_debug(upcall(core, OSSL_FUNC_CORE_SET_ERROR_DEBUG)),
        .vset_error = OSSL_FUNC_core_vset_error(upcall(core, OSSL_FUNC_CORE_VSET_ERROR)),
    };
    if (!provider->library || !register_oids(handle, core)) {
        teardown(provider);
        return 0;
    }
    *ours = functions;
    *context = provider;
    return 1;
}
