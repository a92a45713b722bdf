description: An nRF51822's processor with ZigBee on two AA cells, like the other nodes
board: nrf51822
cpu: cortex-m0
clock: 16 MHz
chip: nrf51822
radio: zigbee
battery: 2xaa
