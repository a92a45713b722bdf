title: TLS 1.3 with raw public keys
description: Open a TLS 1.3 connection in which both sides sign, and send a key with no certificate
source: >-
  RFC 8446 and RFC 7250, as draft-ietf-iotops-security-protocol-comparison counts them: the
  mandatory extensions alone, 8-byte tags, and no TCP or IP.
sizes:
  # In DER. P-256's key has a longer wrapping, and its ECDSA signature has 71 bytes on average.
  raw_key: signing_key + (26 if signing_key == 65 else 12 if signing_key < 128 else 22)
  proof: 71 if signing_key == 65 else signature
  hello: 97 + key
  server_hello: 63 + key
  # Certificate, CertificateVerify, Finished and the record's type.
  client_flight: 13 + raw_key + 8 + proof + 36 + 1
  server_flight: 18 + 15 + client_flight   # after EncryptedExtensions and CertificateRequest
steps:
  - {compute: ecdh_ephemeral*}
  - {send: hello}
  - {receive: server_hello + 5 + server_flight + 8}
  - {compute: aead_decrypt, length: server_flight, optional: true}
  - {compute: hash, length: hello + server_hello + server_flight + client_flight, optional: true}
  - {compute: hash, length: 96, times: 38, optional: true}   # the key schedule's 19 HMACs
  - {compute: verify, length: 130}
  - {compute: sign, length: 130}
  - {compute: aead_encrypt, length: client_flight, optional: true}
  - {send: 5 + client_flight + 8}
