description: A sleepy ZigBee end device on a CC2420 at 0 dBm, with network security
voltage: {value: 3 V, kind: datasheet, source: "TI SWRS041c, 6.8"}
tx_current: {value: 17.4 mA, kind: datasheet, source: "TI SWRS041c, 6.10"}
rx_current: {value: 18.8 mA, kind: datasheet, source: "TI SWRS041c, 6.10"}
sleep_current: {value: 0.02 uA, high: 1 uA, kind: datasheet, source: "TI SWRS041c, 6.10: regulator off, typical and maximum"}
wake_up:
  - time: {value: 1.3 ms, high: 1.6 ms, kind: datasheet, source: "TI SWRS041c, 6.6 and 6.8: the regulator, then the crystal"}
    current: {value: 426 uA, kind: datasheet, source: "TI SWRS041c, 6.10: idle, with both running"}
ramp: {value: 192 us, kind: datasheet, source: "TI SWRS041c, 6.6: the PLL's lock time"}
bit_rate: {value: 250 kbit/s, kind: datasheet, source: TI SWRS041c}
frame_payload: {value: 82 B, kind: datasheet, source: Silicon Labs' ZigBee stack}
frame_overhead:
  value: 51 B
  kind: datasheet
  source: 45 of a frame's 127 bytes in Silicon Labs' ZigBee stack, and 6 of preamble and header (TI SWRS041c)
fragment_overhead: {value: 2 B, kind: datasheet, source: Silicon Labs' ZigBee stack}
ack: {value: 11 B, kind: datasheet, source: "TI SWRS041c: 5 bytes, and 6 of preamble and header"}
turnaround: {value: 192 us, kind: datasheet, source: "TI SWRS041c, 6.6"}
ieee802154:
  typical_interval: {value: 7.5 s, kind: assumption, source: just within the 7.68 s for which a parent keeps a message}
  poll: {value: 18 B, kind: datasheet, source: "TI SWRA625B, 5.1"}
