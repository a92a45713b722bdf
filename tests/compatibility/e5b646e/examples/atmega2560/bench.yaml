# A board that fourqbench does not ship, beside one that it does:
#
#     fourqbench run examples/atmega2560/bench.yaml --out atmega2560-results
board_dirs: [boards]
scheme: fourq
boards: [atmega2560, atmega128]
operations: [ecdh_static_32]
