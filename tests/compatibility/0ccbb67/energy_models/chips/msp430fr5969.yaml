description: MSP430FR5969, with its program in FRAM
voltage: {value: 3 V, kind: datasheet, source: "TI SLAS704G, 5.4"}
active:
  - {clock: 1 MHz, cache_hits: 0 %, current: {value: 370 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 1 MHz, cache_hits: 50 %, current: {value: 240 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 1 MHz, cache_hits: 66 %, current: {value: 200 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 1 MHz, cache_hits: 75 %, current: {value: 170 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 1 MHz, cache_hits: 100 %, current: {value: 110 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 4 MHz, cache_hits: 0 %, current: {value: 1280 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 4 MHz, cache_hits: 50 %, current: {value: 745 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 4 MHz, cache_hits: 66 %, current: {value: 560 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 4 MHz, cache_hits: 75 %, current: {value: 480 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 4 MHz, cache_hits: 100 %, current: {value: 235 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 8 MHz, cache_hits: 0 %, current: {value: 2510 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 8 MHz, cache_hits: 50 %, current: {value: 1440 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 8 MHz, cache_hits: 66 %, current: {value: 1070 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 8 MHz, cache_hits: 75 %, current: {value: 890 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
  - {clock: 8 MHz, cache_hits: 100 %, current: {value: 420 uA, kind: datasheet, source: "TI SLAS704G, 5.4"}}
sleep_current:
  value: 0.5 uA
  low: 0.4 uA
  high: 0.9 uA
  kind: datasheet
  source: >-
    TI SLAS704G, 5.7: LPM3 at 25 °C with the RTC on a 3.7 pF crystal. The low end has the internal
    oscillator, and the high end is the maximum with a 12 pF crystal
wake_time:
  value: 18.5 us
  kind: datasheet
  source: "TI SLAS704G, table 5-10: waking takes 16.5 nAs, which is this long at 890 uA"
