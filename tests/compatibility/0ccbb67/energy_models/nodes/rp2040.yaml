description: An RP2040 with ZigBee on two AA cells
board: rp2040
cpu: cortex-m0plus
clock: 125 MHz
chip: rp2040
radio: zigbee
battery: 2xaa
