description: The paper's ZigBee transceiver, which pays for payload bits and nothing else
tx_energy_per_bit:
  value: 0.209 uJ
  kind: paper
  source: Liu, Longa, Pereira, Reparaz, Seo 2017, section 4.1
rx_energy_per_bit:
  value: 0.226 uJ
  kind: paper
  source: Liu, Longa, Pereira, Reparaz, Seo 2017, section 4.1
