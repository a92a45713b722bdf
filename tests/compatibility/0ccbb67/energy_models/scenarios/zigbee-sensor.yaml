description: A sleepy ZigBee sensor that agrees on a key daily and signs a reading every 15 minutes
node: atxmega256a3
link: {poll_interval: 1 min}
frame_loss: 10 %
activities:
  - {do: key-exchange, every: 1 day}
  - {do: sign, every: 15 min, send: 40 B}
  - {energy: 100 uJ, every: 15 min}   # the sensor
