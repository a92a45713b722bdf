description: ZigBee as in zigbee, without network security
extends: zigbee
frame_payload: {value: 100 B, kind: datasheet, source: Silicon Labs' ZigBee stack}
frame_overhead:
  value: 33 B
  kind: datasheet
  source: >-
    27 of a frame's 127 bytes in Silicon Labs' ZigBee stack, and 6 of preamble and header
    (TI SWRS041c)
