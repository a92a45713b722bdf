description: ATxmega256A3, with the currents of the XMEGA D4
voltage: {value: 3 V, kind: related-part, source: "XMEGA D4, Atmel 8135L, table 32-4"}
active:
  - clock: 32 MHz
    current: {value: 9.8 mA, kind: related-part, source: "XMEGA D4, Atmel 8135L, table 32-4"}
sleep_current:
  value: 0.7 uA
  kind: related-part
  source: XMEGA D4, Atmel 8135L, table 32-4, with the real-time counter running
