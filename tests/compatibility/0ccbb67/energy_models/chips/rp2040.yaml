description: RP2040's core supply, without its pins and external flash
voltage:
  value: 3.3 V
  kind: datasheet
  source: RP2040 datasheet, section 5.6. The regulator is linear, so the core's current flows at this voltage
active:
  - clock: 48 MHz
    current:
      value: 10.9 mA
      low: 9.4 mA
      high: 16.6 mA
      kind: datasheet
      source: >-
        RP2040 datasheet, section 5.7.2: a media player, typical and at worst. The low end is the boot
        loader. No use case there is pure computing
sleep_current:
  value: 0.39 mA
  low: 0.18 mA
  kind: datasheet
  source: >-
    RP2040 datasheet, section 5.7.2: the sleep mode, typical. The low end is dormant, from which only
    a pin or an external clock wakes it
