description: Bluetooth Low Energy as in ble, with the data length extension
extends: ble
frame_payload: {value: 251 B, kind: second-hand, source: "Bluetooth's maximum, as in Apache NimBLE"}
