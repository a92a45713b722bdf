title: EDHOC with signatures
description: Start an EDHOC handshake in which both sides sign
source: >-
  RFC 9528, method 0, with one-byte identifiers and the 8-byte tag of cipher suites 0 and 2. What is
  hashed and signed follows the first trace of RFC 9529, with the credential of the second.
sizes:
  share: 32 if key == 65 else 32 if key == 33 else key   # of P-256, x alone
  message_1: 3 + cbor(share)
  credential: 95
  signed: 51 + cbor(34 + credential)
  plaintext: 1 + cbor(signature)
steps:
  - {compute: ecdh_ephemeral*}
  - {send: message_1}
  - {receive: cbor(share + 1 + plaintext)}
  - {compute: hash, length: message_1, optional: true}
  - {compute: hash, length: cbor(share) + 34, optional: true}                       # TH_2
  - {compute: hash, length: 34 + plaintext + credential, times: 2, optional: true}  # TH_3 and TH_4
  # 9 HMACs of two hashes each, three of them for a 64-byte signature's keystream. The inner ones
  # of MAC_2 and MAC_3 take in a credential.
  - {compute: hash, length: 96, times: 16, optional: true}
  - {compute: hash, length: 108 + credential, times: 2, optional: true}
  - {compute: verify, length: signed}
  - {compute: sign, length: signed}
  - {compute: aead_encrypt, length: plaintext, optional: true}
  - {send: cbor(plaintext + 8)}
