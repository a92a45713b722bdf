/* Fp2 outside the point formulas. See neon_fp.S. */
#include "../../config.h"

#ifdef FOURQ_ASM_ARMV7_NEON
#define FOURQ_ASM_CORTEX_M4
#include "../cortex_m4/m4_fp2.S"
#endif
