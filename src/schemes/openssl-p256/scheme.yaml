name: openssl-p256
description: The system's OpenSSL 3, P-256, through EVP with keys already loaded.
sources: adapter.c
archives: {libcrypto.a: libssl-dev, libz.a: zlib1g-dev, libzstd.a: libzstd-dev}
vectors: vectors.json
boards: host
operations:
  ecdh_static_65: {inputs: [32, 65], outputs: [32], tx_bytes: 65, rx_bytes: 65}
