title: Sign
description: Sign a message and send the signature
ways:
  - operations: [sign]
