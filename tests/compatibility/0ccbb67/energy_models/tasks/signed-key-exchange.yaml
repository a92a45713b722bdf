title: Signed key exchange
description: Exchange fresh keys, and each sign a digest of both with a key that the other knows
source: The bare pattern, with no headers or identities. It follows no standard.
ways:
  - steps:
      - {compute: ecdh_ephemeral*}
      - {send: key}
      - {receive: key + signature}
      - {compute: hash, length: 2 * key, optional: true}
      - {compute: verify, length: 33}   # the digest, and a byte for the signer's role
      - {compute: sign, length: 33}
      - {send: signature}
  - steps:
      - {compute: kem_keygen}
      - {send: kem_key}
      - {receive: ciphertext + signature}
      - {compute: hash, length: kem_key + ciphertext, optional: true}
      - {compute: verify, length: 33}
      - {compute: kem_decapsulate}
      - {compute: sign, length: 33}
      - {send: signature}
