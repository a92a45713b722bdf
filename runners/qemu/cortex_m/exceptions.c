#include "exceptions.h"

#include "machine.h"

/* The system control block (ARMv7-M Architecture Reference Manual, B3.2). */
#define ICSR 0xE000ED04
#define ICSR_PENDSTCLR (1u << 25)
#define ICSR_PENDSTSET (1u << 26)
#define CFSR 0xE000ED28
#define CFSR_IACCVIOL (1u << 0)
#define CFSR_IBUSERR (1u << 8)
#define CFSR_BFARVALID (1u << 15)
#define CFSR_UNDEFINSTR (1u << 16)
#define CFSR_NOCP (1u << 19)
#define CFSR_UNALIGNED (1u << 24)
#define BFAR 0xE000ED38

#define EXCEPTION_SYSTICK 15
#define XPSR_EXCEPTION 0x1FF
#define XPSR_THUMB (1u << 24)
#define STACKED_PC_OFFSET 24
#define STACKED_XPSR_OFFSET 28

static uint32_t read_word(uint32_t address) {
    uint32_t word = 0;
    machine_read(address, &word, sizeof word);
    return word;
}

core_context core_current_context(void) {
    unsigned exception = machine_register(REGISTER_XPSR) & XPSR_EXCEPTION;
    return exception == 0                   ? CONTEXT_PROGRAM
           : exception == EXCEPTION_SYSTICK ? CONTEXT_INJECTED
                                            : CONTEXT_EXCEPTION;
}

void core_pend_interrupt(bool pending) {
    uint32_t word = pending ? ICSR_PENDSTSET : ICSR_PENDSTCLR;
    machine_write(ICSR, &word, sizeof word);
}

/* ARMv6-M has no status register. There only the last instruction hints at the cause. */
static const char *crash_cause(uint32_t status, const thumb_insn *last) {
    return status & CFSR_UNDEFINSTR   ? "an undefined instruction"
           : status & CFSR_NOCP       ? "an FPU instruction with the FPU off"
           : status & CFSR_UNALIGNED  ? "an access that must be aligned and is not"
           : !status && last->address ? "an unaligned or unmapped access"
                                      : "an exception";
}

void exception_report(meter_t *meter, const thumb_insn *last) {
    uint32_t status = read_word(CFSR), frame = machine_register(REGISTER_SP);
    uint32_t pc = read_word(frame + STACKED_PC_OFFSET);
    bool thumb = read_word(frame + STACKED_XPSR_OFFSET) & XPSR_THUMB;
    bool jumped = !status && thumb && last->target != TARGET_NONE && pc != last->pc;
    if (status & CFSR_BFARVALID) {
        meter_fault(meter, "unmapped access: address 0x%" PRIx32 ", at pc 0x%" PRIx32,
                    read_word(BFAR), last->pc);
    } else if (jumped || status & (CFSR_IACCVIOL | CFSR_IBUSERR)) {
        meter_fault(meter, CORE_WILD_JUMP, pc, last->pc);
    } else {
        meter_fault(meter, "crash: %s, at pc 0x%" PRIx32,
                    thumb ? crash_cause(status, last) : "a jump without the Thumb bit", last->pc);
    }
}
