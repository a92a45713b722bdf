description: A ZigBee sensor that agrees on a key daily and signs a reading every 15 minutes
node: atxmega256a3
frame_loss: 10 %
activities:
  - {do: key-exchange, every: 1 day}
  - {do: sign, every: 15 min, send: 40 B}
