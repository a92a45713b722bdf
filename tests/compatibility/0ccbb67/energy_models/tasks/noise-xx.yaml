title: Noise XX
description: Start a Noise XX handshake, in which each side sends and proves a static key
source: The Noise Protocol Framework, sections 3, 5 and 7, with empty payloads and a 32-byte hash
steps:
  - {compute: ecdh_ephemeral*}
  - {send: key}                      # e
  - {receive: key + key + 16 + 16}   # e, ee, s, es
  - {compute: ecdh_static*, times: 2}
  - {compute: aead_decrypt, length: key, optional: true}
  - {compute: aead_decrypt, length: 0, optional: true}
  - {compute: aead_encrypt, length: key, optional: true}
  - {compute: aead_encrypt, length: 0, optional: true}
  # MixHash takes in four keys, the prologue and three payloads.
  - {compute: hash, length: 32 + key, times: 2, optional: true}
  - {compute: hash, length: 48 + key, times: 2, optional: true}
  - {compute: hash, length: 32, times: 2, optional: true}
  - {compute: hash, length: 48, times: 2, optional: true}
  # MixKey three times and Split once: three HMACs each, of two hashes.
  - {compute: hash, length: 96, times: 24, optional: true}
  - {send: key + 16 + 16}            # s, se
