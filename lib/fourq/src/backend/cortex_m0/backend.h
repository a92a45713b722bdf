/* The functions that the Cortex-M0 back end replaces. See ../contract.h. */
#ifndef FOURQ_BACKEND_CORTEX_M0_H
#define FOURQ_BACKEND_CORTEX_M0_H

#if FOURQ_WORD_BITS != 32
#error "the Cortex-M0's assembly needs operands aligned to 32 bits: leave FOURQ_WORD_BITS unset"
#endif

#define FOURQ_HAVE_COPY
#define FOURQ_HAVE_COPY_IF
#define FOURQ_HAVE_SWAP_IF
#define FOURQ_HAVE_COPY_BYTES
#define FOURQ_HAVE_CLEAR
#define FOURQ_HAVE_FP_ADD
#define FOURQ_HAVE_FP_SUB
#define FOURQ_HAVE_FP_NEG
#define FOURQ_HAVE_FP_SQR
#define FOURQ_HAVE_FP_SQR_N
#define FOURQ_HAVE_FP2_ADD
#define FOURQ_HAVE_FP2_SUB
#define FOURQ_HAVE_FP2_NEG
#define FOURQ_HAVE_BIGNUM_MUL
#define FOURQ_HAVE_BIGNUM_ADD
#define FOURQ_HAVE_BIGNUM_SUB
#define FOURQ_HAVE_SHA512_COMPRESS
#define FOURQ_HAVE_PROTECTED_SELECT

#if FOURQ_OWN_FP_MUL
#define FOURQ_HAVE_FP_MUL
#define FOURQ_HAVE_FP_INV
#define FOURQ_HAVE_FP2_SQR
#define FOURQ_HAVE_PROJECTIVE_SCALE
#endif
#if FOURQ_OWN_PRODUCTS
#define FOURQ_HAVE_FP2_MUL
#define FOURQ_HAVE_POINT_DOUBLE
#define FOURQ_HAVE_POINT_ADD
#define FOURQ_HAVE_POINT_ADD_AFFINE
#define FOURQ_HAVE_POINT_ADD_VAR
#define FOURQ_HAVE_POINT_ADD_FLASH_VAR
#endif

/* They apply an entry's sign by exchanging addresses on the stack. */
#if FOURQ_OWN_PRODUCTS && FOURQ_INDEX_RAM
#define FOURQ_HAVE_POINT_ADD_DIGIT
#define FOURQ_HAVE_POINT_ADD_COMB_DIGIT
#endif

/* They read every entry. */
#if !FOURQ_INDEX_RAM
#define FOURQ_HAVE_TABLE_SELECT
#endif
#if !FOURQ_INDEX_FLASH
#define FOURQ_HAVE_COMB_SELECT
#endif

#endif
