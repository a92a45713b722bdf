title: EDHOC with static keys
description: Start an EDHOC handshake in which both sides prove a static Diffie-Hellman key
source: >-
  RFC 9528, method 3, with one-byte identifiers and the 8-byte MAC and tag of cipher suites 0 and 2.
  What is hashed follows the second trace of RFC 9529.
sizes:
  share: 32 if key == 65 else 32 if key == 33 else key   # of P-256, x alone
  message_1: 3 + cbor(share)
  credential: 95
steps:
  - {compute: ecdh_ephemeral*}
  - {send: message_1}
  - {receive: cbor(share + 2 + cbor(8))}
  - {compute: ecdh_static*, times: 2}
  - {compute: hash, length: message_1, optional: true}
  - {compute: hash, length: cbor(share) + 34, optional: true}           # TH_2
  - {compute: hash, length: 45 + credential, times: 2, optional: true}  # TH_3 and TH_4
  # 11 HMACs of two hashes each. The inner ones of MAC_2 and MAC_3 take in a credential.
  - {compute: hash, length: 96, times: 20, optional: true}
  - {compute: hash, length: 108 + credential, times: 2, optional: true}
  - {compute: aead_encrypt, length: 1 + cbor(8), optional: true}
  - {send: cbor(1 + cbor(8) + 8)}
