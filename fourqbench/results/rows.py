"""From a point and its measurement to a row."""

from fourqbench.measure.measurement import Measurement, method_of
from fourqbench.plan.operation import at_length
from fourqbench.plan.points import Point, spell
from fourqbench.plan.settings import CLOCK
from fourqbench.results.model import NOTE_SEPARATOR, Row


def make_row(point: Point, measurement: Measurement) -> Row:
    """The row of a point, whatever its status."""
    size = measurement.size
    conditions = point.board.notes(point.options.get(CLOCK), point.runner)
    return Row(
        board=point.board.name,
        scheme=point.scheme.name,
        operation=point.operation,
        options=spell(point.options),
        status=measurement.status,
        reason=" ".join(measurement.reason.split()),
        cycles=measurement.typical_cycles,
        cycles_min=min(measurement.cycles, default=None),
        cycles_max=max(measurement.cycles, default=None),
        stack_bytes=measurement.stack_bytes,
        ram_bytes=size.ram_bytes if size else None,
        flash_bytes=size.flash_bytes if size else None,
        method=method_of(point),
        runner=point.runner,
        cpu=point.board.file.build.cpu,
        clock_hz=point.settings.clock_hz,
        wait_states=point.settings.wait_states,
        tx_bytes=at_length(point.spec.tx_bytes, point.length),
        rx_bytes=at_length(point.spec.rx_bytes, point.length),
        checked=point.checked,
        changed=spell(point.changed),
        note=NOTE_SEPARATOR.join([*measurement.notes, *conditions]),
        heap_bytes=measurement.heap_bytes,
        message_bytes=point.length if point.scheme.takes_length(point.operation) else None,
        fram_hits_per_1000=measurement.fram_hits_per_1000,
    )
