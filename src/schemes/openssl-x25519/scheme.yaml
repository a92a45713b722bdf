name: openssl-x25519
description: The system's OpenSSL 3, X25519, through EVP with keys already loaded.
sources: adapter.c
archives: {libcrypto.a: libssl-dev, libz.a: zlib1g-dev, libzstd.a: libzstd-dev}
vectors: vectors.json
boards: host
operations:
  ecdh_static_32: {inputs: [32, 32], outputs: [32], tx_bytes: 32, rx_bytes: 32}
