# Published figures of whole devices, against which the link models are checked. No constant of any
# model was taken from them or fitted to them. `unstated` is what a source leaves out, and how the
# gap was filled.
figures:
  - device: Puck.js (nRF52832), connected every 7.5 ms
    chip: nrf52840
    radio: ble
    link: {connection_interval: 7.5 ms}
    mean_current: 600 uA
    source: &espruino "[Espruino issue 2635](https://github.com/espruino/Espruino/issues/2635), and [Puck.js's manual](https://github.com/espruino/EspruinoDocs/blob/master/boards/Puck.js.md)"
  - device: Puck.js, connected every 200 ms
    chip: nrf52840
    radio: ble
    link: {connection_interval: 200 ms}
    mean_current: 40 uA
    source: *espruino
  - device: Puck.js, advertising every 375 ms
    chip: nrf52840
    radio: ble
    link: {advertising_interval: 375 ms}
    mean_current: 40 uA
    source: *espruino
    unstated: the advertisement's length, taken to be the full 31 bytes
  - device: MDBT42Q (nRF52832), connected every 7.5 ms
    chip: nrf52840
    radio: ble
    link: {connection_interval: 7.5 ms}
    mean_current: 900 uA
    source: "[Espruino's manual of the MDBT42Q](https://github.com/espruino/EspruinoDocs/blob/master/boards/MDBT42Q.md)"
    unstated: the interval, taken to be that of the same firmware on Puck.js
  - device: nRF52832 DK with Zephyr, one advertisement of 19 bytes
    radio: ble
    link: {advertising_interval: 1 s, advertising_data: 19 B}
    event_energy: 28.7 uJ
    source: "[BlueJoule](https://github.com/em-foundation/BlueJoule), at 3.3 V. The device takes no connections, and the model listens for them"
  - device: nRF52840 kit, advertising no data every second
    chip: nrf52840
    radio: ble
    link: {advertising_interval: 1 s, advertising_data: 0 B}
    mean_current: 20 uA
    source: Nordic's DevZone, thread 104405, second-hand. The kit drew 7 µA at rest, and was thought to be answering a scanner
  - device: nRF52840, predicted for one advertisement of 23 bytes
    measured: false
    radio: ble
    link: {advertising_interval: 1 s, advertising_data: 23 B}
    event_charge: 13.28 uC
    source: Nordic's Online Power Profiler, a calculator built on measurements, second-hand from DevZone's thread 80728
  - device: nRF52, predicted for advertising 15 bytes every 200 ms
    measured: false
    chip: nrf52840
    radio: ble
    link: {advertising_interval: 200 ms, advertising_data: 15 B}
    mean_current: 58 uA
    source: "The same calculator, as quoted in [Apache NimBLE's issue 868](https://github.com/apache/mynewt-nimble/issues/868)"
    unstated: the chip and the power, taken to be an nRF52840 at 0 dBm

  - device: nRF52840 DK 2.0.2, Thread, polling every second
    chip: nrf52840
    radio: ieee802154
    link: {poll_interval: 1 s}
    mean_current: 21.05 uA  # 1,263 uC a minute
    source: &nordic "[nRF Connect SDK, OpenThread power consumption](https://github.com/nrfconnect/sdk-nrf/blob/main/doc/nrf/protocols/thread/overview/power_consumption.rst), in two of its releases"
  - device: nRF52840 DK 3.0.2, the same with a later stack
    chip: nrf52840
    radio: ieee802154
    link: {poll_interval: 1 s}
    mean_current: 18.5 uA  # 1,110 uC a minute
    source: *nordic
  - device: nRF52833 DK, Thread, polling every second
    chip: nrf52840
    radio: ieee802154
    link: {poll_interval: 1 s}
    mean_current: 20.45 uA  # 1,227 uC a minute
    source: *nordic
  - device: nRF52840 DK 2.0.2, one poll of a synchronised child
    radio: ieee802154
    link: {poll_interval: 1 s}
    event_charge: 24.9 uC
    source: *nordic
    unstated: &frames the frames' lengths, taken to be those of a plain poll, which are shorter
  - device: nRF52840 DK 3.0.2, the same with a later stack
    radio: ieee802154
    link: {poll_interval: 1 s}
    event_charge: 21.0 uC
    source: *nordic
    unstated: *frames

  # Three papers measured each state of an uplink. The sums are for 10 bytes, which are on air for
  # 1,482.752 ms at SF12 and 61.696 ms at SF7.
  - device: EFM32 and SX1272 at +14 dBm, an uplink at SF12
    radio: lora-sf12
    link: {rx2_spreading_factor: 9}
    send: 10 B
    event_energy: 225.5 mJ  # 146.5 mW on air; 0.5 mJ before; windows of 6.4 and 1.3 mJ, and 0.03 before each
    source: &callebaut "Callebaut, Ottoy, Van der Perre 2019: the measured states in [their simulator](https://github.com/GillesC/LoRaEnergySim), summed for 10 bytes"
  - device: The same at SF7
    radio: lora-sf7
    link: {rx2_spreading_factor: 9}
    send: 10 B
    event_energy: 11.4 mJ  # the first window takes 0.5 mJ
    source: *callebaut
  - device: A node at +10 dBm, a confirmed uplink at SF12
    radio: lora-sf12
    changes: &ten_dbm {tx_current: 33.7 mA}
    link: {confirmed: true}
    send: 10 B
    event_charge: 52.4 mC  # 27 mA on air; 0.128 mC around it; 1,134 ms of listening at 10.76 mA
    source: &maudet "Maudet, Andrieux, Chevillon, Diouris 2021: the measured states [as others copied them](https://github.com/lkrzak/ijet2023/blob/7dbb842e52941b56717a016a63e6250f79448476/lora_transaction.m), summed for 10 bytes. The model has the RN2483's current at +10.4 dBm"
    unstated: &copy the radio, in that copy
  - device: The same at SF7
    radio: lora-sf7
    changes: *ten_dbm
    link: {confirmed: true}
    send: 10 B
    event_charge: 2.22 mC  # it listens for 39.8 ms
    source: *maudet
    unstated: *copy
  - device: A node that stays awake until its windows, an uplink at SF12
    radio: lora-sf12
    send: 10 B
    event_charge: 194 mC  # 83 mA on air; 57.7 mC until the second window ends; 12.9 mC before and after
    source: &casals "Casals, Mir, Vidal, Gomez 2017: the measured states in the same copy, summed for 10 bytes and windows a second apart"
    unstated: &power the radio and its power, in that copy
  - device: The same at SF7
    radio: lora-sf7
    send: 10 B
    event_charge: 73.0 mC  # 54.9 mC until the second window ends
    source: *casals
    unstated: *power
  - device: ATmega1284P and RFM95, 15 bytes at SF7, without the windows
    radio: lora-sf7
    changes: {tx_current: 87 mA, lorawan: null}
    send: 15 B
    event_charge: 8.56 mC  # 8.92 uWh at 3.75 V, through a linear regulator
    source: "[The Things Network's forum, topic 49404](https://www.thethingsnetwork.org/forum/t/v3-lmic-adr-tx-power-adjustment/49404)"
    unstated: what its full power is, taken to be +17 dBm on PA_BOOST
  - device: SenseCAP S2100, predicted for an uplink at SF12
    measured: false
    radio: lora-sx1262
    send: 11 B
    event_charge: 35.851 uAh
    source: &seeed "Seeed's battery life prediction sheet for SenseCAP S21xx, [in a copy](https://github.com/hslu-ige-laes/lora-devices-ttn/blob/master/docs/sensors/seeedstudio-sensecap-s2103_02.xlsx)"
    unstated: &sensecap >-
      how the charges were obtained; the payloads, taken from Seeed's decoders; and the radio, taken
      to be an SX1262's core on its high-power amplifier at +14 dBm
  - device: SenseCAP S2100, predicted for an uplink at SF7
    measured: false
    radio: lora-sx1262
    changes: {lora: {spreading_factor: 7, bandwidth: 125 kHz}}
    send: 11 B
    event_charge: 2.52 uAh
    source: *seeed
    unstated: *sensecap
  - device: SenseCAP S2120, predicted for an uplink at SF12
    measured: false
    radio: lora-sx1262
    send: 20 B
    event_charge: 51.9 uAh
    source: *seeed
    unstated: *sensecap
  - device: SenseCAP S2120, predicted for an uplink at SF7
    measured: false
    radio: lora-sx1262
    changes: {lora: {spreading_factor: 7, bandwidth: 125 kHz}}
    send: 20 B
    event_charge: 2.9 uAh
    source: *seeed
    unstated: *sensecap
  - device: An SX1272 node at +14 dBm, an uplink at SF12
    radio: lora-sf12
    send: 10 B
    event_energy: 0.39 J
    source: &irnas "[IRNAS, LoRaWAN power consumption](https://github.com/IRNAS/lorawan-power-consumption)"
    unstated: &board the board, its amplifier, and whether its processor sleeps until the windows
  - device: An SX1272 node at +14 dBm, an uplink at SF7
    radio: lora-sf7
    send: 10 B
    event_energy: 0.065 J
    source: *irnas
    unstated: *board
