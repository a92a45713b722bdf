/* CPUXv2: TI SLAU445I, tables 4-9, 4-10 and 4-17. Classic: TI SLAU049F, tables 3-14 to 3-16.
 *
 * mspdebug has the classic table, but charges a generated constant as the memory operand whose
 * encoding it borrows. From 0.23 it makes an exception of two-operand instructions that do not
 * branch, and there takes every source that names R2 or R3 for a register, &abs included. */
#include "timing.h"

#include <stdbool.h>

#include "isa.h"

typedef enum { REGISTER, INDIRECT, INCREMENT, IMMEDIATE, INDEXED, ABSOLUTE, SOURCES } source;
typedef enum { TO_REGISTER, TO_PC, TO_MEMORY, IN_PLACE, TO_STACK, TO_CALL, USES } use;

/* clang-format off */
static const uint8_t CPUXV2[SOURCES][USES] = {
    /*             register PC memory RRA... PUSH CALL */
    [REGISTER]  = {1,       3, 4,     1,     3,   4},
    [INDIRECT]  = {2,       4, 5,     3,     3,   4},
    [INCREMENT] = {2,       4, 5,     3,     3,   4},
    [IMMEDIATE] = {2,       3, 5,     0,     3,   4},
    [INDEXED]   = {3,       5, 6,     4,     4,   5},
    [ABSOLUTE]  = {3,       5, 6,     4,     4,   6},
};
static const uint8_t CLASSIC[SOURCES][USES] = {
    [REGISTER]  = {1,       2, 4,     1,     3,   4},
    [INDIRECT]  = {2,       2, 5,     3,     4,   4},
    [INCREMENT] = {2,       3, 5,     3,     5,   5},
    [IMMEDIATE] = {2,       3, 5,     0,     4,   5},
    [INDEXED]   = {3,       3, 6,     4,     5,   5},
    [ABSOLUTE]  = {3,       3, 6,     4,     5,   5},
};
/* clang-format on */

static bool costs_as_register(timing_model model, unsigned reg, unsigned mode, use purpose) {
    if (model == TIMING_MSPDEBUG_0_23) {
        return (purpose == TO_REGISTER || purpose == TO_MEMORY) && (reg == SR || reg == CG);
    }
    return model != TIMING_MSPDEBUG && IS_CONSTANT(reg, mode);
}

static source classify(timing_model model, unsigned reg, unsigned mode, use purpose) {
    if (mode == MODE_REGISTER || costs_as_register(model, reg, mode, purpose)) {
        return REGISTER;
    }
    if (mode == MODE_INDEXED) {
        return reg == SR ? ABSOLUTE : INDEXED;
    }
    return mode == MODE_INDIRECT ? INDIRECT : reg == PC ? IMMEDIATE : INCREMENT;
}

static unsigned look_up(timing_model model, unsigned reg, unsigned mode, use purpose) {
    return (model == TIMING_CPUXV2 ? CPUXV2
                                   : CLASSIC)[classify(model, reg, mode, purpose)][purpose];
}

static unsigned double_cycles(timing_model model, uint16_t opcode) {
    unsigned kind = opcode >> 12, from = opcode >> 8 & 15, mode = opcode >> 4 & 3, to = opcode & 15;
    if (!(opcode & MEMORY_DESTINATION_BIT)) {
        return look_up(model, from, mode, to == PC ? TO_PC : TO_REGISTER);
    }
    if (to == CG) {
        return 0;
    }
    bool one_access = model == TIMING_CPUXV2 && (kind == MOV || kind == BIT || kind == CMP);
    return look_up(model, from, mode, TO_MEMORY) - one_access;
}

static unsigned single_cycles(timing_model model, uint16_t opcode) {
    unsigned kind = opcode >> 7 & 7, reg = opcode & 15, mode = opcode >> 4 & 3;
    if (kind >= RETI) {
        return opcode == OPCODE_RETI ? 5 : 0;
    }
    if ((opcode & BYTE_BIT) && (kind == SWPB || kind == SXT || kind == CALL)) {
        return 0;
    }
    if (model == TIMING_CLASSIC && IS_PUSH_4_OR_8(opcode)) {
        return 0;
    }
    if (kind < PUSH) {
        return IS_CONSTANT(reg, mode) || (reg == PC && mode == MODE_REGISTER)
                   ? 0
                   : look_up(model, reg, mode, IN_PLACE);
    }
    return look_up(model, reg, mode, kind == PUSH ? TO_STACK : TO_CALL);
}

/* The word forms of PUSHM, POPM and the multiple shifts, on R4 to R15. */
static unsigned msp430x_cycles(uint16_t opcode) {
    int reg = opcode & 15, count = (opcode >> 4 & 15) + 1;
    if (IS_SHIFT_MULTIPLE(opcode) && reg > CG) {
        return (opcode >> 10 & 3) + 1;
    }
    if ((IS_PUSHM(opcode) && reg - count >= CG) ||
        (IS_POPM(opcode) && reg > CG && reg + count <= 16)) {
        return 2 + (unsigned)count;
    }
    return 0;
}

unsigned instruction_cycles(timing_model model, uint16_t opcode) {
    if (IS_DOUBLE(opcode)) {
        return double_cycles(model, opcode);
    }
    if (IS_JUMP(opcode)) {
        return 2;
    }
    if (IS_SINGLE(opcode)) {
        return single_cycles(model, opcode);
    }
    return model == TIMING_CPUXV2 ? msp430x_cycles(opcode) : 0;
}
