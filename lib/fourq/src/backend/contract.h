/* The whole contract between the library and a back end. config.h includes it.
 *
 * A back end is a folder with a backend.h. That defines FOURQ_HAVE_<NAME> for each function
 * fourq_<name> that the folder supplies, and portable C fills in the rest. The header named below
 * states what each function does, and the bounds that it takes and gives.
 *
 *   word.h        COPY COPY_IF SWAP_IF COPY_BYTES CLEAR
 *   flash.h       FLASH_READ
 *   fp.h          FP_ADD FP_SUB FP_NEG FP_MUL FP_SQR FP_SQR_N FP_POW_CHAIN FP_INV
 *   fp2.h         FP2_ADD FP2_SUB FP2_NEG FP2_MUL FP2_SQR
 *   program.h     PROGRAM_RUN
 *   point.h       POINT_DOUBLE POINT_DOUBLE_N POINT_ADD POINT_ADD_AFFINE POINT_ODD_MULTIPLES
 *   lookup.h      TABLE_SELECT COMB_SELECT POINT_ADD_DIGIT POINT_ADD_COMB_DIGIT POINT_ADD_VAR
 *                 POINT_ADD_FLASH_VAR POINT_ADD_AFFINE_VAR POINT_WALK_VAR ENDO_LOOP COMB_LOOP
 *   ladder.h      LADDER_STEP
 *   scalar.h      BIGNUM_MUL BIGNUM_ADD BIGNUM_SUB SCALAR_REDUCE RECODE_ENDO RECODE_COMB
 *   hash.h        SHA512_COMPRESS BLAKE2B_COMPRESS
 *   protected.h   PROJECTIVE_SCALE PROTECTED_SELECT
 *
 * It is told:
 *   FOURQ_OWN_FP_MUL     0 if the user supplies the product in Fp, which nothing may then bypass
 *   FOURQ_OWN_PRODUCTS   0 if the user supplies that or the product in Fp2
 *   FOURQ_INDEX_RAM, FOURQ_INDEX_FLASH   1 if a secret may decide an address there
 *   FOURQ_UNCACHED_ADDRESS_BIT           if defined, it may also where addresses have that bit
 *
 * It may declare:
 *   FOURQ_LOOSE_T           a point's ta and tb reach 2p, which its products and negations accept
 *   FOURQ_COMB_LOOP_BYTES   the buffers that its comb loop keeps on the stack, for wipe.h
 *
 * Its files are compiled on every CPU, so each guards itself with FOURQ_ASM_<CPU>. Their names are
 * unique in the library, for builds that put all objects in one folder. Each function has a section
 * of its own, is reentrant, keeps nothing below the stack pointer, and leaves secrets only on the
 * stack and in the registers that wipe.h clears. */
#ifndef FOURQ_CONTRACT_H
#define FOURQ_CONTRACT_H

#include "caches.h"

#ifdef FOURQ_EXTERNAL_FP_MUL
#define FOURQ_OWN_FP_MUL 0
#else
#define FOURQ_OWN_FP_MUL 1
#endif
#if FOURQ_OWN_FP_MUL && !defined(FOURQ_EXTERNAL_FP2_MUL)
#define FOURQ_OWN_PRODUCTS 1
#else
#define FOURQ_OWN_PRODUCTS 0
#endif

#if FOURQ_BACKEND == FOURQ_BACKEND_PORTABLE
#elif defined(FOURQ_CPU_AVR)
#define FOURQ_ASM_AVR 1
#include "avr/backend.h"
#elif defined(FOURQ_CPU_MSP430)
#define FOURQ_ASM_MSP430 1
#include "msp430/backend.h"
#elif defined(FOURQ_CPU_CORTEX_M4)
#define FOURQ_ASM_CORTEX_M4 1
#include "cortex_m4/backend.h"
#elif defined(FOURQ_CPU_CORTEX_M0)
#define FOURQ_ASM_CORTEX_M0 1
#include "cortex_m0/backend.h"
#elif defined(FOURQ_CPU_X86_64)
#define FOURQ_ASM_X86_64 1
#include "x86_64/backend.h"
#elif defined(FOURQ_CPU_RV32)
#define FOURQ_ASM_RV32 1
#include "rv32/backend.h"
#elif defined(FOURQ_CPU_AARCH64)
#define FOURQ_ASM_AARCH64 1
#include "aarch64/backend.h"
#elif defined(FOURQ_CPU_ARMV7_NEON)
#define FOURQ_ASM_ARMV7_NEON 1
#include "armv7_neon/backend.h"
#endif

#if !FOURQ_OWN_FP_MUL && (defined(FOURQ_HAVE_FP_MUL) || defined(FOURQ_HAVE_FP_INV) ||              \
                          defined(FOURQ_HAVE_FP2_SQR) || defined(FOURQ_HAVE_PROJECTIVE_SCALE))
#error "this back end would bypass the user's fourq_fp_mul"
#endif
#if !FOURQ_OWN_PRODUCTS && (defined(FOURQ_HAVE_FP2_MUL) || defined(FOURQ_HAVE_PROGRAM_RUN) ||      \
                            defined(FOURQ_HAVE_POINT_ADD) || defined(FOURQ_HAVE_LADDER_STEP))
#error "this back end would bypass the user's product"
#endif
#if defined(FOURQ_HAVE_POINT_ADD) != defined(FOURQ_HAVE_POINT_DOUBLE) ||                           \
    defined(FOURQ_HAVE_POINT_ADD) != defined(FOURQ_HAVE_POINT_ADD_AFFINE)
#error "a back end supplies all three point formulas or none"
#endif
#if !defined(FOURQ_HAVE_POINT_ADD) &&                                                              \
    (defined(FOURQ_HAVE_POINT_ADD_DIGIT) || defined(FOURQ_HAVE_POINT_ADD_COMB_DIGIT) ||            \
     defined(FOURQ_HAVE_POINT_ADD_VAR) || defined(FOURQ_HAVE_POINT_ADD_FLASH_VAR) ||               \
     defined(FOURQ_HAVE_POINT_DOUBLE_N) || defined(FOURQ_HAVE_POINT_WALK_VAR) ||                   \
     defined(FOURQ_HAVE_ENDO_LOOP) || defined(FOURQ_HAVE_COMB_LOOP))
#error "a back end's fused additions and loops need its point formulas"
#endif
#if defined(FOURQ_LOOSE_T) &&                                                                      \
    !(defined(FOURQ_HAVE_POINT_ADD) && defined(FOURQ_HAVE_FP2_MUL) && defined(FOURQ_HAVE_FP2_NEG))
#error "FOURQ_LOOSE_T needs the back end's own formulas, product and negation: C takes only 0 to p"
#endif

#ifndef FOURQ_COMB_LOOP_BYTES
#define FOURQ_COMB_LOOP_BYTES 0
#endif

#endif
