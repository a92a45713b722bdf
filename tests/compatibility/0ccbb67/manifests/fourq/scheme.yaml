name: fourq
description: FourQ key exchange and SchnorrQ signatures
sources: [adapter.c, protected.c, ../../../lib/fourq/src/**/*.c, ../../../lib/fourq/src/**/*.S]
source_boards:
  avr: avr
  msp430: msp430
  cortex_m0: [cortex-m0, cortex-m0plus]
  cortex_m4: [cortex-m4, cortex-m33]
  rv32: riscv
  x86_64: host
include: [../../../lib/fourq/include, ../../../lib/fourq/src]
vectors: [vectors.json, edge.json, subgroup.json, forged.json, hedged.json, long.json]
unaligned: true
hides_addresses: {lookup: linear}

replaceable:
  fp_mul:
    function: fourq_fp_mul
    macro: FOURQ_EXTERNAL_FP_MUL
    unused_by: [fp_add, fp_sub, fp_sqr, fp2_add, fp2_sub]
  fp2_mul:
    function: fourq_fp2_mul
    macro: FOURQ_EXTERNAL_FP2_MUL
    unused_by: [fp_add, fp_sub, fp_mul, fp_sqr, fp_inv, fp2_add, fp2_sub, fp2_sqr, fp2_inv]

options:
  backend:
    macro: FOURQ_BACKEND
    values: {asm: FOURQ_BACKEND_ASM, portable: FOURQ_BACKEND_PORTABLE}
    description: assembly for the CPU, or C alone
  mul:
    macro: FOURQ_MUL
    unused_with: {protection: [full, full-table]}
    values: {endo: FOURQ_MUL_ENDO, window: FOURQ_MUL_WINDOW, ladder: FOURQ_MUL_LADDER}
    description: with endomorphisms, without, or the small Montgomery ladder (key exchange only)
  w:
    macro: FOURQ_W
    unused_with: {protection: [full, full-table]}
    values: [2, 3, 4, 5, 6, 7, 8]
    default: 5
    description: width of the generator's comb, which has v * 2^(w-1) points in flash
  v:
    macro: FOURQ_V
    unused_with: {protection: [full, full-table]}
    values: [1, 2, 3, 4, 5, 6, 7, 8]
    default: 5
    description: blocks of the generator's comb
  wp:
    macro: FOURQ_WP
    values: [2, 3, 4, 5, 6, 7, 8]
    default: 8
    defaults: {"atxmega*": 8, avr: 6, msp430: 6}
    description: verification's window on the generator, with 2^wp points in flash
  wq:
    macro: FOURQ_WQ
    values: [2, 3, 4, 5]
    default: 4
    defaults: {"atxmega*": 4, avr: 3, msp430: 3}
    description: verification's window on the key, with 2^wq points on the stack
  lookup:
    macro: FOURQ_LOOKUP
    values: {auto: FOURQ_LOOKUP_AUTO, linear: FOURQ_LOOKUP_LINEAR}
    description: index tables where the memory has no cache, or always read every entry
  hash:
    macro: FOURQ_HASH
    values: {sha512: FOURQ_HASH_SHA512, blake2b: FOURQ_HASH_BLAKE2B}
    description: the signatures' hash
  protection:
    macro: FOURQ_PROTECTION
    values:
      none: FOURQ_PROTECTION_NONE
      full: FOURQ_PROTECTION_FULL
      full-table: FOURQ_PROTECTION_FULL_TABLE
    description: countermeasures against power analysis, timed with a cheap seeded random source
  multiplier:
    macro: FOURQ_MULTIPLIER
    values: [32, 16]
    boards: [msp430x]
    description: operand width at which the assembly uses the hardware multiplier

operations:
  fp_add:
    description: addition in Fp
    options: [backend, multiplier]
    inputs: [16, 16]
    outputs: [16]
    secrets: [1, 2]
    constant_time: true
  fp_sub:
    description: subtraction in Fp
    options: [backend, multiplier]
    inputs: [16, 16]
    outputs: [16]
    secrets: [1, 2]
    constant_time: true
  fp_mul:
    description: multiplication in Fp
    options: [backend, multiplier]
    inputs: [16, 16]
    outputs: [16]
    secrets: [1, 2]
    constant_time: true
  fp_sqr:
    description: squaring in Fp
    options: [backend, multiplier]
    inputs: [16]
    outputs: [16]
    secrets: [1]
    constant_time: true
  fp_inv:
    description: inversion in Fp
    options: [backend, multiplier]
    inputs: [16]
    outputs: [16]
    secrets: [1]
    constant_time: true
  fp2_add:
    description: addition in Fp2
    options: [backend, multiplier]
    inputs: [32, 32]
    outputs: [32]
    secrets: [1, 2]
    constant_time: true
  fp2_sub:
    description: subtraction in Fp2
    options: [backend, multiplier]
    inputs: [32, 32]
    outputs: [32]
    secrets: [1, 2]
    constant_time: true
  fp2_mul:
    description: multiplication in Fp2
    options: [backend, multiplier]
    inputs: [32, 32]
    outputs: [32]
    secrets: [1, 2]
    constant_time: true
  fp2_sqr:
    description: squaring in Fp2
    options: [backend, multiplier]
    inputs: [32]
    outputs: [32]
    secrets: [1]
    constant_time: true
  fp2_inv:
    description: inversion in Fp2
    options: [backend, multiplier]
    inputs: [32]
    outputs: [32]
    secrets: [1]
    constant_time: true
  decode:
    description: a compressed point to x and y
    options: [backend, multiplier]
    inputs: [32]
    outputs: [64]
    secrets: []
    constant_time: true
    zeroes_outputs: true
  check_subgroup:
    description: whether a compressed point has order N
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul, wq]
    only: {mul: [endo, window]}
    inputs: [32]
    secrets: []
  mul_fixed:
    description: k times the generator
    cases_per_point: 4
    options: [backend, multiplier, lookup, w, v]
    inputs: [32]
    outputs: [64]
    secrets: [1]
    constant_time: true
  mul_variable:
    description: k times any point of the curve
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul]
    only: {mul: [endo, window]}
    inputs: [32, 64]
    outputs: [64]
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  mul_subgroup:
    description: k times a point known to be in the subgroup, as the paper measures it
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul]
    only: {mul: [endo, window]}
    inputs: [32, 64]
    outputs: [64]
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  mul_double:
    description: k times the generator plus l times a point
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul, wp, wq]
    only: {mul: [endo, window]}
    inputs: [32, 32, 64]
    outputs: [64]
    secrets: []
    zeroes_outputs: true
  ecdh_static_32:
    description: a shared secret, from a 32-byte public key
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul, protection]
    inputs: [32, 32]
    outputs: [32]
    tx_bytes: 32
    rx_bytes: 32
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  ecdh_static_64:
    description: a shared secret, from a 64-byte public key
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul, protection]
    inputs: [32, 64]
    outputs: [32]
    tx_bytes: 64
    rx_bytes: 64
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  ecdh_ephemeral_32:
    description: a fresh 32-byte public key and a shared secret
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul, w, v, protection]
    inputs: [32, 32]
    outputs: [32, 32]
    tx_bytes: 32
    rx_bytes: 32
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  ecdh_ephemeral_64:
    description: a fresh 64-byte public key and a shared secret
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul, w, v, protection]
    inputs: [32, 64]
    outputs: [64, 32]
    tx_bytes: 64
    rx_bytes: 64
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  sign_keygen:
    description: a signing key pair
    cases_per_point: 4
    options: [backend, multiplier, lookup, w, v, hash, protection]
    inputs: [32]
    outputs: [32]
    secrets: [1]
    constant_time: true
  sign:
    description: a signature from a stored key pair
    cases_per_point: 4
    options: [backend, multiplier, lookup, w, v, hash, protection]
    inputs: [32, 32, length]
    made_from: {input 1: sign_keygen input 1, input 2: sign_keygen output 1}
    derived_inputs: {2: sign_keygen}
    outputs: [64]
    tx_bytes: 64
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  verify:
    description: checking a signature
    cases_per_point: 4
    options: [backend, multiplier, lookup, mul, wp, wq, hash]
    only: {mul: [endo, window]}
    inputs: [32, length, 64]
    made_from: {input 1: sign input 2, input 2: sign input 3, input 3: sign output 1}
    authenticates: 3
    rx_bytes: 64
    secrets: []
  sign_prehashed:
    description: a signature from a stored key pair, hashing the message first
    cases_per_point: 4
    streams: true
    options: [backend, multiplier, lookup, w, v, hash, protection]
    inputs: [32, 32, length]
    made_from: {input 1: sign_keygen input 1, input 2: sign_keygen output 1}
    derived_inputs: {2: sign_keygen}
    outputs: [64]
    tx_bytes: 64
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  verify_prehashed:
    description: checking a signature, hashing the message first
    cases_per_point: 4
    streams: true
    options: [backend, multiplier, lookup, mul, wp, wq, hash]
    only: {mul: [endo, window]}
    inputs: [32, length, 64]
    made_from: {input 1: sign_prehashed input 2, input 2: sign_prehashed input 3, input 3: sign_prehashed output 1}
    authenticates: 3
    rx_bytes: 64
    secrets: []
