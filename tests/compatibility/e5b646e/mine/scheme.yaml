# What to compile, and what can be measured. Paths are relative to this file.
name: "mine"
description: Diffie-Hellman modulo 2^31 - 1. Far too small to be secure; put your own code here.

sources: [adapter.c, dh.c]   # files or globs, anywhere on disk
include: [.]
vectors: vectors.json        # a wrong answer never yields a number

options:                     # each is one C macro, which a sweep can vary
  method:
    description: how to raise to a power
    macro: DH_LADDER
    values: {ladder: 1, binary: 0}   # the first is the default

# Each has a BENCH_RUN in adapter.c. Sizes are in bytes; tx and rx are what goes on air.
# Reports estimate battery life for ecdh_ephemeral*, ecdh_static*, kem_*, sign and verify.
operations:
  dh_keygen: {inputs: [4], outputs: [4], tx_bytes: 4}
  dh_static: {inputs: [4, 4], outputs: [4], tx_bytes: 4, rx_bytes: 4}
