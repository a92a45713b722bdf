description: STM32L4R5, with the currents of smaller STM32L4 chips
voltage: {value: 3 V, kind: assumption, source: the source of the currents gives no voltage}
active:
  - current_per_clock:
      value: 100 uA/MHz
      low: 91 uA/MHz
      kind: related-part
      source: >-
        ST's headline figures for the STM32L476 and, at the low end, the STM32L496, as quoted by
        others; best cases, with the linear regulator
sleep_current:
  value: 2.86 uA
  low: 1.4 uA
  kind: related-part
  source: >-
    ST's headline figures for Stop 2 with the RTC, as quoted by others: the STM32L496, which keeps
    320 KB of RAM, and at the low end the STM32L476, which keeps 128 KB
wake_time: {value: 5 us, low: 4 us, kind: related-part, source: "ST's headline figures for waking from Stop: the STM32L496, and smaller chips"}
