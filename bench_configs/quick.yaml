description: Every protocol operation on the paper's three boards, at a few table sizes.
scheme: fourq
boards: [atxmega256a3, msp430fr5969, stm32f407]
sweeps:
  - operations:
      - ecdh_static_32
      - ecdh_static_64
      - ecdh_ephemeral_32
      - ecdh_ephemeral_64
      - sign_keygen
      - sign
      - verify
      - sign_prehashed
      - verify_prehashed
      - mul_variable
      - mul_subgroup
      - mul_fixed
  - operations: [ecdh_ephemeral_32, ecdh_ephemeral_64, sign_keygen, sign, mul_fixed]
    matrix: {w: 4, v: 4}
  # With the defaults, these make a w × v grid.
  - operations: [ecdh_ephemeral_32, sign]
    matrix: {w: [4, 5], v: [4, 5]}
  - operations: verify
    matrix: {wp: 4}
