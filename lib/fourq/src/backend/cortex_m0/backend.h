/* The functions that the Cortex-M0 back end replaces. See ../contract.h. */
#ifndef FOURQ_BACKEND_CORTEX_M0_H
#define FOURQ_BACKEND_CORTEX_M0_H

#if FOURQ_WORD_BITS != 32
#error "the Cortex-M0's assembly needs operands aligned to 32 bits: leave FOURQ_WORD_BITS unset"
#endif

#define FOURQ_HAVE_COPY
#define FOURQ_HAVE_COPY_IF
#define FOURQ_HAVE_SWAP_IF
#define FOURQ_HAVE_CLEAR
#define FOURQ_HAVE_FP_ADD
#define FOURQ_HAVE_FP_SUB
#define FOURQ_HAVE_FP_NEG
#define FOURQ_HAVE_FP_SQR
#define FOURQ_HAVE_FP_SQR_N
#define FOURQ_HAVE_FP2_ADD
#define FOURQ_HAVE_FP2_SUB
#define FOURQ_HAVE_FP2_NEG

#if FOURQ_OWN_FP_MUL
#define FOURQ_HAVE_FP_MUL
#define FOURQ_HAVE_FP2_SQR
#endif
#if FOURQ_OWN_PRODUCTS
#define FOURQ_HAVE_FP2_MUL
#define FOURQ_HAVE_POINT_DOUBLE
#define FOURQ_HAVE_POINT_ADD
#define FOURQ_HAVE_POINT_ADD_AFFINE
#define FOURQ_HAVE_POINT_ADD_VAR
#define FOURQ_HAVE_POINT_ADD_FLASH_VAR
#endif

/* They add an entry where it lies, and apply its sign by exchanging addresses. */
#if FOURQ_OWN_PRODUCTS && FOURQ_INDEX_RAM
#define FOURQ_HAVE_POINT_ADD_DIGIT
#endif
#if FOURQ_OWN_PRODUCTS && FOURQ_INDEX_FLASH
#define FOURQ_HAVE_POINT_ADD_COMB_DIGIT
#endif

#endif
