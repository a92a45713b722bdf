title: Decrypt
description: Receive a command with its tag and decrypt it; both sides count the nonce
needs: receive
steps:
  - {receive: receive + tag}
  - {compute: aead_decrypt, length: receive}
