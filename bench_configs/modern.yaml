description: Key exchange and signatures on the five boards with today's chips.
scheme: fourq
boards: [nrf52840, stm32l4r5, rp2040, rp2350-arm, rp2350-riscv]
sweeps:
  - operations:
      - ecdh_static_32
      - ecdh_ephemeral_32
      - sign_keygen
      - sign
      - verify
      - verify_prepared
      - mul_variable
      - mul_subgroup
      - mul_fixed
  - scheme: mukummer
    operations: [ecdh_static_48, sign, verify]
