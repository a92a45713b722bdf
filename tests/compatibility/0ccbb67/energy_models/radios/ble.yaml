description: Bluetooth Low Energy on an nRF52840 at 0 dBm and 1 Mbit/s, encrypted
voltage: {value: 3 V, kind: second-hand, source: "nRF52840 product specification, 5.2.1, with DC/DC"}
tx_current: {value: 6.40 mA, kind: second-hand, source: "nRF52840 product specification, 5.2.1.5: the whole chip"}
rx_current: {value: 6.26 mA, kind: second-hand, source: "nRF52840 product specification, 5.2.1.5: the whole chip"}
wake_up:
  - time: {value: 1.5 ms, kind: datasheet, source: "S140 SoftDevice specification 2.1, 7.6: the time allowed for the crystal"}
    current:
      value: 580 uA
      low: 328 uA
      high: 833 uA
      kind: second-hand
      source: "nRF52840 product specification, ISTART_X32M: the middle of its range over five crystals"
  - time: {value: 299 us, kind: datasheet, source: "S140 SoftDevice specification 2.1, table 36: the stack's work in an event"}
    current: {value: 3.3 mA, kind: second-hand, source: "nRF52840 product specification, 5.2.1.3: the CPU"}
ramp: {value: 140 us, low: 40 us, kind: second-hand, source: "nRF52840 product specification, 6.20.15.8; the low end is its fast mode"}
bit_rate: {value: 1 Mbit/s, kind: second-hand, source: "Bluetooth's LE 1M, as in Apache NimBLE"}
frame_payload: {value: 27 B, kind: second-hand, source: "Bluetooth's default, as in Apache NimBLE"}
frame_overhead: {value: 14 B, kind: second-hand, source: "an empty packet, and the integrity code of 4 bytes, as in Apache NimBLE"}
ack: {value: 10 B, kind: second-hand, source: "an empty packet: preamble 1, access address 4, header 2, CRC 3"}
turnaround: {value: 150 us, kind: second-hand, source: "Bluetooth's inter-frame space, as in Apache NimBLE"}
ble:
  typical_interval: {value: 1 s, kind: assumption, source: a sensor that may take a second to answer}
  clock_error:
    value: 120 ppm
    low: 40 ppm
    high: 560 ppm
    kind: assumption
    source: >-
      Apache NimBLE's default of 60 ppm on each side. The low end is the two crystals of Nordic's power
      profiler; the high end has an RC oscillator on one side
