/* The functions that the x86-64 back end replaces. See ../contract.h.
 *
 * Each asks the CPU for MULX and AVX2, and without them falls back on the portable Fp.
 * FOURQ_X86_BASELINE forces that. */
#ifndef FOURQ_BACKEND_X86_64_H
#define FOURQ_BACKEND_X86_64_H

#define FOURQ_HAVE_COPY_BYTES
#define FOURQ_HAVE_FP_ADD
#define FOURQ_HAVE_FP_NEG
#define FOURQ_HAVE_FP_SUB
#define FOURQ_HAVE_FP_SQR_N
#define FOURQ_HAVE_FP2_ADD
#define FOURQ_HAVE_FP2_SUB
#define FOURQ_HAVE_TABLE_SELECT
#define FOURQ_HAVE_COMB_SELECT
#define FOURQ_HAVE_BIGNUM_MUL
#define FOURQ_HAVE_RECODE_ENDO
#define FOURQ_HAVE_RECODE_COMB
#define FOURQ_HAVE_SHA512_COMPRESS

#if FOURQ_OWN_FP_MUL
#define FOURQ_HAVE_FP_POW_CHAIN
#define FOURQ_HAVE_FP2_SQR
#endif

#if FOURQ_OWN_PRODUCTS
#define FOURQ_HAVE_FP2_MUL
#define FOURQ_HAVE_PROGRAM_RUN
#define FOURQ_HAVE_POINT_DOUBLE
#define FOURQ_HAVE_POINT_ADD
#define FOURQ_HAVE_POINT_ADD_AFFINE
#define FOURQ_HAVE_POINT_WALK_VAR
#define FOURQ_HAVE_ENDO_LOOP
#define FOURQ_HAVE_COMB_LOOP
#endif

#endif
