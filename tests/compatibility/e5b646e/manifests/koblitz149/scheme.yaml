name: koblitz149
description: The Koblitz curve over GF(4^149), on the host.
sources: [adapter.c, ../../../lib/koblitz149/src/*.c]
include: ../../../lib/koblitz149/include
vectors: vectors.json
boards: host
unaligned: true
options:
  w: {macro: KOBLITZ149_W, values: [2, 3, 4], default: 3, description: width of the recoding}
  direction:
    macro: KOBLITZ149_DIRECTION
    values: {left-to-right: KOBLITZ149_LEFT_TO_RIGHT, right-to-left: KOBLITZ149_RIGHT_TO_LEFT}
  backend:
    macro: KOBLITZ149_BACKEND
    values: {auto: KOBLITZ149_BACKEND_AUTO, portable: KOBLITZ149_BACKEND_PORTABLE}
    description: auto uses PCLMULQDQ where the CPU has it
operations:
  mul_variable: {inputs: [32, 96], outputs: [96], secrets: 1, constant_time: true, zeroes_outputs: true}
