/* Theta, rho, pi and chi of Keccak-f[1600] on the AVR, in place.
 *
 * Registers: r25:r24 holds the state throughout, and W_LOW one lane. Theta keeps its five column
 * parities on the stack, below r23:r22. */
#include "config.h"

#ifdef FOURQ_ASM_AVR
#include "backend/avr/common.inc"

#define PARITIES 22
#define COUNT 20
#define SPARE_LANE 12

.macro POINT_AT pair, base, offset
    movw \pair, \base
    ADVANCE \pair, \offset
.endm

.macro ROTATE_LEFT
    DOUBLE W_LOW
    adc W, ZERO
.endm

.macro ROTATE_RIGHT
    bst W, 0
    .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ror W + \i
    .endr
    bld W + 7, 7
.endm

/* Moves lane "from" to lane "to". Whole bytes of the rotation come from the order of loading. */
.macro MOVE_LANE to, from, bits
    .set .Lbytes, (\bits + 3) / 8
    .set .Lrest, \bits - 8 * .Lbytes
    POINT_AT XL, ARG1, (8 * \from)
    POINT_AT ZL, ARG1, (8 * \to)
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld W + (\i + .Lbytes) % 8, X+
    .endr
    .if .Lrest >= 0
    rcall .Lleft_end - .Lrest * (.Lleft_end - .Lleft) / 4
    .else
    rcall .Lright_end + .Lrest * (.Lright_end - .Lright) / 3
    .endif
.endm

.macro CHI place, a, b, c
    mov r0, \b
    com r0
    and r0, \c
    eor r0, \a
    std Y + 8 * \place, r0
.endm

/* Rotates W_LOW by as many bits as the point of entry leaves, and stores it at Z. */
FUNCTION mukummer_avr_rotate
.Lright:
    .rept 3
    ROTATE_RIGHT
    .endr
.Lright_end:
    rjmp .Lleft_end
.Lleft:
    .rept 4
    ROTATE_LEFT
    .endr
.Lleft_end:
    STORE Z, W, 8
    ret
END mukummer_avr_rotate

/* This shares the section above, so that RCALL reaches. */
    .global mukummer_keccak_round
    .type mukummer_keccak_round, @function
mukummer_keccak_round:
    ENTER

    /* Theta. The parities of columns 4 down to 0 are pushed. */
    POINT_AT XL, ARG1, 32
    ldi COUNT, 5
1:  LOAD W, 8, X
    .rept 4
    adiw XL, 32
    LOAD_CHAIN eor, eor, W, 8, X
    .endr
    PUSH_RUN W, 8
    ADVANCE XL, -176
    dec COUNT
    REPEAT_UNLESS_ZERO 1b
    GET_SP PARITIES
    .irp x, 0, 1, 2, 3, 4
    POINT_AT XL, ARG1, (8 * \x)
    POINT_AT YL, PARITIES, (1 + 8 * ((\x + 1) % 5))
    POINT_AT ZL, PARITIES, (1 + 8 * ((\x + 4) % 5))
    rcall .Lcolumn
    .endr
    MOVE_SP XL, 40

    /* Rho and pi, backwards round the cycle of lanes (x, y) that starts and ends at (1, 0). */
    POINT_AT XL, ARG1, 8
    LOAD SPARE_LANE, 8, X
    .set .Lx, 1
    .set .Ly, 0
    .set .Lt, 23
    .rept 23
    .set .Lfrom_x, (.Lx + 3 * .Ly) % 5
    MOVE_LANE (.Lx + 5 * .Ly), (.Lfrom_x + 5 * .Lx), ((.Lt + 1) * (.Lt + 2) / 2 % 64)
    .set .Ly, .Lx
    .set .Lx, .Lfrom_x
    .set .Lt, .Lt - 1
    .endr
    COPY W, SPARE_LANE, 8
    ROTATE_LEFT
    POINT_AT ZL, ARG1, 80
    rcall .Lleft_end

    /* Chi, on one byte of each lane of a row at a time. */
    movw YL, ARG1
    ldi COUNT, 5
1:  ldi COUNT + 1, 8
2:  .irp x, 0, 1, 2, 3, 4
    ldd W + \x, Y + 8 * \x
    .endr
    .irp x, 0, 1, 2, 3, 4
    CHI \x, (W + \x), (W + (\x + 1) % 5), (W + (\x + 2) % 5)
    .endr
    adiw YL, 1
    dec COUNT + 1
    brne 2b
    adiw YL, 32
    dec COUNT
    brne 1b
    LEAVE

/* Adds to the column at X the parity at Z, and the one at Y rotated. */
.Lcolumn:
    LOAD W, 8, Y
    ROTATE_LEFT
    LOAD_CHAIN eor, eor, W, 8, Z
    ldi COUNT, 5
1:  .irp register, W_LOW
    ld r0, X
    eor r0, \register
    st X+, r0
    .endr
    adiw XL, 32
    dec COUNT
    brne 1b
    ret
END mukummer_keccak_round

#endif

#if defined(__linux__) && defined(__ELF__)
    .section .note.GNU-stack, "", %progbits
#endif
