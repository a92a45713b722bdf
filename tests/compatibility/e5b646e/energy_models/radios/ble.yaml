description: Bluetooth Low Energy on an nRF52840 at 0 dBm and 1 Mbit/s, encrypted; off between messages
voltage: {value: 3 V, kind: assumption, source: the source of the currents gives no voltage}
tx_current: {value: 4.8 mA, kind: second-hand, source: Nordic's figure for the nRF52840}
rx_current: {value: 4.6 mA, kind: second-hand, source: Nordic's figure for the nRF52840}
bit_rate: {value: 1 Mbit/s, kind: second-hand, source: not confirmed against the Core Specification}
frame_payload: {value: 27 B, kind: second-hand, source: not confirmed against the Core Specification}
frame_overhead: {value: 14 B, kind: second-hand, source: not confirmed against the Core Specification}
ack: {value: 10 B, kind: assumption, source: an empty packet answers each one}
turnaround: {value: 150 us, kind: second-hand, source: not confirmed against the Core Specification}
