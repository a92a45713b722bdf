/* bench_call (src/port.h) and the handler of injected interrupts. */

#define GIE 8
#define PATTERN 0xA5C0 /* plus the register's number */

        .section .bss..bench.port, "aw", @nobits
        .p2align 1
caller_sp:
        .skip   2
operation_sp:
        .skip   2

        .macro  expect value, register, number
        cmp     \value, \register
        jeq     1f
        bis     #1 << \number, r12
1:
        .endm

/* R12: the operation. R13: the top of its stack. It runs with interrupts enabled, as in an
 * application, and leaving them disabled counts as changing the status register, R2. */
        .section .text.bench_call, "ax", @progbits
        .global bench_call, bench_call_return
        .type   bench_call, @function
bench_call:
        .irp    n, 4, 5, 6, 7, 8, 9, 10
        push    r\n
        mov     #PATTERN + \n, r\n
        .endr
        push    sr
        mov     sp, &caller_sp
        tst     r13
        jz      1f
        mov     r13, sp
1:      mov     sp, &operation_sp
        nop
        eint
        nop
        call    r12
bench_call_return:
        mov     sp, r14
        mov     &caller_sp, sp
        mov     sr, r15
        and     #GIE, r15
        clr     r12
        clr     r13
        expect  &operation_sp, r14, 1
        expect  #GIE, r15, 2
        pop     sr
        nop
        .irp    n, 10, 9, 8, 7, 6, 5, 4
        expect  #PATTERN+\n, r\n, \n
        pop     r\n
        .endr
        ret
        .size   bench_call, . - bench_call

#ifdef BENCH_INTERRUPTS
/* The vector at 0xFFF4, which the simulator takes. */
        .section .text.__vector_58, "ax", @progbits
        .global __vector_58
        .type   __vector_58, @function
__vector_58:
        .irp    n, 11, 12, 13, 14, 15
        push    r\n
        .endr
        call    #bench_service_interrupt
        .irp    n, 15, 14, 13, 12, 11
        pop     r\n
        .endr
        reti
        .size   __vector_58, . - __vector_58
#endif
