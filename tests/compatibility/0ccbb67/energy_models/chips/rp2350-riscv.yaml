extends: rp2350
description: RP2350 on a Pico 2, running one RISC-V core at the current of an Arm core
active:
  - clock: 150 MHz
    current:
      value: 9.38 mA
      low: 7.74 mA
      kind: related-part
      source: the chip rp2350's figures, since none was found for its RISC-V cores
