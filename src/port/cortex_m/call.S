/* bench_call (see port.h) for any Cortex-M, in ARMv6-M instructions but for the FPU's.
 *
 * The result has bits 4 to 11 for r4 to r11, bit 13 for SP, and bits 16 to 31 for s16 to s31. */
    .syntax unified
    .thumb

#define PATTERN(n) (0xC0DE0000 + 0x0101 * (n))

/* Sets bit `n` of r0 unless r1 equals r2. */
.macro flag_if_different n
    cmp r1, r2
    beq 1f
    movs r1, #1
    lsls r1, #\n
    orrs r0, r1
1:
.endm

    .section .bss..bench.call, "aw", %nobits
    .balign 4
stack_pointers: /* the caller's, then the operation's */
    .space 8

    .section .text.bench_call, "ax", %progbits
    .global bench_call, bench_call_return
    .type bench_call, %function
    .balign 4
bench_call:
    push {r4-r7, lr}
    mov r3, r8
    mov r4, r9
    mov r5, r10
    mov r6, r11
    push {r3-r7} /* r7 keeps SP a multiple of 8 */
#ifdef __ARM_FP
    vpush {s16-s31}
.irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    ldr r2, =PATTERN(\n)
    vmov s\n, r2
.endr
#endif
.irp n, 4, 5, 6, 7, 8, 9, 10, 11
    ldr r2, =PATTERN(\n)
    mov r\n, r2
.endr

    ldr r3, =stack_pointers
    mov r2, sp
    cmp r1, #0
    bne 1f
    mov r1, r2
1:  str r2, [r3]
    str r1, [r3, #4]
    mov sp, r1
    blx r0
bench_call_return: /* a 16-bit instruction, which costs the return the same at any alignment */
    mov r1, sp
    ldr r3, =stack_pointers
    ldr r2, [r3]
    mov sp, r2

    movs r0, #0
    ldr r2, [r3, #4]
    flag_if_different 13
.irp n, 4, 5, 6, 7, 8, 9, 10, 11
    mov r1, r\n
    ldr r2, =PATTERN(\n)
    flag_if_different \n
.endr
#ifdef __ARM_FP
.irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    vmov r1, s\n
    ldr r2, =PATTERN(\n)
    flag_if_different \n
.endr
    vpop {s16-s31}
#endif
    pop {r3-r7}
    mov r8, r3
    mov r9, r4
    mov r10, r5
    mov r11, r6
    pop {r4-r7, pc}
    .ltorg
    .size bench_call, . - bench_call
