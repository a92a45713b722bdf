description: An nRF52840 with its own Bluetooth radio on two AA cells
board: nrf52840
cpu: cortex-m4
clock: 64 MHz
chip: nrf52840
radio: ble
battery: 2xaa
