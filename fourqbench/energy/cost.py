"""What one operation costs a node."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from fourqbench.energy.catalog import Catalog, Node
from fourqbench.energy.constant import Case, at
from fourqbench.energy.link import Transfer, open_link
from fourqbench.results.model import Row
from fourqbench.units import show


@dataclass(frozen=True)
class Cost:
    """Computing, one message out and one message in. The idle link and sleep are left out."""

    clock_hz: float
    seconds: float  # of computing
    compute_joules: float
    sent: Transfer
    received: Transfer
    battery_joules: float
    extrapolation: str  # empty if the chip's current was taken at this clock and hit rate

    @property
    def radio_joules(self) -> float:
        return self.sent.joules + self.received.joules

    @property
    def radio_seconds(self) -> float:
        return self.sent.seconds + self.received.seconds

    @property
    def total_joules(self) -> float:
        return self.compute_joules + self.radio_joules

    @property
    def operations_per_battery(self) -> int | None:
        """None for an operation that costs nothing."""
        return math.floor(self.battery_joules / self.total_joules) if self.total_joules else None


def operation_cost(
    node: Node,
    cycles: int,
    tx_bytes: int = 0,
    rx_bytes: int = 0,
    clock_hz: float | None = None,
    case: Case = "typical",
    hit_rate: float | None = None,
) -> Cost:
    """Price `cycles` at `clock_hz`, the clock for which they hold (by default the node's).

    `hit_rate` is the share of FRAM reads that the cache answered, as `row_hit_rate` gives it.
    """
    clock, link = clock_hz or node.clock_hz, open_link(node.radio)
    return Cost(
        clock_hz=clock,
        seconds=cycles / clock,
        compute_joules=cycles * node.chip.joules_per_cycle(clock, case, hit_rate),
        sent=link.transfer(tx_bytes, sending=True, case=case),
        received=link.transfer(rx_bytes, sending=False, case=case),
        battery_joules=node.battery.usable_joules(case),
        extrapolation=node.chip.assumption(clock, hit_rate) if cycles else "",
    )


def row_hit_rate(row: Row | None) -> float | None:
    """A row's FRAM cache hit rate, from 0 to 1; None if it records none."""
    return row.fram_hits_per_1000 / 1000 if row and row.fram_hits_per_1000 is not None else None


def row_cost(row: Row, catalog: Catalog, case: Case = "typical") -> Cost | None:
    """A row's cost at its own clock; None if it has no cycles or no clock, or its board no node."""
    node = catalog.node_for(row.board)
    if not node or row.status != "ok" or row.cycles is None or not row.clock_hz:
        return None
    hits = row_hit_rate(row)
    return operation_cost(node, row.cycles, row.tx_bytes, row.rx_bytes, row.clock_hz, case, hits)


def pulse_warnings(node: Node, costs: Sequence[Cost]) -> list[str]:
    """A sentence for each part that draws more than the battery's pulse limit."""
    if not node.battery.pulse_limit:
        return []
    radio, draws = node.radio, {}
    if any(cost.radio_seconds for cost in costs):
        sends = radio.ack or any(cost.sent.frames for cost in costs)
        listens = radio.ack or any(cost.received.frames for cost in costs)
        draws[f"the radio {node.radio_name}"] = max(
            at(radio.tx_current if sends else None, "typical"),
            at(radio.rx_current if listens else None, "typical"),
        )
    watts = max((cost.compute_joules / cost.seconds for cost in costs if cost.seconds), default=0)
    draws[f"the chip {node.chip_name}"] = watts / node.chip.voltage.value
    limit = node.battery.pulse_limit.value
    return [
        f"{part} draws {show(amperes, 'A')}, above the {show(limit, 'A')} pulse limit of the "
        f"battery {node.battery_name}."
        for part, amperes in draws.items()
        if amperes > limit
    ]
