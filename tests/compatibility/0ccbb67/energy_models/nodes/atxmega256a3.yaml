description: An ATxmega256A3 with ZigBee on two AA cells
board: atxmega256a3
cpu: avr
clock: 8 MHz
chip: atxmega256a3
radio: zigbee
battery: 2xaa
