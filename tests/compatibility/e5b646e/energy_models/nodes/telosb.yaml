description: A TelosB mote's MSP430F1611 with ZigBee on two AA cells
board: msp430f1611
cpu: msp430
clock: 8 MHz
chip: msp430f1611
radio: zigbee
battery: 2xaa
