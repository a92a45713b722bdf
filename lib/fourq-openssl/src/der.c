/* The structures of der.h, as templates for libcrypto's ASN.1 functions. */
#include "der.h"

#include <openssl/asn1t.h>
#include <openssl/err.h>
#include <string.h>

/* SubjectPublicKeyInfo. libcrypto's X509_PUBKEY will not do: reading one calls the decoders. */
typedef struct {
    X509_ALGOR *algorithm;
    ASN1_BIT_STRING *public_key;
} public_info_t;

/* OneAsymmetricKey. In OpenSSL 3.0, PKCS8_PRIV_KEY_INFO lacks the public key of its version 2. */
typedef struct {
    int32_t version;
    X509_ALGOR *algorithm;
    ASN1_OCTET_STRING *private_key;
    STACK_OF(X509_ATTRIBUTE) * attributes;
    ASN1_BIT_STRING *public_key;
} private_info_t;

enum { VERSION_1, VERSION_2 };

/* Keys of other types pass through here too, and so do those that fail halfway. */
static int cleanse(int event, ASN1_VALUE **value, const ASN1_ITEM *item, void *argument) {
    (void)item, (void)argument;
    if (event == ASN1_OP_FREE_PRE) {
        private_info_t *info = (private_info_t *)*value;
        ASN1_STRING_clear_free(info->private_key);
        info->private_key = NULL;
    }
    return 1;
}

/* clang-format off */
ASN1_SEQUENCE(public_info_t) = {
    ASN1_SIMPLE(public_info_t, algorithm, X509_ALGOR),
    ASN1_SIMPLE(public_info_t, public_key, ASN1_BIT_STRING),
} static_ASN1_SEQUENCE_END(public_info_t)

ASN1_SEQUENCE_cb(private_info_t, cleanse) = {
    ASN1_EMBED(private_info_t, version, INT32),
    ASN1_SIMPLE(private_info_t, algorithm, X509_ALGOR),
    ASN1_SIMPLE(private_info_t, private_key, ASN1_OCTET_STRING),
    ASN1_IMP_SET_OF_OPT(private_info_t, attributes, X509_ATTRIBUTE, 0),
    ASN1_IMP_OPT(private_info_t, public_key, ASN1_BIT_STRING, 1),
} static_ASN1_SEQUENCE_END_cb(private_info_t, private_info_t)

static ASN1_OBJECT *oid_of(const fqo_type_t *type) {
    return OBJ_txt2obj(type->oid, 1);
}
/* clang-format on */

int fqo_der_algorithm(const fqo_type_t *type, unsigned char **der) {
    X509_ALGOR algorithm = {.algorithm = oid_of(type)};
    int length = algorithm.algorithm ? i2d_X509_ALGOR(&algorithm, der) : 0;
    ASN1_OBJECT_free(algorithm.algorithm);
    return length;
}

/* A string that borrows its bytes. The flag keeps a bit string's last zeroes. */
static ASN1_STRING view(int type, const uint8_t *half) {
    return (ASN1_STRING){.length = FQO_KEY_BYTES,
                         .type = type,
                         .data = (uint8_t *)half,
                         .flags = ASN1_STRING_FLAG_BITS_LEFT};
}

int fqo_der_public_info(const fqo_key_t *key, unsigned char **der) {
    X509_ALGOR algorithm = {.algorithm = oid_of(key->type)};
    ASN1_BIT_STRING bits = view(V_ASN1_BIT_STRING, key->public_key);
    public_info_t info = {&algorithm, &bits};
    int length = algorithm.algorithm
                     ? ASN1_item_i2d((ASN1_VALUE *)&info, der, ASN1_ITEM_rptr(public_info_t))
                     : 0;
    ASN1_OBJECT_free(algorithm.algorithm);
    return length;
}

/* Version 1, which every reader takes. The secret is an octet string within the octet string. */
PKCS8_PRIV_KEY_INFO *fqo_der_private_info(const fqo_key_t *key) {
    PKCS8_PRIV_KEY_INFO *info = PKCS8_PRIV_KEY_INFO_new();
    ASN1_OBJECT *oid = oid_of(key->type);
    ASN1_OCTET_STRING secret = view(V_ASN1_OCTET_STRING, key->pair->secret);
    unsigned char *inner = NULL;
    int length = info && oid ? i2d_ASN1_OCTET_STRING(&secret, &inner) : 0;
    if (length > 0 && PKCS8_pkey_set0(info, oid, VERSION_1, V_ASN1_UNDEF, NULL, inner, length)) {
        return info;
    }
    OPENSSL_clear_free(inner, (size_t)length);
    ASN1_OBJECT_free(oid);
    PKCS8_PRIV_KEY_INFO_free(info);
    return NULL;
}

/* Reads no further than the structure's end. */
static void *parse(const ASN1_ITEM *item, BIO *in) {
    ERR_set_mark();
    void *value = ASN1_item_d2i_bio(item, in, NULL);
    ERR_pop_to_mark();
    return value;
}

/* NULL unless it is one of ours, and the one that is wanted if any is. */
static const fqo_type_t *type_of(const X509_ALGOR *algorithm, const fqo_type_t *wanted) {
    char dotted[sizeof FQO_FOURQ_OID];
    if (OBJ_obj2txt(dotted, sizeof dotted, algorithm->algorithm, 1) != sizeof dotted - 1) {
        return NULL;
    }
    const fqo_type_t *type = strcmp(dotted, fqo_fourq.oid) == 0 ? &fqo_fourq : &fqo_schnorrq;
    return strcmp(dotted, type->oid) == 0 && (!wanted || type == wanted) ? type : NULL;
}

static int malformed(const fqo_key_t *key, const char *why) {
    return FQO_FAIL(key->provider, FQO_BAD_ENCODING, "%s", why);
}

/* What the two structures have in common. `bits` may be NULL. */
static int is_well_formed(const fqo_key_t *key, const X509_ALGOR *algorithm,
                          const ASN1_BIT_STRING *bits, BIO *in) {
    char more;
    if (algorithm->parameter) {
        return malformed(key, "the algorithm takes no parameters");
    }
    if (bits && bits->flags & 7) { /* the count of unused bits */
        return malformed(key, "the public key is not whole bytes");
    }
    return BIO_read(in, &more, 1) <= 0 || malformed(key, "bytes follow the key");
}

static int take_private(fqo_key_t *key, const private_info_t *info) {
    const ASN1_BIT_STRING *bits = info->public_key;
    if (info->version != (bits ? VERSION_2 : VERSION_1)) {
        return malformed(key, "the version must be 2 with a public key, and 1 without");
    }
    const unsigned char *next = info->private_key->data;
    long left = info->private_key->length, length = 0;
    int tag = 0, tag_class = 0;
    if (ASN1_get_object(&next, &length, &tag, &tag_class, left) != 0 ||
        tag != V_ASN1_OCTET_STRING || tag_class != V_ASN1_UNIVERSAL) {
        return malformed(key, "the private key is not an octet string");
    }
    if (next + length != info->private_key->data + left) {
        return malformed(key, "bytes follow the private key");
    }
    /* An empty bit string has no data, which must not pass for an absent one. */
    const uint8_t *claimed = !bits ? NULL : bits->data ? bits->data : (const uint8_t *)"";
    return fqo_key_set_private(key, next, (size_t)length, claimed, bits ? (size_t)bits->length : 0);
}

int fqo_der_read_private(fqo_key_t **key, const fqo_provider_t *provider, const fqo_type_t *type,
                         BIO *in) {
    private_info_t *info = parse(ASN1_ITEM_rptr(private_info_t), in);
    int ok = 1;
    if (info && (type = type_of(info->algorithm, type))) {
        *key = fqo_key_new(provider, type);
        ok = *key && is_well_formed(*key, info->algorithm, info->public_key, in) &&
             take_private(*key, info);
    }
    ASN1_item_free((ASN1_VALUE *)info, ASN1_ITEM_rptr(private_info_t));
    return ok;
}

int fqo_der_read_public(fqo_key_t **key, const fqo_provider_t *provider, const fqo_type_t *type,
                        BIO *in) {
    public_info_t *info = parse(ASN1_ITEM_rptr(public_info_t), in);
    int ok = 1;
    if (info && (type = type_of(info->algorithm, type))) {
        const ASN1_BIT_STRING *bits = info->public_key;
        *key = fqo_key_new(provider, type);
        ok = *key && is_well_formed(*key, info->algorithm, bits, in) &&
             fqo_key_set_public(*key, bits->data, (size_t)bits->length);
    }
    ASN1_item_free((ASN1_VALUE *)info, ASN1_ITEM_rptr(public_info_t));
    return ok;
}
