description: LoRaWAN on an SX1276 module at +14 dBm, SF7 and 125 kHz
voltage: {value: 3.3 V, kind: second-hand, source: "SX1276 datasheet, table 6"}
tx_current:
  value: 38.9 mA
  low: 29 mA
  high: 87 mA
  kind: datasheet
  source: >-
    Microchip DS50002346D, table 2-5: the module RN2483 at +14.1 dBm. The ends are second-hand from
    the SX1276 datasheet, table 6: the bare chip at +13 dBm, and at +17 dBm on PA_BOOST, the only
    amplifier that an RFM95 connects
rx_current: {value: 11.5 mA, low: 10.8 mA, high: 12 mA, kind: second-hand, source: "SX1276 datasheet, table 6: the range is of its bands and gains"}
sleep_current: {value: 0.2 uA, high: 1 uA, kind: second-hand, source: "SX1276 datasheet, table 6: typical and maximum"}
ramp: {value: 1 ms, kind: datasheet, source: "Semtech's LoRaMac-node, sx1276.h: the wake-up time"}
lora: {spreading_factor: 7, bandwidth: 125 kHz}
frame_payload: {value: 242 B, kind: datasheet, source: "Semtech's LoRaMac-node: the most at any rate. The region may allow less"}
frame_overhead: {value: 13 B, kind: datasheet, source: "Semtech's LoRaMac-node: header, port and integrity code"}
fragment_overhead: {value: 3 B, kind: datasheet, source: "Semtech's LoRaMac-node, LmhpFragmentation.c: command and counter"}
lorawan:
  timing_error: {value: 10 ms, high: 20 ms, kind: datasheet, source: "Semtech's LoRaMac-node: its default, and its example's"}
