description: A Bluetooth tag on a coin cell that agrees on a key hourly and signs its status every minute
node: msp430fr5969
radio: ble
battery: cr2032
frame_loss: 5 %
activities:
  - {do: key-exchange, every: 1 h}
  - {do: sign, every: 1 min, send: 16 B}
