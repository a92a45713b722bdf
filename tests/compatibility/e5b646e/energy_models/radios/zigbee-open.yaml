description: ZigBee on a CC2420 at 0 dBm, without network security
extends: zigbee
frame_payload: {value: 100 B, kind: datasheet, source: Silicon Labs' ZigBee stack}
frame_overhead:
  value: 33 B
  kind: second-hand
  source: >-
    27 of a frame's 127 bytes in Silicon Labs' ZigBee stack, and 6 of preamble and header,
    not confirmed against IEEE 802.15.4
