"""From a power meter's export to a chip model."""

from fourqbench.trace.calibration import AmbiguousTraceError, Calibration, calibrate
from fourqbench.trace.chip import chip_model

__all__ = ["AmbiguousTraceError", "Calibration", "calibrate", "chip_model"]
