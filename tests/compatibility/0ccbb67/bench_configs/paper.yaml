description: Every configuration in Tables 1 to 6 of "FourQ on embedded devices" (Liu et al. 2017).
scheme: fourq
boards: [atxmega256a3, msp430fr5969, stm32f407]
sweeps:
  # Tables 1 to 4. The paper drives the MSP430's multiplier 16 bits at a time.
  - boards: [atxmega256a3, msp430fr5969]
    operations: [fp_add, fp_sub, fp_mul, fp_sqr, fp_inv]
    matrix: {multiplier: 16}
  # Its Cortex-M4 ran at 168 MHz for Table 3 and at 84 MHz otherwise. Rivals' figures have no wait
  # states, as ours have at 24 MHz.
  - operations: [fp2_add, fp2_sub, fp2_mul, fp2_sqr, fp2_inv]
    matrix: {multiplier: 16, clock: 168MHz}
  - operations: [mul_fixed, mul_subgroup, mul_variable, ecdh_static_32, ecdh_static_64,
                 ecdh_ephemeral_32, ecdh_ephemeral_64]
    matrix: {multiplier: 16, clock: [24MHz, 84MHz]}
  # Table 5.
  - boards: [atxmega256a3, msp430fr5969]
    operations: [sign_keygen, sign, verify]
    matrix: {multiplier: 16, hash: blake2b, wp: 8, wq: 4}
  - boards: stm32f407
    operations: [sign_keygen, sign, verify]
    matrix: {clock: [24MHz, 84MHz]}
  # Table 6, where the Cortex-M4 build is optimised for size.
  - boards: [atxmega256a3, msp430fr5969]
    operations: [ecdh_ephemeral_32, ecdh_ephemeral_64, sign, verify]
    matrix: {multiplier: 16, hash: blake2b, w: 4, v: 4, wp: [2, 6, 8]}
  - boards: stm32f407
    operations: [ecdh_static_32, ecdh_static_64, ecdh_ephemeral_32, ecdh_ephemeral_64, sign, verify]
    matrix: {clock: 84MHz, opt: Os, w: [4, 5], v: [4, 5], wp: [2, 6, 8]}
    exclude: [{w: 4, v: 5}, {w: 5, v: 4}]
