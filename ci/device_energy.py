"""Published figures of whole devices, beside what the models give for them."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator

from fourqbench import document, paths, units
from fourqbench.document import Strict
from fourqbench.energy import constant as c
from fourqbench.energy.catalog import Catalog
from fourqbench.energy.link import LinkSettings, open_link
from fourqbench.energy.parts import Chip
from fourqbench.energy.radio import Radio

_CHARGE = units.Measure("a charge", "C", "18 uC", 0, 10)
_ENERGY = units.Measure("an energy", "J", "65 mJ", 0, 10)
Amperes = Annotated[float, BeforeValidator(partial(units.parse, measure=units.CURRENT))]
Coulombs = Annotated[float, BeforeValidator(partial(units.parse, measure=_CHARGE))]
Joules = Annotated[float, BeforeValidator(partial(units.parse, measure=_ENERGY))]


class DeviceFigure(Strict):
    """An idle device's mean current, or the cost of one event: a message, or else an idle one."""

    device: str
    source: str
    unstated: str = ""
    measured: bool = True  # and not a maker's prediction
    chip: str = ""  # for its sleep current
    radio: str
    changes: dict[str, object] = {}  # to the radio's keys, for the source's conditions
    link: LinkSettings = LinkSettings()
    send: c.Bytes = 0
    mean_current: Amperes = 0
    event_charge: Coulombs = 0
    event_energy: Joules = 0


class _File(Strict):
    figures: list[DeviceFigure]


@dataclass(frozen=True)
class DeviceComparison:
    """A published figure and the model's, in `unit`."""

    figure: DeviceFigure
    protocol: str
    published: float
    modelled: float
    unit: str

    @property
    def error(self) -> float:
        return self.modelled / self.published - 1


def comparisons(catalog: Catalog) -> list[DeviceComparison]:
    """One for each figure in `energy_models/devices.yaml`."""
    file = document.load(paths.ENERGY_MODELS / "devices.yaml").validate(_File)
    return [_compare(figure, catalog) for figure in file.figures]


def _compare(figure: DeviceFigure, catalog: Catalog) -> DeviceComparison:
    radio = catalog.changed(Radio, figure.radio, figure.changes)
    assert radio.voltage
    link, volts = open_link(radio, figure.link), radio.voltage.value
    protocol = "Bluetooth" if radio.ble else "LoRaWAN" if radio.lora else "802.15.4"
    if figure.mean_current:
        asleep = catalog.get(Chip, figure.chip).sleep_watts() + radio.sleep_watts()
        amperes = (link.idle().watts + asleep) / volts
        return DeviceComparison(figure, protocol, figure.mean_current, amperes, "A")
    joules = link.transfer(figure.send, sending=True).joules or link.idle().event_joules
    if figure.event_charge:
        return DeviceComparison(figure, protocol, figure.event_charge, joules / volts, "C")
    return DeviceComparison(figure, protocol, figure.event_energy, joules, "J")
