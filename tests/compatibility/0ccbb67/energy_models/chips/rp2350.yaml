description: RP2350 on a Pico 2, with the board's regulator and flash, running one Arm core
voltage: {value: 5 V, kind: datasheet, source: "Pico 2 datasheet, section 4.1: the USB supply"}
active:
  - clock: 150 MHz
    current:
      value: 9.38 mA
      low: 7.74 mA
      kind: datasheet
      source: >-
        Pico 2 datasheet, section 4.1.2: CoreMark on one core, taken to be an Arm core at the default
        clock. The low end is the chip alone at 150 MHz: 38.7 mW, quoted second-hand from the RP2350
        datasheet, section 14.9.7.3
sleep_current:
  value: 233 uA
  low: 187 uA
  kind: datasheet
  source: >-
    Pico 2 datasheet, section 4.1.1: state P1.0, with the cores off and all RAM kept. The low end keeps
    half of it (P1.5)
