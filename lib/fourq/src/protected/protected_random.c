/* The way to the user's random source. */
#include "protected.h"

int fourq_protected_random(fourq_protection_t *context, unsigned countermeasure, void *buffer,
                           size_t bytes) {
    if (context->random(context->source, buffer, bytes) != 0) {
        return FOURQ_BAD_RANDOM;
    }
    if (fourq_is_switched_off(context, countermeasure)) {
        fourq_clear_bytes(buffer, bytes);
    }
    return FOURQ_OK;
}
