description: Bare LoRa packets on an SX1276 at +13 dBm, SF7 and 125 kHz, unacknowledged
voltage: {value: 3.3 V, kind: second-hand, source: Semtech's figures for the SX1276}
tx_current: {value: 29 mA, kind: second-hand, source: Semtech's figures for the SX1276}
rx_current: {value: 9.9 mA, kind: second-hand, source: Semtech's figures for the SX1276}
sleep_current: {value: 0.2 uA, kind: second-hand, source: Semtech's figures for the SX1276}
lora: {spreading_factor: 7, bandwidth: 125 kHz}
frame_payload: {value: 255 B, kind: assumption, source: the most that a one-byte length can give}
