title: Signed firmware update
description: Receive an image, hash it and check the digest's signature; writing flash is not counted
source: >-
  MCUboot's design document: a 32-byte header, and a trailer with the image's SHA-256, the key's
  and a signature, each behind 4 bytes.
needs: receive
steps:
  - {receive: 32 + receive + 4 + 36 + 36 + 4 + signature}
  - {compute: hash, length: 32 + receive}
  - {compute: verify, length: 32}
