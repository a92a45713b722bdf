# fourqbench run bench.yaml
scheme: scheme.yaml
boards: [atxmega256a3, msp430fr5969, stm32f407]
matrix:
  method: [ladder, binary]
