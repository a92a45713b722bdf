description: Every protocol operation on the paper's three boards, at two table sizes.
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
  - operations: verify
    matrix: {wp: 4}
