description: An RP2350's Arm core with ZigBee on two AA cells
board: rp2350-arm
cpu: cortex-m33
clock: 150 MHz
chip: rp2350
radio: zigbee
battery: 2xaa
