description: An STM32F407 with ZigBee on two AA cells
board: stm32f407
cpu: cortex-m4
clock: 24 MHz
chip: stm32f407
radio: zigbee
battery: 2xaa
