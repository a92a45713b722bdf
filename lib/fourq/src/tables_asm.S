/* The tables of tables.h on AVR, where C allows no object of 32 KB or more, and on the MSP430, where
 * clang crashes on one of 64 KB before the linker can say that it does not fit.
 *
 * On AVR they go among the code and not with the PROGMEM data, which they could push past the 64 KB
 * that other people's pgm_read_byte reaches. The library reads them wherever they land. */
#include "config.h"

#if defined(__AVR__) || defined(__MSP430__)
#define POINT(...) .quad __VA_ARGS__

.macro table name
#ifdef __AVR__
    .section .text.\name, "ax", @progbits
#else
    .section .rodata.\name, "a", @progbits
#endif
    .balign 2
    .global \name
    .type \name, @object
\name:
.endm

    table fourq_comb_table
#include "generated/comb.h"
    .size fourq_comb_table, . - fourq_comb_table

    table fourq_window_table
#include "generated/window.h"
    .size fourq_window_table, . - fourq_window_table
#endif
