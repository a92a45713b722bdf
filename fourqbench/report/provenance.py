"""Where a report's numbers come from."""

from collections.abc import Iterator

from pydantic import BaseModel

from fourqbench.energy.catalog import Node
from fourqbench.energy.constant import Fixed
from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.differences import trust
from fourqbench.report.table import Column, Table
from fourqbench.units import show_clock


def boards_table(context: Context) -> Table:
    """How each board's points were built and measured."""
    info = context.run.info
    columns = [Column("Board"), Column("Compiler", "prose"), Column("Flags", "code")]
    columns += [Column("Runner", "prose"), Column("Clock")]
    facts = {"fourqbench": info.fourqbench, "Commit": info.commit, "Configuration": info.config}
    facts |= {f"Commit of {name}": commit for name, commit in info.repositories.items()}
    facts |= {f"Sources of {scheme}": digest[:12] for scheme, digest in info.sources.items()}
    facts |= {
        f"Flags of {scheme} on {boards}": " ".join(flags)
        for scheme, manifest in info.manifests.items()
        for boards, flags in manifest.cflags.items()
    }
    intro = " ".join(f"{name}: {value}." for name, value in facts.items() if value)
    table = Table("provenance", "Builds and instruments", columns, intro)
    for name, board in info.boards.items():
        clock = (
            f"{show_clock(board.clock_hz)}, {board.wait_states} wait states"
            if board.clock_hz
            else ""
        )
        runners = "; ".join(f"{runner}: {version}" for runner, version in board.runners.items())
        for tools in (board, *board.other_compilers.values()):
            table.add(name, tools.compiler, " ".join(tools.flags), runners, clock)
        table.caveats += trust(context, name, context.boards.get(name, ()))
    return table.trimmed()


def constants_table(nodes: list[Node]) -> Table:
    """Every constant of the nodes' parts, with its source."""
    columns = [Column("Part"), Column("Constant", "code"), Column("Value"), Column("Kind")]
    table = Table("constants", "Energy constants", [*columns, Column("Source", "prose")])
    parts: dict[str, BaseModel] = {}
    for node in nodes:
        parts[f"chip {node.chip_name}"] = node.chip
        parts[f"radio {node.radio_name}"] = node.radio
        parts[f"battery {node.battery_name}"] = node.battery
    for part in sorted(parts):
        for name, constant in _constants(parts[part]):
            table.add(part, name, t.Cell(constant.written), constant.kind, constant.source)
    return table


def _constants(model: BaseModel, path: str = "") -> Iterator[tuple[str, Fixed]]:
    clock, hits = getattr(model, "clock", None), getattr(model, "cache_hits", None)
    where = f" at {show_clock(clock)}" if clock else ""
    where += "" if hits is None else f", {hits:.0%} hits"
    for name, value in model:
        if isinstance(value, Fixed):
            yield path + name + where, value
        elif isinstance(value, BaseModel):
            yield from _constants(value, f"{name}: ")
        elif isinstance(value, list):
            for number, item in enumerate(value, 1):
                yield from _constants(item, "" if name == "active" else f"{name} {number}: ")
