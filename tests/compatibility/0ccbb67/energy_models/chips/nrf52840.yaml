description: nRF52840, with its DC/DC converter on
voltage: {value: 3 V, kind: second-hand, source: "Nordic's product specification, section 5.2.1"}
active:
  - clock: 64 MHz
    current:
      value: 3.3 mA
      high: 6.3 mA
      kind: second-hand
      source: >-
        Nordic's product specification, section 5.2.1.3: CoreMark from flash (ICPU0). The high end is
        without the converter (ICPU1)
sleep_current:
  value: 3.16 uA
  kind: second-hand
  source: "Nordic's product specification, section 5.2.1.1: all RAM kept and the RTC on (ION_RAMON_RTC)"
