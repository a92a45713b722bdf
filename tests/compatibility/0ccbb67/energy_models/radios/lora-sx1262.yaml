description: LoRaWAN on an SX1262 matched for +22 dBm, at +14 dBm, SF12 and 125 kHz
extends: lora-sf12
voltage: {value: 3.3 V, kind: assumption, source: the source of the currents gives no voltage}
tx_current: {value: 90 mA, high: 118 mA, kind: second-hand, source: "SX1262 datasheet, table 3-6; the high end is at +22 dBm"}
rx_current: {value: 4.6 mA, high: 5.3 mA, kind: second-hand, source: "SX1262 datasheet; the high end is with boosted gain"}
sleep_current: {value: 0.6 uA, kind: second-hand, source: "SX1262 datasheet: with its configuration kept"}
ramp: {value: 3 ms, kind: datasheet, source: "Semtech's LoRaMac-node, sx126x.h: the wake-up time"}
