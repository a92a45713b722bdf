title: Key exchange
description: Agree on a secret with a fresh key pair
ways:
  - operations: [ecdh_ephemeral*]
  - operations: [kem_keygen, kem_decapsulate]
  - operations: [ecdh_static*]
    times: 2
    note: estimated as two static exchanges, with no fixed-base speed-up
