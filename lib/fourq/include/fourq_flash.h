/* Prepared keys that stay in flash, on every CPU alike:
 *
 *     static const fourq_prepared_key_t vendor FOURQ_FLASH = ...;    from tools/prepare_key.py
 *     fourq_verify_prepared_flash(signature, FOURQ_FLASH_ADDRESS(vendor), message, length);
 *
 * Only an AVR needs this, since its flash is an address space of its own. Where that exceeds 64 KB
 * an address has 32 bits, so it does not matter where the linker puts a constant. Elsewhere a flash
 * address is a plain pointer, and the functions of fourq.h read flash too. */
#ifndef FOURQ_PUBLIC_FLASH_H
#define FOURQ_PUBLIC_FLASH_H

#include "fourq.h"

#if defined(__AVR__)
#include <avr/pgmspace.h>
#ifdef __clang__ /* which ignores PROGMEM */
#define FOURQ_FLASH __attribute__((section(".progmem.data")))
#else
#define FOURQ_FLASH PROGMEM
#endif
#if defined(__AVR_HAVE_ELPM__)
typedef uint32_t fourq_flash_t;
#ifdef __clang__ /* avr-libc's macros have operands of 32 bits, which clang's assembly lacks */
#define FOURQ_FLASH_ADDRESS(object)                                                                \
    __extension__({                                                                                \
        uint16_t low_;                                                                             \
        uint8_t high_;                                                                             \
        __asm__("ldi %A0, lo8(%2)\n\tldi %B0, hi8(%2)\n\tldi %1, hh8(%2)"                          \
                : "=d"(low_), "=d"(high_)                                                          \
                : "i"(&(object)));                                                                 \
        (uint32_t)high_ << 16 | low_;                                                              \
    })
#else
#define FOURQ_FLASH_ADDRESS(object) (__extension__ pgm_get_far_address(object))
#endif
#else
typedef uint16_t fourq_flash_t;
#define FOURQ_FLASH_ADDRESS(object) ((uint16_t)&(object))
#endif
#else
#define FOURQ_FLASH
typedef const uint8_t *fourq_flash_t;
#define FOURQ_FLASH_ADDRESS(object) ((const uint8_t *)&(object))
#endif

#ifdef __cplusplus
extern "C" {
#endif

FOURQ_MUST_CHECK int fourq_verify_prepared_flash(const uint8_t signature[64], fourq_flash_t key,
                                                 const uint8_t *message, size_t length);
FOURQ_MUST_CHECK int fourq_verify_final_prepared_flash(fourq_verifier_t *state,
                                                       const uint8_t signature[64],
                                                       fourq_flash_t key);

#ifdef __cplusplus
}
#endif

#endif
