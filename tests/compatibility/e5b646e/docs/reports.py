from pathlib import Path

from fourqbench.report import render, tables
from fourqbench.results.store import load_run

run = load_run(Path("results/reference"))
Path("report.md").write_text(render(run, "md"), encoding="utf-8")
print(tables(run)["summary"].text_rows)
