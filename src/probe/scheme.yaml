name: probe
description: The small job that `doctor` runs on each board.
sources: probe.c
vectors: vectors.json
operations:
  multiply: {inputs: [2, 2], outputs: [4]}
