title: Static key exchange
description: Agree on a secret with a stored key pair
ways:
  - operations: [ecdh_static*]
  - operations: [kem_decapsulate]
