name: probe
description: Reaches the parts of μKummer that its known answers do not.
sources:
  - probe.c
  - ../../../lib/mukummer/src/**/*.c
  - ../../../lib/mukummer/src/**/*.S
  - ../../../lib/fourq/src/fp.c
  - ../../../lib/fourq/src/scalar.c
  - ../../../lib/fourq/src/word.c
  - ../../../lib/fourq/src/backend/**/*.c
  - ../../../lib/fourq/src/backend/**/*.S
include:
  - ../../../lib/mukummer/include
  - ../../../lib/mukummer/src
  - ../../../lib/fourq/include
  - ../../../lib/fourq/src
operations:
  probe: {inputs: [1, 64], outputs: [64]}
