/* Products of 64-bit numbers, held in registers from start to end.
 *
 * MUL overwrites the carry flag, so a product costs five cycles: two to multiply, two to add, and
 * one either to set it aside (MOVW) or to catch the carry that ends a chain. ROW spends no more,
 * by catching carries in the high byte of a product, which has room for them. */

/* The 8-by-32-bit product m * (held to held + 3) is added to c3:c2:c1:c0, giving high:top:c2:c1:c0.
 * top is either c3 or low. low, high and the pair temp are free on entry. */
.macro ROW m, held, c0, c1, c2, c3, low, high, top, temp
    mul \m, \held + 3
    .if (\high) == (\low) + 1
    movw \low, r0
    .else
    mov \low, r0
    mov \high, r1
    .endif
    mul \m, \held + 2
    movw \temp, r0
    mul \m, \held
    add \c0, r0
    adc \c1, r1
    adc \c2, \temp
    adc \c3, \temp + 1
    adc \high, ZERO
    mul \m, \held + 1
    add \c1, r0
    adc \c2, r1
    .if (\top) == (\c3)
    adc \c3, \low
    .else
    adc \low, \c3
    .endif
    adc \high, ZERO
.endm

/* Adds (m to m + 3) * (held to held + 3) to c3:c2:c1:c0 with only two free pairs, by taking over
 * each register of m once its row is done. The upper half comes out, lowest first, in
 * free + 1, free, m + 1 and m. */
.macro ADD_PRODUCT32 m, held, c0, c1, c2, c3, free, temp
    ROW \m, \held, \c0, \c1, \c2, \c3, \free, \free+1, \c3, \temp
    ROW \m+1, \held, \c1, \c2, \c3, \free+1, \m, \free, \free+1, \temp
    ROW \m+2, \held, \c2, \c3, \free+1, \free, \m, \m+1, \free, \temp
    ROW \m+3, \held, \c3, \free+1, \free, \m+1, \m+2, \m, \m+1, \temp
.endm

/* Subtracts (from to from + 3) & mask from r27:r24, through r7:r6, and leaves the borrow. */
.macro SUBTRACT_MASKED from, mask
    movw 6, \from
    CHAIN and, and, 6, 2, \mask
    CHAIN sub, sbc, 24, 2, 6, 1
    movw 6, \from + 2
    CHAIN and, and, 6, 2, \mask
    CHAIN sbc, sbc, 26, 2, 6, 1
.endm

/* PRODUCT = W_LOW * W_HIGH. Frees r3 to r11, r14, r15 and X.
 *
 * Karatsuba's method. With y = 2^32, W_HIGH = u0 + u1 y and W_LOW = v0 + v1 y, the product is
 * (1 + y)(u0 v0 + u1 v1 y) + (u0 - u1)(v1 - v0) y. The differences are multiplied as they come,
 * modulo y, and each borrow is made up for by subtracting the other difference. */
#define PRODUCT_LOW 20, 21, 22, 23, 30, 31, 18, 19
#define PRODUCT_HIGH 24, 25, 13, 12, 29, 28, 17, 16

.macro MUL64
    /* r27:r20 = u0 v0. The first row has nothing to add to. */
    mul 12, 4
    movw 20, r0
    mul 12, 6
    movw 22, r0
    mul 12, 7
    movw 28, r0
    mul 12, 5
    add 21, r0
    adc 22, r1
    adc 23, 28
    adc 29, ZERO
    ROW 13, 4, 21, 22, 23, 29, 24, 25, 24, 30
    ROW 14, 4, 22, 23, 24, 25, 28, 29, 25, 30
    ROW 15, 4, 23, 24, 25, 29, 26, 27, 26, 30

    /* r15:r12 = u0 - u1, with its sign in r3. */
    CHAIN sub, sbc, 12, 4, 16, 1
    sbc 3, 3

    /* u0 v0 + u1 v1 y: its three words are r23:r20, r27:r24 and r16:r17:r28:r29. */
    ADD_PRODUCT32 16, 8, 24, 25, 26, 27, 28, 30

    /* r11:r8 = v1 - v0, with its sign in r4. */
    CHAIN sub, sbc, 8, 4, 4, 1
    sbc 4, 4

    /* Times 1 + y. From here r5, and then r3, is what the top word owes: from -2 to 2. */
    movw 30, 24
    movw 18, 26
    CHAIN8 add, adc, 30, 31, 18, 19, 24, 25, 26, 27, 20, 21, 22, 23, 29, 28, 17, 16
    sbc 5, 5

    SUBTRACT_MASKED 12, 4
    adc 5, ZERO
    SUBTRACT_MASKED 8, 3
    and 3, 4
    adc 3, 5

    ADD_PRODUCT32 12, 8, 30, 31, 18, 19, 4, 6
    add 24, 5
    adc 25, 4
    adc 13, 26
    adc 12, 27
    sbc 3, ZERO

    /* Now the debt is from -2 to 1, so one shift extends its sign. */
    mov 4, 3
    asr 4
    sub 29, 3
    sbc 28, 4
    sbc 17, 4
    sbc 16, 4
.endm

/* The sum of a_i a_j 256^(i + j - 1) over i < j, for the four bytes from a, into three pairs. */
.macro CROSS_PRODUCTS32 a, low, middle, high
    mul \a, \a + 1
    movw \low, r0
    mul \a, \a + 3
    movw \middle, r0
    mul \a + 2, \a + 3
    movw \high, r0
    mul \a + 1, \a + 3
    movw 30, r0
    mul \a, \a + 2
    add \low + 1, r0
    adc \middle, r1
    adc \middle + 1, 30
    adc \high, 31
    adc \high + 1, ZERO
    mul \a + 1, \a + 2
    add \middle, r0
    adc \middle + 1, r1
    adc \high, ZERO
    adc \high + 1, ZERO
.endm

.macro SQUARE_BYTE to, a
    mul \a, \a
    movw \to, r0
.endm

/* SQUARE = W_LOW^2: twice the cross products, plus the squares of the bytes. Frees r4 to r11 and
 * r27 to r31. */
#define SQUARE_LOW 26, 20, 21, 22, 23, 24, 25, 3
#define SQUARE_HIGH 12, 13, 14, 15, 17, 18, 19, 16

.macro SQR64
    CROSS_PRODUCTS32 4, 20, 22, 24
    clr 3
    ROW 4, 8, 23, 24, 25, 3, 26, 27, 3, 30
    ROW 5, 8, 24, 25, 3, 27, 12, 13, 12, 30
    ROW 6, 8, 25, 3, 12, 13, 26, 27, 13, 30
    ROW 7, 8, 3, 12, 13, 27, 14, 15, 14, 30
    CROSS_PRODUCTS32 8, 26, 16, 18
    add 13, 26
    adc 14, 27
    adc 15, 16
    CHAIN adc, adc, 17, 3, ZERO

    mov 16, 11
    SQUARE_BYTE 26, 4
    SQUARE_BYTE 4, 5
    SQUARE_BYTE 28, 6
    SQUARE_BYTE 6, 7
    SQUARE_BYTE 30, 8
    SQUARE_BYTE 8, 9
    SQUARE_BYTE 10, 10
    mul 16, 16
    clr 16

    DOUBLE 20, 21, 22, 23, 24, 25, 3, SQUARE_HIGH
    CHAIN8 add, adc, 20, 21, 22, 23, 24, 25, 3, 12, 27, 4, 5, 28, 29, 6, 7, 30
    adc 13, 31
    CHAIN adc, adc, 14, 2, 8, 1
    CHAIN adc, adc, 17, 2, 10, 1
    adc 19, r0
    adc 16, r1
.endm

/* The rest serves the upper level of Karatsuba's method, where x = 2^64 and x^2 = 2 modulo p. */

/* Makes a difference of eight bytes from base absolute, by the borrow; mask gets its sign. */
.macro ABSOLUTE64 base, mask
    sbc \mask, \mask
    CHAIN eor, eor, \base, 8, \mask
    CHAIN sub, sbc, \base, 8, \mask
.endm

/* Replaces H = H0 + H1 x, in the two lists, by (1 + x)(L + H x) modulo p, where L = L0 + L1 x is
 * popped, L1 first. With U = L1 + H0 and V = L0 + 2 H1 that is (V + 2 U) + (V + U) x. Each of the
 * two sums gets a ninth byte. */
.macro JOIN_HALVES l0, l1, l2, l3, l4, l5, l6, l7, l8, h0, h1, h2, h3, h4, h5, h6, h7, h8
    clr \l8
    clr \h8
    POP_CHAIN add, adc, \l0, \l1, \l2, \l3, \l4, \l5, \l6, \l7
    rol \l8
    DOUBLE \h0, \h1, \h2, \h3, \h4, \h5, \h6, \h7, \h8
    POP_CHAIN add, adc, \h0, \h1, \h2, \h3, \h4, \h5, \h6, \h7
    adc \h8, ZERO
    CHAIN8 add, adc, \h0, \h1, \h2, \h3, \h4, \h5, \h6, \h7, \l0, \l1, \l2, \l3, \l4, \l5, \l6, \l7
    adc \h8, \l8
    CHAIN8 add, adc, \l0, \l1, \l2, \l3, \l4, \l5, \l6, \l7, \h0, \h1, \h2, \h3, \h4, \h5, \h6, \h7
    adc \l8, \h8
.endm

/* Adds the lower sum's ninth byte, in r1, to the upper one. */
.macro CARRY_NINTH_BYTE
    add 12, r1
    CHAIN adc, adc, 13, 8, ZERO
.endm
