/* bench_call (src/port.h) for AVR, and the handler of injected interrupts.
 *
 * In the result, bit 1 is r1, which must come back as zero, and bit 0 stands for SP. The
 * operation runs with interrupts enabled, as it would in an application. */
#include <avr/io.h>

#define SAVED 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
#define SAVED_BACKWARDS 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
#define PATTERN(n) (0x43 + 5 * (n))

/* Both orders of writing SP's halves are safe, because interrupts are off. */
.macro set_sp low, high
    out _SFR_IO_ADDR(SPL), \low
    out _SFR_IO_ADDR(SPH), \high
.endm

/* After a comparison, sets bit n of r25:r22 unless it found equality. */
.macro flag_unless_equal n
    breq 1f
    ori 22 + \n / 8, 1 << (\n % 8)
1:
.endm

    .section .bss..bench.call, "aw", @nobits
caller_sp:
    .skip 2
operation_sp:
    .skip 2

    .section .text.bench_call, "ax", @progbits
    .global bench_call, bench_call_return
    .type bench_call, @function
bench_call: /* r25:r24 = operation, r23:r22 = stack_top */
    .irp n, SAVED
    push \n
    .endr
    in r0, _SFR_IO_ADDR(SREG)
    push r0
    cli
    movw r30, r24
    in r26, _SFR_IO_ADDR(SPL)
    in r27, _SFR_IO_ADDR(SPH)
    sts caller_sp, r26
    sts caller_sp + 1, r27
    subi r22, 1 /* SP points at the next free byte */
    sbci r23, 0
    brcs 1f
    movw r26, r22
1:  sts operation_sp, r26
    sts operation_sp + 1, r27
    set_sp r26, r27
    sei
    .irp n, SAVED
    ldi r18, PATTERN(\n)
    mov \n, r18
    .endr
#ifdef __AVR_HAVE_EIJMP_EICALL__
    eicall
#else
    icall
#endif
bench_call_return:
    cli
    clr r22
    clr r23
    movw r24, r22
    in r26, _SFR_IO_ADDR(SPL)
    in r27, _SFR_IO_ADDR(SPH)
    lds r18, operation_sp
    lds r19, operation_sp + 1
    cp r26, r18
    cpc r27, r19
    flag_unless_equal 0
    tst r1
    flag_unless_equal 1
    .irp n, SAVED
    ldi r18, PATTERN(\n)
    cp \n, r18
    flag_unless_equal \n
    .endr
    clr r1
    lds r26, caller_sp
    lds r27, caller_sp + 1
    set_sp r26, r27
    pop r0
    out _SFR_IO_ADDR(SREG), r0
    .irp n, SAVED_BACKWARDS
    pop \n
    .endr
    ret
    .size bench_call, . - bench_call

/* The runner jumps here as a vector would. It saves what GCC's own handlers save. Sharing
 * bench_call's section keeps it in the image. */
    .global bench_interrupt_entry
    .type bench_interrupt_entry, @function
bench_interrupt_entry:
    push r0
    in r0, _SFR_IO_ADDR(SREG)
    push r0
#ifdef __AVR_HAVE_ELPM__
    in r0, _SFR_IO_ADDR(RAMPZ)
    push r0
#endif
    .irp n, 1, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 30, 31
    push \n
    .endr
    clr r1
#ifdef __AVR_HAVE_JMP_CALL__
    call bench_service_interrupt
#else
    rcall bench_service_interrupt
#endif
    .irp n, 31, 30, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 1
    pop \n
    .endr
#ifdef __AVR_HAVE_ELPM__
    pop r0
    out _SFR_IO_ADDR(RAMPZ), r0
#endif
    pop r0
    out _SFR_IO_ADDR(SREG), r0
    pop r0
    reti
    .size bench_interrupt_entry, . - bench_interrupt_entry
