description: A LoRa meter at the edge of range that signs a reading hourly and checks a command daily
node: stm32f407
radio: lora-sf12
battery: ls26500
frame_loss: 10 %
activities:
  - {do: key-exchange, every: 7 days}
  - {do: sign, every: 1 h, send: 24 B}
  - {do: verify, every: 1 day, receive: 16 B}
