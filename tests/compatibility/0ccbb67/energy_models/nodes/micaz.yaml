description: The paper's model of a MICAz mote, which counts payload bits only
board: atmega128
cpu: avr
clock: 7.3728 MHz
chip: atmega128l
radio: payload-only
battery: 2xaa
