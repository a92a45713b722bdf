/* The timed call on x86-64 (System V), which bench_call in pipe.c wraps.
 *
 *     uint32_t bench_timed_call(void (*operation)(void), void *stack_top, uint64_t *ticks);
 *
 * The result has a bit for each register that changed, by its number in the instruction
 * encoding: 3 rbx, 4 rsp, 5 rbp, 12 to 15 r12 to r15. */
#if !defined(__x86_64__) || !defined(__linux__)
#error "The native board needs x86-64 Linux. The other boards work on any host."
#endif

#define PATTERN(n) (0x5EED0000 + 0x0101 * n)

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

    .section .bss..bench.call, "aw", @nobits
    .balign 8
caller_stack:
    .space 8
operation_stack:
    .space 8
started:
    .space 8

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

    .section .note.GNU-stack, "", @progbits
