title: TLS 1.3 with a hybrid key exchange
description: Open a TLS 1.3 connection with raw public keys, whose secret needs a curve and a KEM
source: As tls13-rpk, with the key shares of draft-ietf-tls-ecdhe-mlkem.
sizes:
  # In DER. P-256's key has a longer wrapping, and its ECDSA signature has 71 bytes on average.
  raw_key: signing_key + (26 if signing_key == 65 else 12 if signing_key < 128 else 22)
  proof: 71 if signing_key == 65 else signature
  hello: 97 + kem_key + key
  server_hello: 63 + ciphertext + key
  # Certificate, CertificateVerify, Finished and the record's type.
  client_flight: 13 + raw_key + 8 + proof + 36 + 1
  server_flight: 18 + 15 + client_flight   # after EncryptedExtensions and CertificateRequest
steps:
  - {compute: ecdh_ephemeral*}
  - {compute: kem_keygen}
  - {send: hello}
  - {receive: server_hello + 5 + server_flight + 8}
  - {compute: kem_decapsulate}
  - {compute: aead_decrypt, length: server_flight, optional: true}
  - {compute: hash, length: hello + server_hello + server_flight + client_flight, optional: true}
  - {compute: hash, length: 96, times: 38, optional: true}   # the key schedule's 19 HMACs
  - {compute: verify, length: 130}
  - {compute: sign, length: 130}
  - {compute: aead_encrypt, length: client_flight, optional: true}
  - {send: 5 + client_flight + 8}
