scheme: [fourq, scheme.yaml]
boards: [atxmega256a3, msp430fr5969, stm32f407]
operations: [fp_mul, fp2_mul, mul_variable]
