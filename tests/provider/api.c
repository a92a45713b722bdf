/* What the `openssl` command cannot reach. Usage: api SCENARIO, with OPENSSL_MODULES set. */
#define _GNU_SOURCE
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <openssl/x509.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))
#define REFUSED(condition, reason) (CHECK(!(condition)), CHECK(was_raised(reason)))

static const char *const types[] = {"FourQ", "SchnorrQ"};
static const unsigned char secret[32] = "a secret of thirty-two bytes....", message[5] = "hello";
static OSSL_LIB_CTX *library;

static void fail(const char *condition, int line) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    ERR_print_errors_fp(stderr);
    exit(1);
}

/* Empties the error stack. */
static int was_raised(const char *reason) {
    int found = 0;
    for (unsigned long error; (error = ERR_get_error());) {
        const char *text = ERR_reason_error_string(error);
        found |= text && strstr(text, reason);
    }
    return found;
}

static EVP_PKEY *private_key(const char *type) {
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(library, type, NULL, secret, 32);
    CHECK(key);
    return key;
}

static EVP_PKEY *public_half(EVP_PKEY *pair) {
    unsigned char raw[32];
    size_t length = sizeof raw;
    CHECK(EVP_PKEY_get_raw_public_key(pair, raw, &length) && length == 32);
    return EVP_PKEY_new_raw_public_key_ex(library, EVP_PKEY_get0_type_name(pair), NULL, raw, 32);
}

static EVP_PKEY *generate(const char *type) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, type, NULL);
    EVP_PKEY *key = NULL;
    CHECK(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_keygen(context, &key) == 1);
    EVP_PKEY_CTX_free(context);
    return key;
}

static void derive(unsigned char shared[32], EVP_PKEY *own, EVP_PKEY *peer) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, own, NULL);
    size_t length = 32;
    CHECK(EVP_PKEY_derive_init(context) == 1 && EVP_PKEY_derive_set_peer(context, peer) == 1);
    CHECK(EVP_PKEY_derive(context, shared, &length) == 1 && length == 32);
    EVP_PKEY_CTX_free(context);
}

static void sign_and_verify(unsigned char signature[64], EVP_PKEY *key) {
    EVP_MD_CTX *signer = EVP_MD_CTX_new(), *verifier = EVP_MD_CTX_new();
    size_t length = 64;
    CHECK(EVP_DigestSignInit_ex(signer, NULL, NULL, library, NULL, key, NULL) == 1);
    CHECK(EVP_DigestSign(signer, signature, &length, message, 5) == 1 && length == 64);
    CHECK(EVP_DigestVerifyInit_ex(verifier, NULL, NULL, library, NULL, key, NULL) == 1);
    CHECK(EVP_DigestVerify(verifier, signature, 64, message, 5) == 1);
    EVP_MD_CTX_free(signer);
    EVP_MD_CTX_free(verifier);
}

/* For each line of hex, a raw public key's verdict under each type. */
static void verdicts(void) {
    char line[200];
    while (scanf("%199s", line) == 1) {
        long length;
        unsigned char *raw = OPENSSL_hexstr2buf(line, &length);
        for (int i = 0; i < 2; i++) {
            EVP_PKEY *key = EVP_PKEY_new_raw_public_key_ex(library, types[i], NULL, raw, length);
            puts(key ? "taken" : ERR_reason_error_string(ERR_peek_error()));
            ERR_clear_error();
            EVP_PKEY_free(key);
        }
        OPENSSL_free(raw);
    }
}

/* For each line of hex, "taken", or the errors that decoding it leaves. */
static void decodings(void) {
    char line[600];
    while (scanf("%599s", line) == 1) {
        long length;
        unsigned char *der = OPENSSL_hexstr2buf(line, &length);
        EVP_PKEY *key = NULL;
        OSSL_DECODER_CTX *context =
            OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, NULL, 0, library, NULL);
        if (OSSL_DECODER_from_data(context, &(const unsigned char *){der}, &(size_t){length})) {
            printf("taken");
        }
        const char *details;
        for (unsigned long error; (error = ERR_get_error_all(NULL, NULL, NULL, &details, NULL));) {
            printf("%s: %s; ", ERR_reason_error_string(error), details);
        }
        puts("");
        OSSL_DECODER_CTX_free(context);
        EVP_PKEY_free(key);
        OPENSSL_free(der);
    }
}

static void raw_keys(void) {
    for (int i = 0; i < 2; i++) {
        EVP_PKEY *pair = private_key(types[i]), *half = public_half(pair);
        EVP_PKEY *copy = EVP_PKEY_dup(pair), *other = generate(types[i]);
        unsigned char raw[32];
        size_t length = 0;
        CHECK(EVP_PKEY_get_raw_private_key(copy, NULL, &length) && length == 32);
        CHECK(EVP_PKEY_get_raw_private_key(copy, raw, &length) && !memcmp(raw, secret, 32));
        CHECK(!EVP_PKEY_get_raw_private_key(half, raw, &length));
        CHECK(EVP_PKEY_eq(pair, half) == 1 && EVP_PKEY_eq(pair, other) == 0);
        CHECK(EVP_PKEY_get_size(pair) == 32 + 32 * i && EVP_PKEY_get_security_bits(pair) == 122);
        REFUSED(EVP_PKEY_new_raw_private_key_ex(library, types[i], NULL, secret, 31), "length");

        CHECK(EVP_PKEY_get_raw_public_key(other, raw, &length));
        OSSL_PARAM halves[] = {OSSL_PARAM_octet_string("priv", (void *)secret, 32),
                               OSSL_PARAM_octet_string("pub", raw, 32), OSSL_PARAM_END};
        EVP_PKEY_CTX *maker = EVP_PKEY_CTX_new_from_name(library, types[i], NULL);
        EVP_PKEY *mixed = NULL;
        CHECK(EVP_PKEY_fromdata_init(maker) == 1);
        REFUSED(EVP_PKEY_fromdata(maker, &mixed, EVP_PKEY_KEYPAIR, halves) == 1, "does not belong");

        /* A new public key must not stay beside the old secret. */
        CHECK(EVP_PKEY_set1_encoded_public_key(copy, raw, 32) == 1);
        CHECK(EVP_PKEY_eq(copy, other) == 1 && !EVP_PKEY_get_raw_private_key(copy, raw, &length));
        EVP_PKEY_CTX_free(maker);
        EVP_PKEY_free(pair), EVP_PKEY_free(half), EVP_PKEY_free(copy), EVP_PKEY_free(other);
    }
}

static void exchange(void) {
    EVP_PKEY *own = private_key("FourQ"), *peer = generate("FourQ"), *half = public_half(peer);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, half, NULL);
    unsigned char expected[32], shared[40];
    size_t length = sizeof shared;
    derive(expected, peer, own);
    REFUSED(EVP_PKEY_derive_init(context) == 1, "no private key");
    EVP_PKEY_CTX_free(context);

    context = EVP_PKEY_CTX_new_from_pkey(library, own, NULL);
    CHECK(EVP_PKEY_derive_init(context) == 1);
    REFUSED(EVP_PKEY_derive(context, shared, &length) == 1, "no public key");
    CHECK(EVP_PKEY_derive_set_peer(context, half) == 1);
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(context);
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(own), EVP_PKEY_free(peer), EVP_PKEY_free(half);
    CHECK(EVP_PKEY_derive(copy, shared, &length) == 1 && length == 32);
    CHECK(!memcmp(shared, expected, 32));
    length = 31;
    REFUSED(EVP_PKEY_derive(copy, shared, &length) == 1, "too small");
    EVP_PKEY_CTX_free(copy);
}

static void signing(void) {
    EVP_PKEY *key = private_key("SchnorrQ"), *half = public_half(key);
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    unsigned char expected[64], signature[64];
    size_t length = 64;
    sign_and_verify(expected, key);
    REFUSED(EVP_DigestSignInit_ex(copy, NULL, NULL, library, NULL, half, NULL) == 1, "no private");

    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
    CHECK(EVP_DigestSignUpdate(context, "to be forgotten", 15) == 1);
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, library, NULL, NULL, NULL) == 1);
    CHECK(EVP_DigestSignUpdate(context, message, 2) == 1 && EVP_MD_CTX_copy_ex(copy, context));
    CHECK(EVP_DigestSignUpdate(copy, message + 2, 3) == 1);
    CHECK(EVP_DigestSignFinal(copy, signature, &length) == 1 && !memcmp(signature, expected, 64));
    length = 63;
    REFUSED(EVP_DigestSignFinal(context, signature, &length) == 1, "too small");
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
    CHECK(EVP_DigestSignUpdate(context, message, 2) == 1);

    /* What was gathered before a lost piece is never signed. */
    REFUSED(EVP_DigestSignUpdate(context, message, (size_t)1 << 30) == 1, "wrong length");
    length = 64;
    CHECK(EVP_DigestSignFinal(context, signature, &length) != 1);
    EVP_MD_CTX_free(context), EVP_MD_CTX_free(copy);
    EVP_PKEY_free(key), EVP_PKEY_free(half);
}

static int encode(EVP_PKEY *key, const char *structure, const char *cipher, BIO *out) {
    OSSL_ENCODER_CTX *context =
        OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "DER", structure, NULL);
    if (cipher) {
        (void)OSSL_ENCODER_CTX_set_cipher(context, cipher, NULL); /* as a careless caller would */
        CHECK(OSSL_ENCODER_CTX_set_passphrase(context, message, 5));
    }
    int ok = OSSL_ENCODER_to_bio(context, out);
    OSSL_ENCODER_CTX_free(context);
    return ok;
}

static int holds_secret(const void *bytes, size_t length) {
    return length && memmem(bytes, length, secret, sizeof secret);
}

static void encryption(void) {
    EVP_PKEY *key = private_key("FourQ");
    BIO *out = BIO_new(BIO_s_mem());
    char *der;
    REFUSED(encode(key, "PrivateKeyInfo", "no such cipher", out), "no cipher");
    REFUSED(encode(key, "EncryptedPrivateKeyInfo", NULL, out), "no cipher");
    CHECK(BIO_pending(out) == 0);
    CHECK(encode(key, "PrivateKeyInfo", "AES-256-CBC", out));
    long length = BIO_get_mem_data(out, &der);
    CHECK(length > 0 && !holds_secret(der, length));
    CHECK(encode(key, "PrivateKeyInfo", NULL, out));
    length = BIO_get_mem_data(out, &der);
    CHECK(holds_secret(der, length));
    BIO_free(out);
    EVP_PKEY_free(key);
}

static EVP_PKEY *shared_keys[2];

static void *work(void *unused) {
    for (int round = 0; round < 20; round++) {
        EVP_PKEY *fresh = generate("FourQ"), *read = NULL;
        unsigned char one[64], other[32], *der = NULL;
        derive(one, shared_keys[0], fresh);
        derive(other, fresh, shared_keys[0]);
        CHECK(!memcmp(one, other, 32));
        sign_and_verify(one, shared_keys[1]);
        int length = i2d_PUBKEY(shared_keys[round % 2], &der);
        CHECK(d2i_PUBKEY_ex(&read, &(const unsigned char *){der}, length, library, NULL));
        CHECK(EVP_PKEY_eq(read, shared_keys[round % 2]) == 1);
        OPENSSL_free(der);
        EVP_PKEY_free(fresh), EVP_PKEY_free(read);
    }
    return unused;
}

static void threads(void) {
    pthread_t workers[4];
    for (int i = 0; i < 2; i++) {
        shared_keys[i] = private_key(types[i]);
    }
    for (int i = 0; i < 4; i++) {
        CHECK(pthread_create(&workers[i], NULL, work, NULL) == 0);
    }
    for (int i = 0; i < 4; i++) {
        CHECK(pthread_join(workers[i], NULL) == 0);
    }
    EVP_PKEY_free(shared_keys[0]), EVP_PKEY_free(shared_keys[1]);
}

static pthread_t late_worker;
static pthread_barrier_t meeting;

static void *work_and_linger(void *unused) {
    EVP_PKEY *key = generate("FourQ");
    BIO *out = BIO_new(BIO_s_null());
    CHECK(encode(key, "PrivateKeyInfo", "AES-256-CBC", out));
    BIO_free(out);
    EVP_PKEY_free(key);
    OPENSSL_thread_stop_ex(library);
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    return unused;
}

/* A thread that has let go of the library context, and ends only after that is freed. */
static void late_thread(void) {
    CHECK(pthread_barrier_init(&meeting, NULL, 2) == 0);
    CHECK(pthread_create(&late_worker, NULL, work_and_linger, NULL) == 0);
    pthread_barrier_wait(&meeting);
}

/* An allocator that looks for the secret in every block that OpenSSL gives back. */
typedef union {
    size_t size;
    max_align_t alignment;
} header_t;

static void *allocate(size_t size, const char *file, int line) {
    header_t *header = calloc(1, sizeof *header + size);
    (void)file, (void)line;
    header->size = size;
    return header + 1;
}

static void release(void *block, const char *file, int line) {
    if (block) {
        header_t *header = (header_t *)block - 1;
        if (holds_secret(block, header->size)) {
            fprintf(stderr, "%s:%d freed the secret uncleansed\n", file, line);
            _Exit(1);
        }
        free(header);
    }
}

static void *resize(void *block, size_t size, const char *file, int line) {
    void *moved = allocate(size, file, line);
    if (block) {
        size_t old = ((header_t *)block - 1)->size;
        memcpy(moved, block, old < size ? old : size);
    }
    release(block, file, line);
    return moved;
}

static void cleansing(void) {
    unsigned char result[64];
    for (int i = 0; i < 2; i++) {
        EVP_PKEY *key = private_key(types[i]), *copy = EVP_PKEY_dup(key);
        BIO *out = BIO_new(BIO_s_null());
        i ? sign_and_verify(result, copy) : derive(result, copy, key);
        CHECK(encode(key, "PrivateKeyInfo", NULL, out));
        CHECK(encode(key, "PrivateKeyInfo", "AES-256-CBC", out));
        BIO_free(out);
        EVP_PKEY_free(key), EVP_PKEY_free(copy);
    }
}

static void secure_heap(void) {
    CHECK(CRYPTO_secure_malloc_init(1 << 15, 32));
    for (int i = 0; i < 2; i++) {
        EVP_PKEY *key = private_key(types[i]), *half = public_half(key);
        size_t one_key = CRYPTO_secure_used();
        EVP_PKEY *copy = EVP_PKEY_dup(key);
        CHECK(one_key >= 32 && CRYPTO_secure_used() == 2 * one_key);
        EVP_PKEY_free(key), EVP_PKEY_free(copy);
        CHECK(CRYPTO_secure_used() == 0);
        EVP_PKEY_free(half);
    }
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {
        {"verdicts", verdicts},       {"late_thread", late_thread}, {"decodings", decodings},
        {"raw_keys", raw_keys},       {"exchange", exchange},       {"signing", signing},
        {"encryption", encryption},   {"threads", threads},         {"cleansing", cleansing},
        {"secure_heap", secure_heap},
    };
    size_t chosen = 0;
    CHECK(count == 2);
    while (strcmp(scenarios[chosen].name, arguments[1]) != 0) {
        CHECK(++chosen < sizeof scenarios / sizeof *scenarios);
    }
    if (scenarios[chosen].run == cleansing) {
        CHECK(CRYPTO_set_mem_functions(allocate, resize, release));
    }
    /* Twice, in library contexts of its own, so that it is also unloaded and loaded again. */
    for (int load = 0; load < (scenarios[chosen].run == secure_heap ? 1 : 2); load++) {
        library = OSSL_LIB_CTX_new();
        OSSL_PROVIDER *builtin = OSSL_PROVIDER_load(library, "default");
        OSSL_PROVIDER *ours = OSSL_PROVIDER_load(library, "fourq");
        CHECK(builtin && ours && !ERR_peek_error());
        scenarios[chosen].run();
        ERR_clear_error();
        CHECK(OSSL_PROVIDER_unload(ours) && OSSL_PROVIDER_unload(builtin));
        OSSL_LIB_CTX_free(library);
        if (scenarios[chosen].run == late_thread) {
            pthread_barrier_wait(&meeting);
            CHECK(pthread_join(late_worker, NULL) == 0 && pthread_barrier_destroy(&meeting) == 0);
        }
    }
    return 0;
}
