from fourqbench.energy.catalog import Catalog
from fourqbench.energy.cost import operation_cost

cost = operation_cost(Catalog().node("micaz"), 10_207_000, tx_bytes=32, rx_bytes=32)
print(cost.total_joules, cost.operations_per_battery)
