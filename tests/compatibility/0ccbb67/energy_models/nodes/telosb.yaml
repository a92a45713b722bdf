description: A TelosB mote's MSP430F1611 with ZigBee on two AA cells
board: msp430f1611
cpu: msp430
clock: 4.194304 MHz  # the oscillator tuned to its watch crystal; Contiki runs it at 3.9 MHz
chip: msp430f1611
radio: zigbee
battery: 2xaa
