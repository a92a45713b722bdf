/* Fp on ARMv7-A is the Cortex-M4's Thumb code. A lone operation would spend as many instructions on
 * converting to NEON's limbs and back as UMAAL spends on the product. */
#include "../../config.h"

#ifdef FOURQ_ASM_ARMV7_NEON
#define FOURQ_ASM_CORTEX_M4
#include "../cortex_m4/m4_fp.S"
#endif
