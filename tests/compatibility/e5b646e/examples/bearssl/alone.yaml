description: BearSSL's X25519 and P-256
sweeps:
  - scheme: x25519.yaml
    boards: [atxmega256a3, msp430fr5969, stm32f407]
  - scheme: p256.yaml
    boards: [atxmega256a3, stm32f407]
  - scheme: p256.yaml
    boards: msp430fr5969
    matrix: {opt: Os}   # at O2 it does not fit
