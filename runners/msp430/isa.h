/* The instruction encoding. */
#ifndef MSP430_ISA_H
#define MSP430_ISA_H

enum { PC, SP, SR, CG };
enum { FLAG_C = 1, FLAG_Z = 2, FLAG_N = 4, FLAG_GIE = 8, FLAG_CPUOFF = 0x10, FLAG_V = 0x100 };
enum { MODE_REGISTER, MODE_INDEXED, MODE_INDIRECT, MODE_INCREMENT };
enum { BYTE_BIT = 0x40, MEMORY_DESTINATION_BIT = 0x80 };

/* Two operands: bits 15 to 12. */
enum { MOV = 4, ADD, ADDC, SUBC, SUB, CMP, DADD, BIT, BIC, BIS, XOR, AND };
/* One operand: bits 9 to 7. */
enum { RRC, SWPB, RRA, SXT, PUSH, CALL, RETI };
/* MSP430X shifts by 1 to 4 places: bits 9 and 8. */
enum { RRCM, RRAM, RLAM, RRUM };

enum { OPCODE_RETI = 0x1300 };

#define IS_SHIFT_MULTIPLE(opcode) (((opcode) & 0xF0F0) == 0x0050)
#define IS_SINGLE(opcode) (((opcode) & 0xFC00) == 0x1000)
#define IS_PUSHM(opcode) (((opcode) & 0xFF00) == 0x1500)
#define IS_POPM(opcode) (((opcode) & 0xFF00) == 0x1700)
#define IS_JUMP(opcode) (((opcode) & 0xE000) == 0x2000)
#define IS_DOUBLE(opcode) ((opcode) >= 0x4000)

/* The short forms, on R2's constants, which classic cores execute wrongly (TI's erratum CPU4). */
#define IS_PUSH_4_OR_8(opcode) (((opcode) & 0xFFAF) == 0x1222)

/* R3 in any mode, and R2 in the two indirect ones, generate constants. */
#define IS_CONSTANT(reg, mode) ((reg) == CG || ((reg) == SR && (mode) >= MODE_INDIRECT))

#endif
