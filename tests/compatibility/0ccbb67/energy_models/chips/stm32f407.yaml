description: STM32F407, with its peripherals off
voltage: {value: 3.3 V, kind: datasheet, source: "ST DS8626 rev 12, typical conditions"}
active:
  - {clock: 8 MHz, current: {value: 3 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 16 MHz, current: {value: 5 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 25 MHz, current: {value: 6 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 30 MHz, current: {value: 8 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 60 MHz, current: {value: 14 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 90 MHz, current: {value: 20 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 120 MHz, current: {value: 26 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 144 MHz, current: {value: 31 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
  - {clock: 168 MHz, current: {value: 40 mA, kind: datasheet, source: "ST DS8626 rev 12, table 20"}}
sleep_current:
  value: 280 uA
  high: 450 uA
  kind: datasheet
  source: >-
    ST DS8626 rev 12, table 23: Stop, with the regulator in low-power mode and the flash powered down.
    The high end has neither. Standby draws a few uA, but loses the RAM and so the keys
wake_time: {value: 110 us, low: 13 us, kind: datasheet, source: "ST DS8626 rev 12, table 29: from those two modes"}
