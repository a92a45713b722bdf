/* An operation whose instructions can be counted on paper: 2 + 1,000 rounds of 6 + 1. */
    .text
    .global bench_run_known
    .type bench_run_known, %function

#ifdef __aarch64__
bench_run_known:
    mov x1, x30
    mov x0, #1000
1:  umulh x2, x0, x0
    bl 2f
    subs x0, x0, #1
    b.ne 1b
    ret x1
2:  movi v0.16b, #1
    ret

#else /* Thumb of both widths, a condition that fails, and a call of Arm code */
    .syntax unified
    .thumb
bench_run_known:
    push {lr}
    movw r0, #1000
1:  blx in_arm_state
    subs r0, #1
    it mi
    vaddmi.i32 q0, q0, q0
    bne 1b
    pop {pc}

    .arm
    .balign 4
    .type in_arm_state, %function
in_arm_state:
    bx lr
#endif

    .section .note.GNU-stack, "", %progbits
