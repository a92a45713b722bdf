name: openssl-fourq
description: Our provider in the system's OpenSSL 3, FourQ, through EVP with keys already loaded and so decompressed.
sources:
  - adapter.c
  - ../../../lib/fourq-openssl/src/*.c
  - ../../../lib/fourq/src/**/*.c
  - ../../../lib/fourq/src/**/*.S
include: ../../../lib/fourq/include
archives: {libcrypto.a: libssl-dev, libz.a: zlib1g-dev, libzstd.a: libzstd-dev}
vectors: vectors.json
boards: host
operations:
  ecdh_static_32: {inputs: [32, 32], outputs: [32], tx_bytes: 32, rx_bytes: 32}
