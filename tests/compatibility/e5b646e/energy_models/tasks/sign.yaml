title: Sign
description: Sign a short message and send the signature
ways:
  - operations: [sign]
