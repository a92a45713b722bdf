description: BearSSL's X25519 and P-256 beside FourQ
include: alone.yaml
scheme: fourq
boards: [atxmega256a3, msp430fr5969, stm32f407]
operations: [mul_variable, ecdh_static_32, ecdh_ephemeral_32, sign, verify]
