#include "trace.h"

#include "job.h"

#include <inttypes.h>
#include <string.h>

#define MAX_EVENTS ((size_t)1 << 29) /* 2.5 GB */

void trace_begin(trace_t *trace, uint32_t pc) {
    trace->position = trace->difference_count = 0;
    trace->diverged = false;
    trace->pc = pc;
}

static void differs(trace_t *trace, const char *what) {
    for (unsigned i = 0; i < trace->difference_count; i++) {
        const trace_difference *known = &trace->differences[i];
        if (known->pc == trace->pc && strcmp(known->what, what) == 0) {
            return;
        }
    }
    /* Addresses in RAM may be harmless, so they must not crowd out the rest. */
    unsigned room = TRACE_MAX_DIFFERENCES - (trace->diverged ? 0 : 1);
    if (trace->difference_count < (strcmp(what, "ram") == 0 ? room / 2 : room)) {
        trace->differences[trace->difference_count++] = (trace_difference){what, trace->pc};
    }
}

static void record(trace_t *trace, unsigned kind, uint32_t value) {
    if (trace->length == MAX_EVENTS) {
        runner_die("the operation is too long to trace: over %zu events", MAX_EVENTS);
    }
    trace->values = runner_grow(trace->values, trace->length, sizeof *trace->values);
    trace->kinds = runner_grow(trace->kinds, trace->length, sizeof *trace->kinds);
    trace->values[trace->length] = value;
    trace->kinds[trace->length++] = (uint8_t)kind;
}

static void compare(trace_t *trace, unsigned kind, uint32_t value) {
    size_t at = trace->position++;
    bool access = kind > TRACE_MAX_CYCLES;
    if (at == trace->length || access != (trace->kinds[at] > TRACE_MAX_CYCLES) ||
        (!access && value != trace->values[at])) {
        trace->diverged = true;
        differs(trace, "path");
    } else if (kind != trace->kinds[at] || value != trace->values[at]) {
        bool flash = kind == TRACE_FLASH || trace->kinds[at] == TRACE_FLASH;
        const char *data = kind == TRACE_OPERAND ? "operand" : flash ? "flash" : "ram";
        differs(trace, access ? data : "cycles");
    }
}

void trace_event(trace_t *trace, unsigned kind, uint32_t value) {
    if (!trace->recorded) {
        record(trace, kind, value);
    } else if (!trace->diverged) {
        compare(trace, kind, value);
    }
    if (kind <= TRACE_MAX_CYCLES) {
        trace->pc = value;
    }
}

void trace_hidden_operands(trace_t *trace) {
    differs(trace, "hidden");
}

void trace_end(trace_t *trace, FILE *file) {
    trace->recorded = trace->length > 0;
    fputc('[', file);
    for (unsigned i = 0; i < trace->difference_count; i++) {
        const trace_difference *difference = &trace->differences[i];
        fprintf(file, "%s[\"%s\",%" PRIu32 "]", i ? "," : "", difference->what, difference->pc);
    }
    fputc(']', file);
}
