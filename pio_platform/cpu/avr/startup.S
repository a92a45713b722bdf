/* Vectors and start-up for any ATmega or XMEGA. A handler is __vector_N, as ISR() names it. */
#include <avr/io.h>

#ifdef __AVR_HAVE_JMP_CALL__
#define JUMP jmp
#define CALL call
#define VECTOR_BYTES 4
#else
#define JUMP rjmp
#define CALL rcall
#define VECTOR_BYTES 2
#endif

.altmacro
.macro vector number
    .weak __vector_\number
    .set __vector_\number, __halt
    JUMP __vector_\number
.endm

    .section .vectors, "ax", @progbits
    .global __vectors
    .type __vectors, @function
__vectors:
    JUMP __start
    .set .Lnumber, 1
    .rept _VECTORS_SIZE / VECTOR_BYTES - 1
    vector %.Lnumber
    .set .Lnumber, .Lnumber + 1
    .endr
    .size __vectors, . - __vectors

/* The sections .init0 to .init9 run in order, and a program may add its own. */
    .section .init0, "ax", @progbits
__start:
    clr r1
    out _SFR_IO_ADDR(SREG), r1
    ldi r28, lo8(__stack_top - 1)
    ldi r29, hi8(__stack_top - 1)
    out _SFR_IO_ADDR(SPL), r28
    out _SFR_IO_ADDR(SPH), r29
#ifdef __AVR_HAVE_EIJMP_EICALL__
    out _SFR_IO_ADDR(EIND), r1
#endif

/* GCC refers to these names from every file that has variables or constructors. */
    .section .init4, "ax", @progbits
    .global __do_copy_data, __do_clear_bss
__do_copy_data:
    ldi r26, lo8(__data_start)
    ldi r27, hi8(__data_start)
    ldi r30, lo8(__data_load_start)
    ldi r31, hi8(__data_load_start)
#ifdef __AVR_HAVE_ELPMX__
    ldi r16, hh8(__data_load_start)
    out _SFR_IO_ADDR(RAMPZ), r16
#endif
    ldi r17, hi8(__data_end)
    rjmp 2f
#ifdef __AVR_HAVE_ELPMX__
1:  elpm r0, Z+
#else
1:  lpm r0, Z+
#endif
    st X+, r0
2:  cpi r26, lo8(__data_end)
    cpc r27, r17
    brne 1b
#ifdef __AVR_HAVE_ELPMX__
    out _SFR_IO_ADDR(RAMPZ), r1
#endif

__do_clear_bss:
    ldi r26, lo8(__bss_start)
    ldi r27, hi8(__bss_start)
    ldi r17, hi8(__bss_end)
    rjmp 2f
1:  st X+, r1
2:  cpi r26, lo8(__bss_end)
    cpc r27, r17
    brne 1b

    .section .init6, "ax", @progbits
    .global __do_global_ctors
__do_global_ctors: /* the last first */
    ldi r28, lo8(__ctors_end)
    ldi r29, hi8(__ctors_end)
    rjmp 2f
1:  sbiw r28, 2
    movw r30, r28
    lpm r0, Z+
    lpm r31, Z
    mov r30, r0
    icall
2:  ldi r17, hi8(__ctors_start)
    cpi r28, lo8(__ctors_start)
    cpc r29, r17
    brne 1b

    .section .init9, "ax", @progbits
    CALL main
__halt:
    cli
1:  rjmp 1b
