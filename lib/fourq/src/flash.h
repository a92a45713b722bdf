/* Reading constants that stay in flash. fourq_flash.h declares them and takes their addresses. */
#ifndef FOURQ_FLASH_H
#define FOURQ_FLASH_H

#include "word.h"

#ifndef __ASSEMBLER__
#include "../include/fourq_flash.h"

#ifndef __AVR__
#define FOURQ_FLASH_IS_MAPPED 1
#define FOURQ_FLASH_BYTE(address) (*(address))
#else
#define FOURQ_FLASH_IS_MAPPED 0
#ifndef __AVR_HAVE_ELPM__
#define FOURQ_FLASH_BYTE(address) pgm_read_byte(address)
#elif defined(__clang__) /* avr-libc's macro has an operand of 32 bits, which clang lacks */
FOURQ_INLINE uint8_t fourq_far_byte(fourq_flash_t address) {
    uint8_t byte;
    __asm__("out 0x3B, %1\n\telpm %0, Z"
            : "=r"(byte)
            : "r"((uint8_t)(address >> 16)), "z"((uint16_t)address));
    return byte;
}
#define FOURQ_FLASH_BYTE(address) fourq_far_byte(address)
#else
#define FOURQ_FLASH_BYTE(address) pgm_read_byte_far(address)
#endif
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
