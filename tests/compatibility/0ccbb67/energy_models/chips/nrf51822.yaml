description: nRF51822, with the active current of another Cortex-M0
voltage: {value: 3.6 V, kind: related-part, source: "STM32F031 datasheet, table 23"}
active:
  - clock: 8 MHz
    current: {value: 2.2 mA, kind: related-part, source: "STM32F031 datasheet, table 23"}
sleep_current: {value: 2.6 uA, kind: second-hand, source: Nordic's figure for System ON}
