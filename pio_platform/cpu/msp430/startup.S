/* Vectors and start-up for any MSP430 program: stops the watchdog, fills RAM, runs the
 * constructors and calls main.
 *
 * To handle the interrupt whose vector is at 0xFF80 + 2 N, define __vector_N. */

#ifdef __MSP430_HAS_FRAM__
#define WDTCTL 0x015C
#define FIRST_VECTOR 8 /* the words below are the JTAG and bootloader signatures */
        .global __fram /* for link.ld */
        .set    __fram, 1
#else
#define WDTCTL 0x0120
#define FIRST_VECTOR 48
#endif
#define WATCHDOG_STOP 0x5A80
#define RESET_VECTOR 63

        .global __vectors_start
        .set    __vectors_start, 0xFF80 + 2 * FIRST_VECTOR

        .macro  vector number
        .weak   __vector_\number
        .set    __vector_\number, halt
        .word   __vector_\number
        .endm

        .section .text._start, "ax", @progbits
        .global _start
        .type   _start, @function
_start:
        mov     #WATCHDOG_STOP, &WDTCTL
        mov     #__stack_top, sp
        mov     #__data_start, r12
        mov     #__data_load, r13
        jmp     2f
1:      mov     @r13+, r14
        mov     r14, 0(r12)
        incd    r12
2:      cmp     #__data_end, r12
        jlo     1b
        mov     #__bss_start, r12
        jmp     4f
3:      clr     0(r12)
        incd    r12
4:      cmp     #__bss_end, r12
        jlo     3b
        mov     #__init_array_start, r10
        jmp     6f
5:      mov     @r10+, r12
        call    r12
6:      cmp     #__init_array_end, r10
        jlo     5b

        call    #main
halt:   jmp     halt
        .size   _start, . - _start

        .section .vectors, "a", @progbits
        .altmacro
        .set    slot, FIRST_VECTOR
        .rept   RESET_VECTOR - FIRST_VECTOR
        vector  %slot
        .set    slot, slot + 1
        .endr
        .word   _start
