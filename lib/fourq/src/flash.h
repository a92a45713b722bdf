/* Constants that stay in flash.
 *
 * On an AVR flash is an address space of its own. Where it exceeds 64 KB every address has 32 bits
 * and every read is an ELPM, so it does not matter where the linker puts a table. Elsewhere a flash
 * address is a plain pointer. */
#ifndef FOURQ_FLASH_H
#define FOURQ_FLASH_H

#include "word.h"

#ifndef __ASSEMBLER__
#if defined(__AVR__)
#include <avr/pgmspace.h>
#define FOURQ_FLASH_IS_MAPPED 0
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
FOURQ_INLINE uint8_t fourq_far_byte(fourq_flash_t address) {
    uint8_t byte;
    __asm__("out 0x3B, %1\n\telpm %0, Z"
            : "=r"(byte)
            : "r"((uint8_t)(address >> 16)), "z"((uint16_t)address));
    return byte;
}
#define FOURQ_FLASH_BYTE(address) fourq_far_byte(address)
#else
#define FOURQ_FLASH_ADDRESS(object) (__extension__ pgm_get_far_address(object))
#define FOURQ_FLASH_BYTE(address) pgm_read_byte_far(address)
#endif
#else
typedef uint16_t fourq_flash_t;
#define FOURQ_FLASH_ADDRESS(object) ((uint16_t)&(object))
#define FOURQ_FLASH_BYTE(address) pgm_read_byte(address)
#endif
#else
#define FOURQ_FLASH_IS_MAPPED 1
#define FOURQ_FLASH
typedef const uint8_t *fourq_flash_t;
#define FOURQ_FLASH_ADDRESS(object) ((const uint8_t *)&(object))
#define FOURQ_FLASH_BYTE(address) (*(address))
#endif

/* Both are word-aligned; the size is a positive multiple of 8 bytes. */
void fourq_flash_read(void *to, fourq_flash_t from, size_t bytes);

/* A constant as ordinary memory: in place if flash is mapped, else copied to the buffer. */
FOURQ_INLINE const void *fourq_flash_view(void *buffer, fourq_flash_t from, size_t bytes) {
#if FOURQ_FLASH_IS_MAPPED
    (void)buffer;
    (void)bytes;
    return from;
#else
    fourq_flash_read(buffer, from, bytes);
    return buffer;
#endif
}

/* The initialiser of the limbs of a 64-bit constant. */
#if FOURQ_WORD_BITS == 16
#define FOURQ_U64(x)                                                                               \
    (uint16_t)(x##ull), (uint16_t)(x##ull >> 16), (uint16_t)(x##ull >> 32), (uint16_t)(x##ull >> 48)
#elif FOURQ_WORD_BITS == 32
#define FOURQ_U64(x) (uint32_t)(x##ull), (uint32_t)(x##ull >> 32)
#else
#define FOURQ_U64(x) x##ull
#endif
#endif

#endif
