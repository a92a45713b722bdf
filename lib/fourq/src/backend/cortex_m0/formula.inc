/* Formulas as straight-line code on one accumulator, the element in L.
 *
 * A result stays in registers for the sums and differences that follow it. Every element is from
 * 0 to p. An operand is a place: either an offset from SP, or AT(slot) plus an offset from the
 * pointer that lies at SP + slot. A product overwrites every register, so nothing else is kept but
 * r7, and the assembler follows the place that it points to. */
#include "field.inc"

#define AT(slot) (256 * (slot))
#define RE 0
#define IM 16

/* Every formula's frame starts with an element of Fp, which the products and squares below use. */
#define SHARED 0
#define SHARED_BYTES 16

/* Must follow a label, and any other code that changes r7. */
.macro forget
    .set .Lr7, -256
.endm

.macro address register, place
    .if (\place) < 256
    add \register, sp, #(\place)
    .else
    ldr \register, [sp, #(\place) >> 8]
    .if (\place) & 255
    adds \register, #(\place) & 255
    .endif
    .endif
.endm

.macro seek place
    .if ((\place) ^ .Lr7) >> 8
    address r7, \place
    .elseif (\place) > .Lr7
    adds r7, #(\place) - .Lr7
    .elseif (\place) < .Lr7
    subs r7, #.Lr7 - (\place)
    .endif
    .set .Lr7, (\place) + 16
.endm

.macro load place
    seek \place
    ldm r7!, {L0, L1, L2, L3}
.endm

.macro store place
    seek \place
    stm r7!, {L0, L1, L2, L3}
.endm

.macro combine operation, place
    seek \place
#if FOURQ_SMALL
    bl fourq_m0_\operation
#else
    ldm r7, {M0, M1, M2, M3}
    \operation\()_elements
#endif
    forget
.endm

.macro plus place
    combine add, \place
.endm

.macro minus place
    combine sub, \place
.endm

.macro times place
    seek \place
    bl fourq_m0_multiply
    forget
.endm

/* L = (a.re + a.im) * place. */
.macro sum_times a, place
    address r6, \a
    seek \place
    bl fourq_m0_multiply_sum
    forget
.endm

.macro difference a
    load (\a + RE)
    minus (\a + IM)
.endm

/* A product in Fp2 takes three steps. With k = (a.re + a.im) b.im, the imaginary part is
 * (b.re - b.im) a.im + k, and the real part (b.re + b.im) a.re - k. Taken in that order, each may
 * replace the same part of a. */
.macro product_start a, b
    sum_times \a, (\b + IM)
    store SHARED
.endm

.macro product_im a, b
    difference \b
    times (\a + IM)
    plus SHARED
.endm

.macro product_re a, b
    sum_times \b, (\a + RE)
    minus SHARED
.endm

/* r = a b, where r is not b. */
.macro product r, a, b
    product_start \a, \b
    product_im \a, \b
    store (\r + IM)
    product_re \a, \b
    store (\r + RE)
.endm

/* The parts of a square: (re + im)(re - im), with re already in L, and 2 re im. */
.macro square_re a
    minus (\a + IM)
    store SHARED
    sum_times \a, SHARED
.endm

.macro square_im a
    load (\a + RE)
    times (\a + IM)
    double_element
.endm

/* Saves the caller's registers and the first three arguments, above that many bytes of frame. */
#define ARGUMENT(bytes, i) ((bytes) + 16 + 4 * (i))
.macro enter bytes
    push {r0-r2, r4-r7, lr}
    push_high
    sub sp, #\bytes
    forget
.endm

.macro leave bytes
    add sp, #\bytes
    pop_high
    pop {r0-r2, r4-r7, pc}
.endm
