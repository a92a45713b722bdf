description: Each group of options varied around the defaults, the largest tables included.
scheme: fourq
boards: [atxmega256a3, msp430fr5969, stm32f407]
sweeps:
  - boards: [atxmega256a3, atmega128, msp430fr5969, msp430f1611, stm32f407, nrf51822]
  # The fixed-base comb.
  - operations: [ecdh_ephemeral_32, sign_keygen, sign]
    matrix: {w: [2, 3, 4, 5, 6, 7, 8], v: [1, 5, 8]}
  # The double-scalar windows.
  - operations: [mul_double, verify]
    matrix: {wp: [2, 6, 8], wq: [2, 3, 4, 5]}
  - operations: [ecdh_static_32, ecdh_static_64, ecdh_ephemeral_32]
    matrix: {mul: [endo, window, ladder], opt: [O2, Os]}
  - operations: [ecdh_static_32, ecdh_ephemeral_32, sign, verify]
    matrix: {opt: [Os, O3]}
  - operations: [ecdh_static_32, ecdh_static_64, ecdh_ephemeral_32, sign]
    matrix: {lookup: linear}
  - operations: [sign_keygen, sign, verify]
    matrix: {hash: blake2b}
  - operations: [fp_mul, fp2_mul, ecdh_static_32, sign, verify]
    matrix: {backend: portable}
  - boards: msp430fr5969
    operations: [fp_mul, fp2_mul, ecdh_static_32, ecdh_ephemeral_32, sign, verify]
    matrix: {multiplier: 16}
  - boards: stm32f407
    operations: [ecdh_ephemeral_32, sign, verify]
    matrix: {clock: [84MHz, 168MHz]}
