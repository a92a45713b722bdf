name: mukummer
description: μKummer key exchange and signatures, on FourQ's base field
sources:
  - adapter.c
  - ../../../lib/mukummer/src/**/*.c
  - ../../../lib/mukummer/src/**/*.S
  - ../../../lib/fourq/src/fp.c
  - ../../../lib/fourq/src/scalar.c
  - ../../../lib/fourq/src/word.c
  - ../../../lib/fourq/src/backend/**/*.c
  - ../../../lib/fourq/src/backend/**/*.S
source_boards:
  avr: avr
  msp430: msp430
  cortex_m0: [cortex-m0, cortex-m0plus]
  cortex_m4: [cortex-m4, cortex-m33]
  rv32: riscv
  x86_64: host
  aarch64: host
  armv7_neon: []
include:
  - ../../../lib/mukummer/include
  - ../../../lib/mukummer/src
  - ../../../lib/fourq/include
  - ../../../lib/fourq/src
vectors: [vectors.json, edge.json, model.json]
unaligned: true

options:
  backend:
    macro: FOURQ_BACKEND
    values: {asm: FOURQ_BACKEND_ASM, portable: FOURQ_BACKEND_PORTABLE}
    description: assembly for the CPU, or C alone

operations:
  mul_variable:
    description: the ladder alone, from a wrapped point to a projective one, as in the paper
    options: [backend]
    inputs: [32, 48]
    outputs: [48]
    secrets: [1]
    constant_time: true
  mul_jacobian:
    description: k times a point of the Jacobian, with its validation and projection
    options: [backend]
    inputs: [32, 64]
    outputs: [64]
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  ecdh_static_48:
    description: a shared secret, from a 48-byte public key
    options: [backend]
    inputs: [32, 48]
    outputs: [48]
    tx_bytes: 48
    rx_bytes: 48
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  ecdh_ephemeral_48:
    description: a fresh 48-byte public key and a shared secret
    options: [backend]
    inputs: [32, 48]
    outputs: [48, 48]
    tx_bytes: 48
    rx_bytes: 48
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  sign_keygen:
    description: a signing key pair
    options: [backend]
    inputs: [32]
    outputs: [32]
    secrets: [1]
    constant_time: true
  sign:
    description: a signature from a stored key pair
    options: [backend]
    inputs: [32, 32, length]
    made_from: {input 1: sign_keygen input 1, input 2: sign_keygen output 1}
    derived_inputs: {2: sign_keygen}
    outputs: [48]
    tx_bytes: 48
    secrets: [1]
    constant_time: true
    zeroes_outputs: true
  verify:
    description: checking a signature
    options: [backend]
    inputs: [32, length, 48]
    made_from: {input 1: sign input 2, input 2: sign input 3, input 3: sign output 1}
    authenticates: 3
    rx_bytes: 48
    secrets: []
