name: backends
description: The library's internal routines on raw operands, for the tests of its back ends.
sources: [adapter.c, ../../../lib/fourq/src/**/*.c, ../../../lib/fourq/src/**/*.S]
source_boards:
  avr: avr
  msp430: msp430
  cortex_m0: [cortex-m0, cortex-m0plus]
  cortex_m4: [cortex-m4, cortex-m33]
  rv32: riscv
  x86_64: host
  aarch64: host
  armv7_neon: []
include: [../../../lib/fourq/include, ../../../lib/fourq/src]
operations:
  copy: &small {inputs: [320, 10], outputs: [320, 2], max_cycles: 100000000}
  copy_if: *small
  swap_if: *small
  copy_bytes: *small
  clear: *small
  clear_bytes: *small
  flash_read: *small
  fp_add: *small
  fp_sub: *small
  fp_neg: *small
  fp_mul: *small
  fp_sqr: *small
  fp_sqr_n: *small
  fp_pow_chain: *small
  fp_inv: *small
  fp_canonical: *small
  fp_is_zero: *small
  fp_from_bytes: *small
  fp2_add: *small
  fp2_sub: *small
  fp2_neg: *small
  fp2_mul: *small
  fp2_sqr: *small
  fp2_inv: *small
  fp2_norm: *small
  fp2_set_one: *small
  fp2_canonical: *small
  fp2_is_zero: *small
  point_double: *small
  point_double_n: *small
  point_add: *small
  point_add_affine: *small
  cached_negate_if: *small
  table_select: &large {inputs: [1280, 10], outputs: [1280, 2], max_cycles: 100000000}
  comb_select: *small
  point_odd_multiples: *large
  point_add_digit: *large
  point_add_var: *large
  point_add_affine_var: *large
  point_add_comb_digit: *small
  point_add_flash_var: *small
  point_walk_var: *large
  endo_loop: *large
  comb_loop: *small
  ladder_step: *small
  program_run: *large
  bignum_mul: *small
  bignum_add: *small
  bignum_sub: *small
  scalar_reduce: *small
  scalar_reduce_times: *small
  scalar_sub_product: *small
  scalar_make_odd: *small
  scalar_is_reduced: *small
  scalar_decompose: *small
  scalar_decompose_signed: *small
  scalar_decompose_digits: *small
  recode_endo: *small
  recode_comb: *small
  sha512_compress: *small
  blake2b_compress: *small
  projective_scale: *small
  protected_select: {inputs: [1856, 10], outputs: [1856, 2], max_cycles: 100000000}
