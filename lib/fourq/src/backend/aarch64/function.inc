/* How the files of this back end open and close a function.
 *
 * No function calls another, names an address, or touches x18, x29, x30 or v8 to v15. */

.macro function name
    .section .text.\name, "ax", %progbits
    .balign 16
    .global \name
    .hidden \name
    .type \name, %function
\name:
    .cfi_startproc
    hint #34                                /* BTI C, which older cores skip */
.endm

.macro end_function name
    ret
    .cfi_endproc
    .size \name, . - \name
.endm

/* For the functions that use x19 to x22. */
.macro save_registers
    stp x19, x20, [sp, #-32]!
    .cfi_def_cfa_offset 32
    stp x21, x22, [sp, #16]
    .irp n, 19, 20, 21, 22
    .cfi_offset \n, 8 * (\n - 23)
    .endr
.endm

.macro restore_registers
    ldp x21, x22, [sp, #16]
    ldp x19, x20, [sp], #32
    .cfi_def_cfa_offset 0
    .irp n, 19, 20, 21, 22
    .cfi_restore \n
    .endr
.endm
