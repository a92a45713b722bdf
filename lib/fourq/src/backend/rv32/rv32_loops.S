/* Table look-ups on RV32, and the loops of lookup.h, which keep their point in limbs throughout.
 *
 * Registers are those of frame.inc. Where a secret may not be an index, a scan reads every entry
 * and leaves the wanted one in the caller's point, which is free while the loop runs. */
#include "../../lookup.h"

#ifdef FOURQ_ASM_RV32
#include "point.inc"

/* A scan takes the table in s0, the result's address in s1 and the index in ra. It holds a mask for
 * each of up to 16 entries, and makes one word of the result at a time. */
#define ENTRY_MASKS RE, IM, U, s7
#define WORD s8
#define RESULT_END s9
#define GROUPS_LEFT s10
#define GROUP 16
#if FOURQ_SMALL
#define WORDS_AT_ONCE 1
#else
#define WORDS_AT_ONCE 4
#endif

.macro make_masks entries
    .set .Lentry, 0
    .irp mask, ENTRY_MASKS
    .if .Lentry < \entries
    addi \mask, ra, -.Lentry
    snez \mask, \mask
    addi \mask, \mask, -1
    .endif
    .set .Lentry, .Lentry + 1
    .endr
.endm

/* Two entries at a time, so that no load is used at once. */
.macro gather entries, entry_bytes, fresh, first, second, more:vararg
    lw T0, .Lfrom(s0)
    lw T1, .Lfrom + \entry_bytes(s0)
    .set .Lfrom, .Lfrom + 2 * \entry_bytes
    .if \fresh
    and WORD, T0, \first
    .else
    and T0, T0, \first
    or WORD, WORD, T0
    .endif
    and T1, T1, \second
    or WORD, WORD, T1
    .if \entries > 2
    gather (\entries-2), \entry_bytes, 0, \more
    .endif
.endm

/* Unless it is `fresh`, the result keeps what it holds. s0 and s1 advance by one entry. */
.macro scan entries, entry_bytes, fresh
    make_masks \entries
    addi RESULT_END, s1, \entry_bytes
    .balign 4
1:  .set .Lword, 0
    .rept WORDS_AT_ONCE
    .if \fresh == 0
    lw WORD, .Lword(s1)
    .endif
    .set .Lfrom, .Lword
    gather \entries, \entry_bytes, \fresh, ENTRY_MASKS
    sw WORD, .Lword(s1)
    .set .Lword, .Lword + 4
    .endr
    addi s1, s1, .Lword
    addi s0, s0, .Lword
    bne s1, RESULT_END, 1b
.endm

function fourq_rv32_scan_table
    scan 8, CACHED_BYTES, 1
    jr t0
end_function fourq_rv32_scan_table

function fourq_rv32_scan_block
#if FOURQ_COMB_POINTS <= GROUP
    scan FOURQ_COMB_POINTS, AFFINE_BYTES, 1
#else
    .set .Lword, 0
    .rept AFFINE_BYTES / 4
    sw zero, .Lword(s1)
    .set .Lword, .Lword + 4
    .endr
    li GROUPS_LEFT, FOURQ_COMB_POINTS / GROUP
2:  scan GROUP, AFFINE_BYTES, 0
    addi s0, s0, (GROUP - 1) * AFFINE_BYTES
    addi s1, s1, -AFFINE_BYTES
    addi ra, ra, -GROUP
    addi GROUPS_LEFT, GROUPS_LEFT, -1
    bnez GROUPS_LEFT, 2b
#endif
    jr t0
end_function fourq_rv32_scan_block

.macro select name, scanner
function \name
    enter 0
    sw a0, LOCAL(0)(sp)
    sw a2, LOCAL(1)(sp)
    mv s0, a1
    mv s1, a0
    andi ra, a2, FOURQ_DIGIT_NEGATIVE - 1
    call t0, \scanner
    lw a1, LOCAL(1)(sp)
    lw a0, LOCAL(0)(sp)
    srli a1, a1, 7
    call fourq_cached_negate_if
    leave 0
end_function \name
.endm

#ifdef FOURQ_HAVE_TABLE_SELECT
select fourq_table_select, fourq_rv32_scan_table
#endif
#ifdef FOURQ_HAVE_COMB_SELECT
select fourq_comb_select, fourq_rv32_scan_block
#endif

#ifdef FOURQ_HAVE_POINT_ADD
#define TABLE LOCAL(3)
#define DIGITS LOCAL(4)
#define NEXT LOCAL(5)
#define BLOCK LOCAL(6)
#define COLUMN LOCAL(7)

/* Sets ENTRY and SIGN from the table in s0 and the secret digit in ra. A table's address is public,
 * so it may decide whether to scan. */
.macro look_up indexed, entry_bytes, scanner
    split_digit ra, ra
    .if \indexed == 0
#ifdef FOURQ_UNCACHED_ADDRESS_BIT
    slli T0, s0, 31 - FOURQ_UNCACHED_ADDRESS_BIT
    bltz T0, 8f
#endif
    lw s1, POINT(sp)
    sw s1, ENTRY(sp)
    call t0, \scanner
    j 9f
    .endif
8:  index_table s0, ra, \entry_bytes
9:
.endm

.macro add_digit
    look_up FOURQ_INDEX_RAM, CACHED_BYTES, fourq_rv32_scan_table
    call t0, fourq_rv32_add
.endm

function fourq_point_add_digit
    enter_point
    mv s2, a1
    mv s3, a2
    read_point ALL_FIVE
    mv s0, s2
    mv ra, s3
    add_digit
    leave_point ALL_FIVE
end_function fourq_point_add_digit

function fourq_endo_loop
    enter_point
    sw a1, TABLE(sp)
    sw a2, DIGITS(sp)
    addi a2, a2, FOURQ_ENDO_ROUNDS
    sw a2, NEXT(sp)
    read_point XYZ
1:  call t0, fourq_rv32_double
    lw T0, NEXT(sp)
    lw s0, TABLE(sp)
    lbu ra, -1(T0)
    addi T0, T0, -1
    sw T0, NEXT(sp)
    add_digit
    lw T0, NEXT(sp)
    lw T1, DIGITS(sp)
    bne T0, T1, 1b
    leave_point XYZ
end_function fourq_endo_loop

/* NEXT is the round, and COLUMN the digit that goes with BLOCK. */
function fourq_comb_loop
    enter_point
    sw a1, TABLE(sp)
    sw a2, DIGITS(sp)
    sw a1, BLOCK(sp)
    li T0, FOURQ_COMB_ROUNDS - 1
    sw T0, NEXT(sp)
    sw T0, COLUMN(sp)
    read_point ALL_FIVE
    j .Lnext_block

.Lround:
    addi T0, T0, -1
    sw T0, NEXT(sp)
    call t0, fourq_rv32_double
    lw a0, NEXT(sp)
    lw s0, TABLE(sp)
.Lblock:
    lw T0, DIGITS(sp)
    sw a0, COLUMN(sp)
    add T0, T0, a0
    lbu ra, 0(T0)
    sw s0, BLOCK(sp)
    look_up FOURQ_INDEX_FLASH, AFFINE_BYTES, fourq_rv32_scan_block
    call t0, fourq_rv32_add_affine
.Lnext_block:
    lw a0, COLUMN(sp)
    lw s0, BLOCK(sp)
    li T0, FOURQ_COMB_POINTS * AFFINE_BYTES
    add s0, s0, T0
    addi a0, a0, FOURQ_COMB_ROUNDS
    li T0, FOURQ_COMB_DIGITS
    bltu a0, T0, .Lblock
    lw T0, NEXT(sp)
    bnez T0, .Lround
    leave_point XYZ
end_function fourq_comb_loop

#define FLASH LOCAL(4)
#define STEPS_END LOCAL(6)

function fourq_point_walk_var
    enter_point
    sw a1, TABLE(sp)
    sw a2, FLASH(sp)
    sw a3, NEXT(sp)
    add_twice a4, a4, a3
    sw a4, STEPS_END(sp)
    read_point ALL_FIVE
.Lstep:
    lw a0, NEXT(sp)
    lw a1, STEPS_END(sp)
    beq a0, a1, .Lwalked
    lhu a1, 0(a0)
    addi a0, a0, 2
    sw a0, NEXT(sp)
    andi a2, a1, FOURQ_STEP_TABLE | FOURQ_STEP_FLASH
    bnez a2, .Ladd
    call t0, fourq_rv32_double
    j .Lstep
.Ladd:
    split_digit a0, a1
    srli a0, a1, FOURQ_STEP_ENTRY_SHIFT
    lw s0, TABLE(sp)
    andi a2, a1, FOURQ_STEP_FLASH
    bnez a2, .Laffine
    index_table s0, a0, CACHED_BYTES
    call t0, fourq_rv32_add
    j .Lstep
.Laffine:
    andi a2, a1, FOURQ_STEP_TABLE
    bnez a2, 1f
    lw s0, FLASH(sp)
1:  index_table s0, a0, AFFINE_BYTES
    call t0, fourq_rv32_add_affine
    j .Lstep
.Lwalked:
    leave_point ALL_FIVE
end_function fourq_point_walk_var
#endif

#endif
