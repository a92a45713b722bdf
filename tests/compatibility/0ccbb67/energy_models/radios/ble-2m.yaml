description: Bluetooth Low Energy as in ble-long, at 2 Mbit/s
extends: ble-long
rx_current:
  value: 6.86 mA
  kind: second-hand
  source: "nRF52840 product specification, 6.20.15.3: the receiver draws 0.6 mA more than at 1 Mbit/s"
bit_rate: {value: 2 Mbit/s, kind: second-hand, source: "Bluetooth's LE 2M, as in Apache NimBLE"}
frame_overhead: {value: 15 B, kind: second-hand, source: "as in ble, with a preamble of 2 bytes"}
ack: {value: 11 B, kind: second-hand, source: "as in ble, with a preamble of 2 bytes"}
