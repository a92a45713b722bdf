title: Verify
description: Receive a signature and check it with a stored public key
ways:
  - operations: [verify]
