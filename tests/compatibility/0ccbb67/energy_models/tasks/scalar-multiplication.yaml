title: Scalar multiplication
description: Multiply a point that is not known in advance
ways:
  - operations: [mul_variable]
