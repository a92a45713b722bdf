description: A LoRaWAN meter at the edge of range, which encrypts its readings and takes signed commands
node: stm32l4r5
radio: lora-sf12
battery: ls26500
link: {region: EU868}
frame_loss: 10 %
activities:
  - {do: edhoc, every: 30 days}
  - {do: encrypt, every: 15 min, send: 24 B}
  - {do: verify, every: 7 days, receive: 16 B}
  - {energy: 20 uJ, every: 2 s}   # measuring the flow
