description: MSP430F1611, as on the TelosB mote
voltage: {value: 3 V, kind: datasheet, source: "TI SLAS368G, page 27"}
active:
  - clock: 1 MHz
    current:
      value: 500 uA
      high: 600 uA
      kind: datasheet
      source: TI SLAS368G, page 27, typical and maximum
sleep_current:
  value: 2.6 uA
  high: 3 uA
  kind: datasheet
  source: TI SLAS368G, page 27, LPM3 at 25 °C, typical and maximum
