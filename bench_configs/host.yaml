description: FourQ, the Koblitz curve and OpenSSL, side by side on this machine.
boards: native
sweeps:
  - scheme: fourq
    operations: [mul_variable, mul_subgroup, mul_fixed, ecdh_static_32, sign, verify]
  - scheme: fourq
    operations: mul_variable
    matrix: {backend: portable}
  - scheme: koblitz149
    matrix: {w: [2, 3, 4], direction: [left-to-right, right-to-left]}
  - scheme: [openssl-fourq, openssl-x25519, openssl-ed25519, openssl-p256]
