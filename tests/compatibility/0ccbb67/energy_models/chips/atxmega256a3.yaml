description: ATxmega256A3
voltage: {value: 3 V, kind: datasheet, source: "Atmel 8068T, table 34-1"}
active:
  - {clock: 1 MHz, current: {value: 697 uA, kind: datasheet, source: "Atmel 8068T, table 34-1"}}
  - {clock: 2 MHz, current: {value: 1.34 mA, high: 1.8 mA, kind: datasheet, source: "Atmel 8068T, table 34-1: typical and maximum"}}
  - {clock: 32 MHz, current: {value: 15.7 mA, high: 18 mA, kind: datasheet, source: "Atmel 8068T, table 34-1: typical and maximum"}}
sleep_current:
  value: 0.7 uA
  high: 4 uA
  kind: datasheet
  source: "Atmel 8068T, table 34-1: power-save with the real-time counter, typical and maximum"
wake_time: {value: 10.3 us, low: 4.5 us, kind: datasheet, source: "Atmel 8068T, table 34-19: on the 2 MHz RC oscillator, or an external clock"}
