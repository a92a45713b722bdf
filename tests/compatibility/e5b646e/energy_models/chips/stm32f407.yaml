description: STM32F407
voltage: {value: 3.3 V, kind: assumption, source: the source of the currents gives no voltage}
active:
  - clock: 168 MHz
    current_per_clock:
      value: 238 uA/MHz
      kind: second-hand
      source: ST's product description; a best case
sleep_current:
  value: 4 uA
  low: 1.7 uA
  kind: second-hand
  source: ST's figures for standby, which loses the contents of RAM
