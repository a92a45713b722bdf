description: MSP430FR5969
voltage: {value: 3 V, kind: assumption, source: the source of the currents gives no voltage}
active:
  - current_per_clock:
      value: 100 uA/MHz
      high: 125 uA/MHz
      kind: datasheet
      source: >-
        TI SLAS704, an approximate figure. The high end has the multiplier always at work, at the
        25 uA/MHz of a related part (MSP430FR6989, TI SLAS789D)
sleep_current: {value: 0.4 uA, kind: datasheet, source: "TI SLAS704, LPM3"}
