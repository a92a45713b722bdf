name: gateway-device
description: A device's side of a signed key exchange
sources: [device.c, ../../lib/fourq/src/**/*.c, ../../lib/fourq/src/**/*.S]
include: ../../lib/fourq/include
operations:
  enrol: {inputs: [32], outputs: [32]}
  answer: {inputs: [32, 32, 32, 96], outputs: [96, 32], rx_bytes: 96, tx_bytes: 96}
