description: An MSP430FR5969 with ZigBee on two AA cells
board: msp430fr5969
cpu: msp430x
clock: 8 MHz
chip: msp430fr5969
radio: zigbee
battery: 2xaa
