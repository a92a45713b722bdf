/* The call of an operation on its own stack, which bench_call in pipe.c wraps. The result has a bit
 * for each register that changed. */
#if !(defined(__x86_64__) || defined(__aarch64__)) || !defined(__linux__)
#error "The native board needs x86-64 or AArch64 Linux. The other boards work on any host."
#endif

#define PATTERN(n) (0x5EED0000 + 0x0101 * n)

    .section .bss..bench.call, "aw", @nobits
    .balign 8
caller_stack:
    .space 8
operation_stack:
    .space 8

#ifdef __x86_64__
/* uint32_t bench_timed_call(void (*operation)(void), void *stack_top, uint64_t *ticks);
 *
 * Bits follow the instruction encoding: 3 rbx, 4 rsp, 5 rbp, 12 to 15 r12 to r15. */
started:
    .space 8

/* The fences keep the operation's instructions between the two readings. */
.macro read_counter
    lfence
    rdtsc
    lfence
    shl $32, %rdx
    or %rdx, %rax
.endm

.macro flag_if_different expected, register, n
    cmp \expected, \register
    je 1f
    or $(1 << \n), %eax
1:
.endm

    .section .text.bench_timed_call, "ax", @progbits
    .global bench_timed_call, bench_call_return
    .type bench_timed_call, @function
bench_timed_call:
.irp register, %rbx, %rbp, %r12, %r13, %r14, %r15, %rdx
    push \register
.endr
    mov %rsp, caller_stack(%rip)
    mov %rsi, operation_stack(%rip)
    mov %rsi, %rsp
    mov $PATTERN(3), %rbx
    mov $PATTERN(5), %rbp
.irp n, 12, 13, 14, 15
    mov $PATTERN(\n), %r\n
.endr

    read_counter
    mov %rax, started(%rip)
    call *%rdi
bench_call_return:
    read_counter
    sub started(%rip), %rax
    mov %rax, %rcx

    xor %eax, %eax
    flag_if_different $PATTERN(3), %rbx, 3
    flag_if_different operation_stack(%rip), %rsp, 4
    flag_if_different $PATTERN(5), %rbp, 5
.irp n, 12, 13, 14, 15
    flag_if_different $PATTERN(\n), %r\n, \n
.endr
    mov caller_stack(%rip), %rsp
    pop %rdx
    mov %rcx, (%rdx)
.irp register, %r15, %r14, %r13, %r12, %rbp, %rbx
    pop \register
.endr
    ret
    .size bench_timed_call, . - bench_timed_call

#else
/* uint32_t bench_checked_call(void (*operation)(void), void *stack_top);
 *
 * Bits 8 to 15 are d8 to d15, 19 to 29 are x19 to x29, and 31 is sp. pipe.c reads the counter. */
#define VECTORS 8, 9, 10, 11, 12, 13, 14, 15
#define GENERAL 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
#define FRAME 256 /* each register waits at 8 times its number */

.macro pattern register, n
    movz \register, #PATTERN(\n) & 0xFFFF
    movk \register, #PATTERN(\n) >> 16, lsl #16
.endm

.macro flag_if_different a, b, n
    cmp \a, \b
    cset w3, ne
    orr w0, w0, w3, lsl #\n
.endm

    .section .text.bench_checked_call, "ax", @progbits
    .balign 4
    .global bench_checked_call, bench_call_return
    .type bench_checked_call, @function
bench_checked_call:
    sub sp, sp, #FRAME
.irp n, VECTORS
    str d\n, [sp, #8 * \n]
    pattern x2, \n
    fmov d\n, x2
.endr
.irp n, GENERAL, 30
    str x\n, [sp, #8 * \n]
    pattern x\n, \n
.endr
    mov x2, sp
    adrp x4, caller_stack
    add x4, x4, :lo12:caller_stack
    stp x2, x1, [x4]
    mov sp, x1

    blr x0
bench_call_return:
    adrp x4, caller_stack
    add x4, x4, :lo12:caller_stack
    ldp x2, x1, [x4]
    mov w0, #0
    flag_if_different sp, x1, 31
    mov sp, x2
.irp n, VECTORS
    fmov x1, d\n
    pattern x2, \n
    flag_if_different x1, x2, \n
    ldr d\n, [sp, #8 * \n]
.endr
.irp n, GENERAL
    pattern x2, \n
    flag_if_different x\n, x2, \n
    ldr x\n, [sp, #8 * \n]
.endr
    ldr x30, [sp, #8 * 30]
    add sp, sp, #FRAME
    ret
    .size bench_checked_call, . - bench_checked_call
#endif

    .section .note.GNU-stack, "", @progbits
