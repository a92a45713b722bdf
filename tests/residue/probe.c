/* Makes the call that input 0 chooses, among those that rig.py writes to calls.inc. */
#include "probe.h"

#define CALL(number, expression)                                                                   \
    if (bench_input[0][0] == number) {                                                             \
        return expression;                                                                         \
    }

/* registers.S calls this. */
__attribute__((used)) int residue_call(void) {
#include "calls.inc"
    return -1;
}
