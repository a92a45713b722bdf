description: LoRaWAN on an SX1276 module at +14 dBm, SF12 and 125 kHz
extends: lora-sf7
lora: {spreading_factor: 12, bandwidth: 125 kHz}
