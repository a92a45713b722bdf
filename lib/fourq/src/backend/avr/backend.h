/* The functions that the AVR back end replaces. See ../contract.h. */
#ifndef FOURQ_BACKEND_AVR_H
#define FOURQ_BACKEND_AVR_H

#define FOURQ_HAVE_COPY
#define FOURQ_HAVE_COPY_IF
#define FOURQ_HAVE_SWAP_IF
#define FOURQ_HAVE_COPY_BYTES
#define FOURQ_HAVE_CLEAR
#define FOURQ_HAVE_FLASH_READ
#define FOURQ_HAVE_FP_ADD
#define FOURQ_HAVE_FP_SUB
#define FOURQ_HAVE_FP_NEG
#define FOURQ_HAVE_FP_SQR
#define FOURQ_HAVE_FP_SQR_N
#define FOURQ_HAVE_FP2_ADD
#define FOURQ_HAVE_FP2_SUB
#define FOURQ_HAVE_BIGNUM_MUL
#define FOURQ_HAVE_BIGNUM_ADD
#define FOURQ_HAVE_BIGNUM_SUB
#define FOURQ_HAVE_SCALAR_REDUCE
#define FOURQ_HAVE_RECODE_COMB
#define FOURQ_HAVE_PROTECTED_SELECT
#define FOURQ_HAVE_SHA512_COMPRESS
#define FOURQ_HAVE_BLAKE2B_COMPRESS

#if FOURQ_OWN_FP_MUL
#define FOURQ_HAVE_FP_MUL
#define FOURQ_HAVE_FP_INV
#define FOURQ_HAVE_FP2_SQR
#endif

#if FOURQ_OWN_PRODUCTS
#define FOURQ_HAVE_FP2_MUL
#define FOURQ_HAVE_PROGRAM_RUN
#define FOURQ_HAVE_POINT_DOUBLE
#define FOURQ_HAVE_POINT_ADD
#define FOURQ_HAVE_POINT_ADD_AFFINE
#define FOURQ_HAVE_POINT_ADD_FLASH_VAR
#define FOURQ_HAVE_POINT_ADD_AFFINE_VAR
#define FOURQ_HAVE_POINT_ODD_MULTIPLES
#define FOURQ_HAVE_LADDER_STEP
#endif

/* The fused additions index their tables, and negate an entry by choosing between two addresses.
 * Where that is not allowed, the entry is first copied out by a scan of the whole table. */
#if FOURQ_OWN_PRODUCTS && FOURQ_INDEX_RAM
#define FOURQ_HAVE_POINT_ADD_DIGIT
#endif
#if FOURQ_OWN_PRODUCTS && FOURQ_INDEX_FLASH
#define FOURQ_HAVE_POINT_ADD_COMB_DIGIT
#define FOURQ_HAVE_COMB_LOOP
#endif
#if !FOURQ_INDEX_RAM
#define FOURQ_HAVE_TABLE_SELECT
#endif
#if !FOURQ_INDEX_FLASH
#define FOURQ_HAVE_COMB_SELECT
#endif

#endif
