description: An RP2350's RISC-V core with ZigBee on two AA cells
board: rp2350-riscv
cpu: hazard3
clock: 150 MHz
chip: rp2350-riscv
radio: zigbee
battery: 2xaa
