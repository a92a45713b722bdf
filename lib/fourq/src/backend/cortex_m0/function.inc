/* How the files of this back end open and close a function.
 *
 * Functions named fourq_m0_* follow a private convention: they save nothing, so r0 to r12 and lr
 * are all theirs, and the C function that calls them saves r4 to r11 once. */

    .syntax unified
    .thumb

/* Goes on in the section of the function before, within reach of B. */
.macro next_function name
    .global \name
    .type \name, %function
\name:
.endm

.macro function name
    .section .text.\name, "ax", %progbits
    .balign 2
next_function \name
.endm

.macro end_function name
    .size \name, . - \name
.endm

/* PUSH and POP reach r8 to r11 only through r4 to r7, which these two overwrite. */
.macro push_high
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {r4-r7}
.endm

.macro pop_high
    pop {r4-r7}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
.endm
