description: ATmega128L, as on the MICAz mote
voltage: {value: 3 V, kind: assumption, source: the source of the currents gives no voltage}
active:
  - clock: 7.37 MHz
    energy_per_cycle:
      value: 4.07 nJ
      low: 3.26 nJ
      high: 4.88 nJ
      kind: paper
      source: >-
        Liu, Longa, Pereira, Reparaz, Seo 2017, section 4.1. The range is 8 to 12 mA at 3 V, from
        Crossbow's MPR/MIB manual 7430-0021-06, tables 6-2 and 6-3
sleep_current:
  value: 8 uA
  high: 10 uA
  kind: datasheet
  source: Crossbow MPR/MIB manual 7430-0021-06, tables 6-2 and 6-3
