description: A sleepy IEEE 802.15.4 device on an nRF52840 at 0 dBm, with Thread's link security and no IP headers
extends: ble
rx_current: {value: 6.53 mA, kind: second-hand, source: "nRF52840 product specification, 5.2.1.5: the whole chip"}
ramp: {value: 130 us, low: 40 us, kind: second-hand, source: "nRF52840 product specification, 6.20.15.8; the low end is its fast mode"}
bit_rate: {value: 250 kbit/s, kind: second-hand, source: "IEEE 802.15.4, as in TI SWRS041c"}
frame_payload: {value: 106 B, kind: assumption, source: "127 bytes, less a header with short addresses (9), security (10) and checksum (2)"}
frame_overhead: {value: 27 B, kind: assumption, source: "those 21 bytes, and 6 of preamble and header"}
fragment_overhead: {value: 5 B, kind: assumption, source: a 6LoWPAN fragment header}
ack: {value: 11 B, kind: second-hand, source: "IEEE 802.15.4, as in TI SWRS041c"}
turnaround: {value: 192 us, kind: second-hand, source: "IEEE 802.15.4, as in TI SWRS041c"}
ble: null
ieee802154:
  typical_interval: {value: 7.5 s, kind: assumption, source: just within the 7.68 s for which a parent keeps a message}
  poll: {value: 28 B, kind: assumption, source: a frame's overhead and one byte of command}
