name: bearssl-x25519
description: X25519 from BearSSL 0.6
folders:
  BEARSSL_DIR:
    default: bearssl
    hint: Run ci/fetch-bearssl, or set BEARSSL_DIR to a folder of BearSSL 0.6's sources.
sources:
  - x25519.c
  - $BEARSSL_DIR/src/ec/ec_c25519_[im][13][15].c
  - $BEARSSL_DIR/src/codec/ccopy.c
  - $BEARSSL_DIR/src/int/i[13][15]_[adem]*.c
  - $BEARSSL_DIR/src/int/i[13][15]_sub.c
include: [$BEARSSL_DIR/inc, $BEARSSL_DIR/src]
vectors: x25519.json
options:
  implementation:
    description: m is specialised for the curve, i is generic; then the bits in a limb
    macro: IMPLEMENTATION
    values:
      m31: br_ec_c25519_m31
      m15: br_ec_c25519_m15
      i31: br_ec_c25519_i31
      i15: br_ec_c25519_i15
operations:
  ecdh_static_32: {inputs: [32, 32], outputs: [32], tx_bytes: 32, rx_bytes: 32}
  ecdh_ephemeral_32: {inputs: [32, 32], outputs: [32, 32], tx_bytes: 32, rx_bytes: 32}
