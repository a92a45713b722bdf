"""Which libraries can fill each of a device's roles, and why the others cannot."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import product

from fourqbench.energy.libraries import Library
from fourqbench.energy.scenario import Activity
from fourqbench.energy.task import KEY_EXCHANGE, Procedure, Task, role_of
from fourqbench.energy.work import LibraryCall


@dataclass(frozen=True)
class DeviceJob:
    """A task, with the schemes that may do it. Activities that share one do it the same way."""

    name: str
    schemes: tuple[str, ...]

    @classmethod
    def of(cls, activity: Activity) -> "DeviceJob":
        return cls(activity.do, tuple(activity.scheme))

    def role(self, pattern: str) -> str:
        """A task's operations of no standard role all come from one scheme."""
        return role_of(pattern) or self.name


@dataclass(frozen=True)
class Slot:
    """A role, which one scheme fills with one key size."""

    role: str
    schemes: tuple[str, ...]  # those that may; empty for all


@dataclass
class Need:
    """What a slot's scheme must have, and must not have lest an estimate hide a measurement."""

    patterns: dict[str, None] = field(default_factory=dict)
    unless: list[list[str]] = field(default_factory=list)


Offer = dict[str, LibraryCall]  # by pattern, all of one library


class Omissions:
    """Why schemes are left out. One that serves the role after all is not named."""

    def __init__(self) -> None:
        self._reasons: dict[tuple[str, bool, str], str] = {}
        self._served: set[tuple[str, bool, str]] = set()
        self._builds: dict[str, None] = {}

    def add(self, library: Library, role: str, why: str, *, firmly: bool = False) -> None:
        key = (library.title, library.published, role)
        if firmly or key not in self._reasons:
            self._reasons[key] = why

    def excuse(self, library: Library, role: str, patterns: Sequence[str]) -> None:
        """An estimate stands in for `patterns`, so their lack is not why it is left out."""
        key = (library.title, library.published, role)
        if self._reasons.get(key, "") in map(_no_figure, patterns):
            self._reasons[key] = "with no partner that can do the rest"

    def add_builds(self, library: Library, why: str) -> None:
        self._builds[f"Left out: some builds of {library.title}, in which {why}."] = None

    def serve(self, library: Library, role: str) -> None:
        self._served.add((library.title, library.published, role))

    def sentences(self) -> list[str]:
        whole = (
            f"Left out: {'published ' * published}{title}, {why}."
            for (title, published, role), why in self._reasons.items()
            if (title, published, role) not in self._served
        )
        return list(dict.fromkeys([*whole, *self._builds]))


def _no_figure(*patterns: str) -> str:
    return f"with no figure for {' or '.join(patterns)}"


def named(name: str, libraries: Sequence[Library]) -> list[Library]:
    """The libraries of a name: the run's scheme of exactly that name, or all that contain it."""
    name = name.lower()
    is_exact = any(own.scheme.lower() == name and not own.published for own in libraries)
    return [
        own
        for own in libraries
        if own.scheme.lower() == name
        or (not is_exact and name in f"{own.scheme}\n{own.title}".lower())
    ]


def slots_of(
    job: DeviceJob, way: Procedure, libraries: Sequence[Library]
) -> dict[str, Slot] | None:
    """Each pattern's slot; None if one of the job's schemes has no part in this way."""
    by_role: dict[str, list[str]] = {job.role(pattern): [] for pattern in way.patterns}
    for name in job.schemes:
        own = named(name, libraries)
        roles = {job.role(p) for p in way.patterns if any(each.matching(p) for each in own)}
        if not roles:
            return None
        for role in roles:
            by_role[role].append(name)
    return {p: Slot(job.role(p), tuple(by_role[job.role(p)])) for p in way.patterns}


def exact_ways(job: DeviceJob, task: Task, role: str) -> Iterator[list[str]]:
    """For each way that is no estimate, the patterns of one role."""
    for way in task.procedures():
        if way.estimate == 1 and (own := [p for p in way.patterns if job.role(p) == role]):
            yield own


def offers(
    slot: Slot, need: Need, libraries: Sequence[Library], omissions: Omissions
) -> list[Offer]:
    """Each library that can fill a slot, once for each of its key sizes."""
    allowed = [own for name in slot.schemes for own in named(name, libraries)]
    found = []
    for library in dict.fromkeys(allowed or libraries):
        matches = {pattern: library.matching(pattern) for pattern in need.patterns}
        if not any(matches.values()) or any(_has_all(library, way) for way in need.unless):
            continue
        if missing := [pattern for pattern, names in matches.items() if not names]:
            omissions.add(library, slot.role, _no_figure(*missing))
            continue
        omissions.excuse(library, slot.role, [pattern for way in need.unless for pattern in way])
        choices = (
            {
                pattern: LibraryCall(library, name)
                for pattern, name in zip(matches, names, strict=True)
            }
            for names in product(*matches.values())
        )
        if not (own := list(filter(_has_one_key_size, choices))):
            omissions.add(library, slot.role, f"with no key size that has {' and '.join(matches)}")
        found += own
    return found


def _has_one_key_size(offer: Offer) -> bool:
    return len({key_size(call) for pattern, call in offer.items() if "*" in pattern} - {None}) <= 1


def key_size(call: LibraryCall) -> int | None:
    """A key exchange's, from its bytes on air or else its name."""
    if role_of(call.operation) != KEY_EXCHANGE:
        return None
    suffix = re.search(r"\d+$", call.operation)
    return max(call.sample.air) or (int(suffix[0]) if suffix else None)


def _has_all(library: Library, patterns: Sequence[str]) -> bool:
    return all(any(fnmatchcase(name, pattern) for name in library.kin) for pattern in patterns)
