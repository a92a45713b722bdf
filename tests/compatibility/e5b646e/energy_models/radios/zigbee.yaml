description: ZigBee on a CC2420 at 0 dBm, with network security and acknowledgements
voltage: {value: 3 V, kind: second-hand, source: Avrora's model of the CC2420}
tx_current: {value: 17.4 mA, kind: second-hand, source: Avrora's model of the CC2420}
rx_current: {value: 18.8 mA, kind: second-hand, source: Avrora's model of the CC2420}
sleep_current: {value: 20 uA, kind: second-hand, source: "Avrora's model of the CC2420, powered down"}
bit_rate: {value: 250 kbit/s, kind: second-hand, source: Avrora's model of the CC2420}
frame_payload: {value: 82 B, kind: datasheet, source: Silicon Labs' ZigBee stack}
frame_overhead:
  value: 51 B
  kind: second-hand
  source: >-
    45 of a frame's 127 bytes in Silicon Labs' ZigBee stack, and 6 of preamble and header,
    not confirmed against IEEE 802.15.4
fragment_overhead: {value: 2 B, kind: datasheet, source: Silicon Labs' ZigBee stack}
ack: {value: 11 B, kind: second-hand, source: not confirmed against IEEE 802.15.4}
