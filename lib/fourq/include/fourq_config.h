/* Every build switch of the library, with its default. Set them with -D, alike for all C and
 * assembly files. This file holds only preprocessor lines, so assembly can include it.
 *
 * No named value is 0, because the preprocessor reads a misspelt name as 0. */
#ifndef FOURQ_CONFIG_H
#define FOURQ_CONFIG_H

#define FOURQ_BACKEND_ASM 101
#define FOURQ_BACKEND_PORTABLE 102
#define FOURQ_MUL_ENDO 201
#define FOURQ_MUL_WINDOW 202
#define FOURQ_MUL_LADDER 203
#define FOURQ_LOOKUP_AUTO 301
#define FOURQ_LOOKUP_LINEAR 302
#define FOURQ_LOOKUP_INDEX_RAM 303
#define FOURQ_LOOKUP_INDEX_ALL 304
#define FOURQ_HASH_SHA512 401
#define FOURQ_HASH_BLAKE2B 402
#define FOURQ_PROTECTION_NONE 501
#define FOURQ_PROTECTION_FULL 502
#define FOURQ_PROTECTION_FULL_TABLE 503
#define FOURQ_PRODUCT_WIDE 601
#define FOURQ_PRODUCT_NARROW 602
#define FOURQ_PRODUCT_SHIFTS 603

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "fourq supports only little-endian CPUs"
#endif

/* An MSP430 compiler does not say where the hardware multiplier is. For a chip other than these,
 * define FOURQ_MPY_BASE (the address of its MPY register), FOURQ_MULTIPLIER and FOURQ_MSP430X. */
#if defined(__MSP430__)
#if !defined(FOURQ_MPY_BASE) && defined(__MSP430FR5969__)
#define FOURQ_MPY_BASE 0x4C0
#elif !defined(FOURQ_MPY_BASE) && defined(__MSP430F1611__)
#define FOURQ_MPY_BASE 0x130
#endif
#ifndef FOURQ_MSP430X
#if defined(__MSP430X__) || defined(__MSP430FR5969__)
#define FOURQ_MSP430X 1
#else
#define FOURQ_MSP430X 0
#endif
#endif
#endif

/* FOURQ_MULTIPLIER: the operand width, 32 or 16, at which the MSP430's multiplier is used. */
#ifndef FOURQ_MULTIPLIER
#if defined(__MSP430FR5969__)
#define FOURQ_MULTIPLIER 32
#else
#define FOURQ_MULTIPLIER 16
#endif
#endif
#if FOURQ_MULTIPLIER != 16 && FOURQ_MULTIPLIER != 32
#error "FOURQ_MULTIPLIER must be 32 or 16"
#elif FOURQ_MULTIPLIER == 32 && defined(__MSP430F1611__)
#error "the MSP430F1611 has only a 16-bit multiplier: leave FOURQ_MULTIPLIER unset"
#endif

/* RISC-V leaves a multiplication's time to the core, and some small ones finish early. It is known
 * to be constant under the Zkt extension and on the RP2350. On another core, setting FOURQ_PRODUCT
 * to FOURQ_PRODUCT_WIDE is your word for it. */
#if defined(__riscv_mul) || defined(__riscv_zmmul)
#if defined(FOURQ_PRODUCT)
#if FOURQ_PRODUCT == FOURQ_PRODUCT_WIDE
#define FOURQ_RISCV_MULTIPLIES 1
#endif
#elif __riscv_xlen == 64 || defined(__riscv_zkt) || defined(RP2350) || defined(PICO_RP2350) ||     \
    defined(CONFIG_SOC_SERIES_RP2350)
#define FOURQ_RISCV_MULTIPLIES 1
#endif
#endif

/* The combinations of CPU, compiler and memory model on which the assembly is tested. AVR
 * architectures 105 and 107 have more than 64 KB of data space. */
#if defined(__AVR__) && defined(__AVR_HAVE_MUL__) && defined(__AVR_HAVE_JMP_CALL__) &&             \
    __AVR_ARCH__ != 105 && __AVR_ARCH__ != 107 && (!defined(__clang__) || __clang_major__ >= 19)
#define FOURQ_CPU_AVR 1
#elif defined(__MSP430__) && defined(FOURQ_MPY_BASE) && defined(__clang__) &&                      \
    !defined(__MSP430X_LARGE__)
#define FOURQ_CPU_MSP430 1
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && defined(__ARM_FEATURE_DSP) &&    \
    defined(__GNUC__) && !defined(__ARM_RWPI)
#define FOURQ_CPU_CORTEX_M4 1 /* and later cores with the DSP instructions, such as the M33 */
#elif defined(__ARM_ARCH_6M__) && defined(__GNUC__) && !defined(__ARM_RWPI)
#define FOURQ_CPU_CORTEX_M0 1
#elif defined(__x86_64__) && defined(__LP64__) && (__GNUC__ >= 11 || defined(__clang__)) &&        \
    (!defined(FOURQ_WORD_BITS) || FOURQ_WORD_BITS == 64)
#define FOURQ_CPU_X86_64 1
#elif defined(FOURQ_RISCV_MULTIPLIES) && __riscv_xlen == 32 && !defined(__riscv_32e) &&            \
    !defined(__riscv_abi_rve) && (!defined(FOURQ_WORD_BITS) || FOURQ_WORD_BITS == 32)
#define FOURQ_CPU_RV32 1
#elif defined(__ARM_NEON) && defined(__ELF__) && defined(__unix__) && defined(__GNUC__) &&         \
    (!defined(FOURQ_PRODUCT) || FOURQ_PRODUCT == FOURQ_PRODUCT_WIDE)
#if defined(__aarch64__) && defined(__LP64__) &&                                                   \
    (!defined(FOURQ_WORD_BITS) || FOURQ_WORD_BITS == 64)
#define FOURQ_CPU_AARCH64 1
#elif defined(__arm__) && !defined(__ARM_RWPI) && !defined(__FDPIC__) &&                           \
    (!defined(FOURQ_WORD_BITS) || FOURQ_WORD_BITS == 32)
#define FOURQ_CPU_ARMV7_NEON 1 /* and later cores in their 32-bit state */
#endif
#endif

/* FOURQ_BACKEND: assembly where there is some, else portable C. Cortex-M's assembly borrows r9,
 * which position-independent code reserves under -msingle-pic-base. No macro tells of that flag. */
#if (defined(FOURQ_CPU_CORTEX_M4) || defined(FOURQ_CPU_CORTEX_M0)) && defined(__PIC__) &&          \
    !defined(FOURQ_BACKEND)
#define FOURQ_BACKEND FOURQ_BACKEND_PORTABLE
#endif
#if defined(FOURQ_CPU_AVR) || defined(FOURQ_CPU_MSP430) || defined(FOURQ_CPU_CORTEX_M4) ||         \
    defined(FOURQ_CPU_CORTEX_M0) || defined(FOURQ_CPU_X86_64) || defined(FOURQ_CPU_RV32) ||        \
    defined(FOURQ_CPU_AARCH64) || defined(FOURQ_CPU_ARMV7_NEON)
#ifndef FOURQ_BACKEND
#define FOURQ_BACKEND FOURQ_BACKEND_ASM
#endif
#elif !defined(FOURQ_BACKEND)
#define FOURQ_BACKEND FOURQ_BACKEND_PORTABLE
#elif FOURQ_BACKEND == FOURQ_BACKEND_ASM && defined(__riscv_mul) && !defined(FOURQ_RISCV_MULTIPLIES)
#error "fourq's assembly needs a constant-time multiplier: see FOURQ_PRODUCT in fourq_config.h"
#elif FOURQ_BACKEND == FOURQ_BACKEND_ASM
#error "fourq has no assembly for this CPU, compiler or memory model: use FOURQ_BACKEND_PORTABLE"
#endif
#if FOURQ_BACKEND != FOURQ_BACKEND_ASM && FOURQ_BACKEND != FOURQ_BACKEND_PORTABLE
#error "FOURQ_BACKEND must be FOURQ_BACKEND_ASM or FOURQ_BACKEND_PORTABLE"
#endif

/* FOURQ_MUL: how a variable point is multiplied. The ladder serves key exchange alone; in such a
 * build the other functions use the window method. */
#ifndef FOURQ_MUL
#define FOURQ_MUL FOURQ_MUL_ENDO
#endif
#if FOURQ_MUL != FOURQ_MUL_ENDO && FOURQ_MUL != FOURQ_MUL_WINDOW && FOURQ_MUL != FOURQ_MUL_LADDER
#error "FOURQ_MUL must be FOURQ_MUL_ENDO, FOURQ_MUL_WINDOW or FOURQ_MUL_LADDER"
#endif

/* FOURQ_W, FOURQ_V: the generator's comb, v * 2^(w-1) points of 96 bytes in flash. */
#ifndef FOURQ_W
#define FOURQ_W 5
#endif
#ifndef FOURQ_V
#define FOURQ_V 5
#endif
#if FOURQ_W < 2 || FOURQ_W > 8
#error "FOURQ_W must be from 2 to 8"
#endif
#if FOURQ_V < 1 || FOURQ_V > 8
#error "FOURQ_V must be from 1 to 8"
#endif

/* FOURQ_WP, FOURQ_WQ: the windows of verification, 2^wp points of 96 bytes in flash and 2^wq of
 * 128 bytes on the stack. Chips with little of either get smaller ones. */
#if defined(__MSP430__) || (defined(__AVR__) && __AVR_ARCH__ < 100)
#define FOURQ_DEFAULT_WP 6
#define FOURQ_DEFAULT_WQ 3
#else
#define FOURQ_DEFAULT_WP 8
#define FOURQ_DEFAULT_WQ 4
#endif
#ifndef FOURQ_WP
#define FOURQ_WP FOURQ_DEFAULT_WP
#endif
#ifndef FOURQ_WQ
#define FOURQ_WQ FOURQ_DEFAULT_WQ
#endif
#if FOURQ_WP < 2 || FOURQ_WP > 8
#error "FOURQ_WP must be from 2 to 8"
#endif
#if FOURQ_WQ < 2 || FOURQ_WQ > 5
#error "FOURQ_WQ must be from 2 to 5"
#endif

/* FOURQ_LOOKUP: where a secret may index a table. AUTO allows it in the memories of chips known to
 * have no cache there, and LINEAR nowhere. INDEX_RAM is your word that the stack is never cached,
 * and INDEX_ALL that flash is not either. */
#ifndef FOURQ_LOOKUP
#define FOURQ_LOOKUP FOURQ_LOOKUP_AUTO
#endif
#if FOURQ_LOOKUP < FOURQ_LOOKUP_AUTO || FOURQ_LOOKUP > FOURQ_LOOKUP_INDEX_ALL
#error "FOURQ_LOOKUP must be FOURQ_LOOKUP_AUTO, _LINEAR, _INDEX_RAM or _INDEX_ALL"
#endif

/* FOURQ_HASH: the hash of the signatures. */
#ifndef FOURQ_HASH
#define FOURQ_HASH FOURQ_HASH_SHA512
#endif
#if FOURQ_HASH != FOURQ_HASH_SHA512 && FOURQ_HASH != FOURQ_HASH_BLAKE2B
#error "FOURQ_HASH must be FOURQ_HASH_SHA512 or FOURQ_HASH_BLAKE2B"
#endif

/* FOURQ_PROTECTION: with FULL_TABLE the functions of fourq_protected.h also re-randomise their
 * whole table before each look-up, and mask the digits. NONE is for a program that does not call
 * them: it leaves them as FULL does. No value changes the functions of fourq.h. */
#ifndef FOURQ_PROTECTION
#define FOURQ_PROTECTION FOURQ_PROTECTION_FULL
#endif
#if FOURQ_PROTECTION < FOURQ_PROTECTION_NONE || FOURQ_PROTECTION > FOURQ_PROTECTION_FULL_TABLE
#error "FOURQ_PROTECTION must be FOURQ_PROTECTION_NONE, _FULL or _FULL_TABLE"
#endif

/* FOURQ_EVALUATION: if defined, a context can switch countermeasures off. Never for a product. */

/* FOURQ_VERIFY: if defined, every call of the arithmetic asserts the bounds that its header states,
 * and stops in fourq_bound_is_broken. The checks branch on secrets, so it is only for tests. */

/* FOURQ_PRODUCT: which multiplications take the same time for all operands. WIDE: that of two limbs
 * into two. NARROW: only the low 32 bits of a product. SHIFTS: none, so the portable C shifts and
 * adds under masks. That holds for Arm before version 6, where the instruction ends early, and
 * wherever the compiler calls a routine. It is also assumed of every CPU not named here. */
#ifndef FOURQ_PRODUCT
#if defined(__AVR_HAVE_MUL__) || defined(__ARM_ARCH_6M__) || defined(__ARM_ARCH_7M__) ||           \
    defined(__ARM_ARCH_8M_BASE__) || defined(__XTENSA__) ||                                        \
    (defined(__MSP430__) && defined(FOURQ_MPY_BASE))
#define FOURQ_PRODUCT FOURQ_PRODUCT_NARROW
#elif defined(__x86_64__) || defined(__i386__) || defined(__aarch64__) ||                          \
    defined(__powerpc64__) || defined(FOURQ_RISCV_MULTIPLIES) ||                                   \
    (defined(__ARM_ARCH) && __ARM_ARCH >= 6 && (defined(__thumb2__) || !defined(__thumb__)))
#define FOURQ_PRODUCT FOURQ_PRODUCT_WIDE
#else
#define FOURQ_PRODUCT FOURQ_PRODUCT_SHIFTS
#endif
#endif
#if FOURQ_PRODUCT < FOURQ_PRODUCT_WIDE || FOURQ_PRODUCT > FOURQ_PRODUCT_SHIFTS
#error "FOURQ_PRODUCT must be FOURQ_PRODUCT_WIDE, _NARROW or _SHIFTS"
#endif

/* FOURQ_WORD_BITS: the limb size of the portable C. The layout in memory is the same for all. */
#ifndef FOURQ_WORD_BITS
#if defined(FOURQ_CPU_CORTEX_M0) && FOURQ_BACKEND == FOURQ_BACKEND_ASM
#define FOURQ_WORD_BITS 32 /* for its alignment; products are made of halves */
#elif defined(__AVR__) || defined(__MSP430__) || FOURQ_PRODUCT == FOURQ_PRODUCT_NARROW
#define FOURQ_WORD_BITS 16
#elif defined(__SIZEOF_INT128__)
#define FOURQ_WORD_BITS 64
#else
#define FOURQ_WORD_BITS 32
#endif
#endif
#if FOURQ_WORD_BITS != 16 && FOURQ_WORD_BITS != 32 && FOURQ_WORD_BITS != 64
#error "FOURQ_WORD_BITS must be 16, 32 or 64"
#elif defined(__MSP430__) && FOURQ_WORD_BITS != 16
#error "on the MSP430, limbs wider than 16 bits compile to branches: leave FOURQ_WORD_BITS unset"
#elif FOURQ_WORD_BITS == 64 && FOURQ_PRODUCT == FOURQ_PRODUCT_NARROW
#error "limbs of 64 bits need FOURQ_PRODUCT_WIDE: leave FOURQ_WORD_BITS unset"
#endif

/* FOURQ_EXTERNAL_FP_MUL, FOURQ_EXTERNAL_FP2_MUL: if defined, you supply fourq_fp_mul or
 * fourq_fp2_mul, and every such multiplication calls yours. src/fp.h has the contract. */

#endif
