description: The paper's configurations, and every operation on every simulated board.
include:
  - paper.yaml
  - ../examples/bearssl/alone.yaml
  - ../examples/libsodium/alone.yaml
  - ../examples/mbedtls/alone.yaml
scheme: fourq
boards: [atxmega256a3, atmega128, msp430fr5969, msp430f1611, stm32f407, nrf51822,
         nrf52840, stm32l4r5, rp2040, rp2350-arm, rp2350-riscv]
sweeps:
  - {}
  - boards: [atxmega256a3, msp430fr5969]
    operations: [sign_keygen, sign, verify]
    matrix: {hash: blake2b}
  # The smallest builds: in flash, and in RAM.
  - boards: [atxmega256a3, msp430fr5969, stm32f407]
    operations: [ecdh_static_32, ecdh_ephemeral_32]
    matrix: {mul: ladder, opt: Os}
  - boards: [atxmega256a3, msp430fr5969, stm32f407, nrf51822,
             nrf52840, stm32l4r5, rp2040, rp2350-arm, rp2350-riscv]
    operations: [check_subgroup, mul_double, verify, verify_prehashed, verify_streamed]
    matrix: {wq: 2}
  # Side-channel protection. On the Cortex-M4 these are the six figures of the paper's Section 5.2.
  - boards: stm32f407
    operations: [ecdh_static_32, ecdh_static_64, sign]
    matrix: {protection: [full, full-table], clock: [24MHz, 84MHz]}
  - operations: [ecdh_static_32, sign]
    matrix: {protection: [full, full-table]}
  # The comb's table, for the grid of w against v.
  - boards: [atxmega256a3, msp430fr5969, stm32f407]
    operations: [ecdh_ephemeral_32, sign]
    matrix: {w: [3, 4, 5, 6], v: [1, 4, 5]}
  # A longer message, for the cycles per byte.
  - operations: [sign, verify]
    matrix: {length: 1024}
  # Running slowly against racing to sleep.
  - boards: stm32f407
    operations: [ecdh_ephemeral_32, sign, verify]
    matrix: {clock: 168MHz}
  # μKummer: everything on the two CPUs of its paper, and the protocols elsewhere.
  - scheme: mukummer
    boards: [atmega128, nrf51822]
  - scheme: mukummer
    boards: [atxmega256a3, msp430fr5969, msp430f1611, stm32f407,
             nrf52840, stm32l4r5, rp2040, rp2350-arm, rp2350-riscv]
    operations: [ecdh_static_48, sign, verify]
  # What the shipped scenarios need on their boards: a cipher, a hash, and rivals.
  - scheme: [../examples/mbedtls/aes-ccm.yaml, ../examples/mbedtls/sha256.yaml,
             ../examples/libsodium/chacha20-poly1305.yaml]
    boards: [nrf52840, stm32l4r5]
    matrix: {length: [16, 64, 1024]}
  - scheme: [../examples/libsodium/x25519.yaml, ../examples/libsodium/ed25519.yaml,
             ../examples/mbedtls/p256.yaml]
    boards: [nrf52840, stm32l4r5]
  - scheme: [../examples/libsodium/ed25519.yaml, ../examples/mbedtls/p256.yaml]
    boards: nrf52840
    operations: [sign, verify]
    matrix: {length: 1024}
