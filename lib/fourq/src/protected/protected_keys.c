/* Protected multiples of the generator: public keys, and the first blinding point. The comb is of
 * no use here, since its table cannot be blinded. */
#include "protected.h"

FOURQ_NOINLINE int fourq_protected_fixed_base(uint8_t *result, size_t bytes, const uint8_t k[32],
                                              fourq_protection_t *context) {
    fourq_protected_state_t state;
    fourq_copy_bytes(&state.k, k, 32);
    fourq_protected_generator(&state.q);
    int status = fourq_protected_multiply(&state, context);
    if (status != FOURQ_OK) {
        fourq_clear_bytes(result, bytes);
    } else {
        fourq_point_to_bytes(result, bytes, &state.q);
    }
    return status;
}

int fourq_ecdh_keygen_32_protected(uint8_t public_key[32], const uint8_t secret[32],
                                   fourq_protection_t *context) {
    return fourq_wiped(fourq_protected_fixed_base(public_key, 32, secret, context),
                       FOURQ_PROTECTED_BYTES);
}

int fourq_ecdh_keygen_64_protected(uint8_t public_key[64], const uint8_t secret[32],
                                   fourq_protection_t *context) {
    return fourq_wiped(fourq_protected_fixed_base(public_key, 64, secret, context),
                       FOURQ_PROTECTED_BYTES);
}

/* The blinding point is a random multiple of G, computed with G as its own blinding point. One with
 * x = 0 would blind nothing, and means that the source gave zeroes. */
static FOURQ_NOINLINE int initialise(fourq_protection_t *context, fourq_random_t *random,
                                     void *source) {
    fourq_scalar_t k;
    uint8_t *point = context->blinding_point, any = 0;
    context->random = random;
    context->source = source;
    context->switched_off = 0;
    fourq_flash_read(&k, FOURQ_FLASH_ADDRESS(fourq_protected_g), 32);
    fourq_copy_bytes(point, &k, 32);
    fourq_flash_read(&k, FOURQ_FLASH_ADDRESS(fourq_protected_g) + 32, 32);
    fourq_copy_bytes(point + 32, &k, 32);
    if (random && random(source, k.byte, sizeof k) == 0 &&
        fourq_protected_fixed_base(point, 64, k.byte, context) == FOURQ_OK) {
        for (unsigned i = 0; i < 32; i++) {
            any |= point[i];
        }
    }
    if (!any) {
        fourq_clear_bytes(context, sizeof *context);
        return FOURQ_BAD_RANDOM;
    }
    return FOURQ_OK;
}

int fourq_protection_init(fourq_protection_t *context, fourq_random_t *random, void *source) {
    return fourq_wiped(initialise(context, random, source),
                       sizeof(fourq_scalar_t) + FOURQ_PROTECTED_BYTES);
}
