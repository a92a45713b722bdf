description: An STM32L4R5 with ZigBee on two AA cells
board: stm32l4r5
cpu: cortex-m4
clock: 20 MHz
chip: stm32l4r5
radio: zigbee
battery: 2xaa
