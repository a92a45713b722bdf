/* As residue/registers.S: runs residue_call on the given stack with the scratch registers zeroed,
 * and stores them in residue_registers, the result first. */
    .text
    .global bench_run_test, residue_registers
    .type bench_run_test, %function

#ifdef __aarch64__
#define SCRATCH 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18
#define VECTORS SCRATCH, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
bench_run_test:
    stp x19, x30, [sp, #-32]!
    str x20, [sp, #16]
    mov x19, sp
    mov sp, x0
    .irp n, SCRATCH
    mov x\n, #0
    .endr
    adrp x20, residue_registers
    add x20, x20, :lo12:residue_registers
    bl residue_call
    .irp n, SCRATCH
    str x\n, [x20], #8
    .endr
    mrs x0, nzcv
    str x0, [x20], #8
    .irp n, VECTORS
    str q\n, [x20], #16
    .endr
    mov sp, x19
    ldr x20, [sp, #16]
    ldp x19, x30, [sp], #32
    ret

#else
    .syntax unified
    .arm
    .fpu neon
bench_run_test:
    push {r4-r6, lr}
    mov r4, sp
    mov sp, r0
    .irp n, 0, 1, 2, 3, 12
    mov r\n, #0
    .endr
    ldr r5, 2f
1:  add r5, pc, r5
    bl residue_call
    stm r5!, {r0-r3, r12, lr}
    mrs r0, apsr
    vmrs r1, fpscr
    stm r5!, {r0, r1}
    vstm r5!, {d0-d15}
    vstm r5, {d16-d31}
    mov sp, r4
    pop {r4-r6, pc}
2:  .long residue_registers - (1b + 8)
#endif

    .bss
    .balign 16
residue_registers:
    .skip REGISTER_BYTES
    .section .note.GNU-stack, "", %progbits
