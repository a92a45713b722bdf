# Figures of the library that no sweep gives. Tests hold the code to them, and the docs quote them.

# What one protected multiplication asks of the random source.
random_source:
  full: {bytes: 1337, requests: 85}
  full-table: {bytes: 21898, requests: 166}

# The longest time with interrupts off, in cycles.
msp430_interrupts_off:
  MSP430FR5969, 32-bit: 353
  MSP430FR5969, 16-bit: 681
  MSP430F1611, 16-bit: 753
