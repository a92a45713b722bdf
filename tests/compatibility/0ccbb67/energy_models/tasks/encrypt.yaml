title: Encrypt
description: Encrypt a reading and send it with its tag; both sides count the nonce
needs: send
steps:
  - {compute: aead_encrypt, length: send}
  - {send: send + tag}
