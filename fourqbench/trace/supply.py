"""The supply voltage of each sample: given, from the trace, or from Otii's file beside it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from fourqbench.errors import InputError
from fourqbench.trace.header import ExportLayout
from fourqbench.trace.reader import Reader, Samples, TraceFile
from fourqbench.trace.recording import Overview


class Supply:
    """Fills in the voltage of a trace's samples."""

    def __init__(self, path: Path, source: TraceFile, given: float | None) -> None:
        self.given = given
        self.recorded: float | None = None  # the trace's own, where `given` replaces it
        self._beside: Samples | None = None
        if given or source.has_voltage:
            return
        name = re.sub("(?i)current", "voltage", path.name).lower()
        others = path.parent.iterdir() if source.meter == "Otii" else ()
        beside = next((p for p in others if p.name.lower() == name and p != path), None)
        if not beside:
            raise InputError(
                f"{path}: the trace has no supply voltage with a unit. "
                "Give it, such as --voltage 3V."
            )
        overview = Overview()
        with beside.open("rb") as file:
            for block in Reader(beside, file, "voltage", ExportLayout()):
                overview.add(block)
        if not overview.seen:
            raise InputError(f"{beside}: no samples under the header.")
        self._beside = overview.samples

    def fill(self, path: Path, blocks: Iterable[Samples]) -> Iterator[Samples]:
        """A meter may sample the voltage less often than the current, so it is interpolated."""
        for block in blocks:
            known = block[~np.isnan(block["voltage"])] if self._beside is None else self._beside
            if self.given:
                if len(known):
                    self.recorded = float(np.median(known["voltage"]))
                block["voltage"] = self.given
            elif len(known) == 0:
                if self.recorded is None:
                    raise InputError(f"{path}: the voltage column is empty. Give --voltage.")
                block["voltage"] = self.recorded
            else:
                if len(known) < len(block) or self._beside is not None:
                    block["voltage"] = np.interp(block["time"], known["time"], known["voltage"])
                self.recorded = float(block["voltage"][-1])
            yield block
