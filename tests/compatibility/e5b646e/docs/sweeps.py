from pathlib import Path

from fourqbench.sweep import plan_sweep, run_sweep

run = run_sweep(plan_sweep("quick", boards=["stm32f407"]), Path("out"))
print({row.operation: row.cycles for row in run.rows if not row.changed})
