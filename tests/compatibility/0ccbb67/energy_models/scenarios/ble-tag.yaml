description: A connected Bluetooth sensor on a coin cell, which encrypts its readings and takes signed updates
node: nrf52840
radio: ble
battery: cr2032
link: {connection_interval: 1 s}
frame_loss: 5 %
activities:
  - {do: edhoc, every: 1 h}
  - {do: encrypt, every: 10 s, send: 16 B}
  - {do: firmware-update, every: 90 days, receive: 200 KB}
  - {energy: 40 uJ, every: 10 s}   # the sensor
