"""The search for the firmware that could serve a scenario.

A *cast* says which library does each step. That fixes the messages, so each library's builds can
then be ranked by their computing alone.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import prod

from fourqbench.energy.budget import DeviceBuild, Prices
from fourqbench.energy.libraries import Library, Timing, UnpricedError
from fourqbench.energy.offers import (
    DeviceJob,
    Need,
    Offer,
    Omissions,
    Slot,
    exact_ways,
    key_size,
    offers,
    slots_of,
)
from fourqbench.energy.task import Procedure, Task
from fourqbench.energy.work import (
    Compute,
    LibraryCall,
    UnknownSizeError,
    Work,
    payload_only,
    spell_out,
)
from fourqbench.results.builds import TooManyBuildsError
from fourqbench.results.figures import group

MAX_CASTS = 10_000
MAX_LISTED = 200  # builds of one scheme at one key size and clock

Demand = tuple[tuple[str, int | None, float], ...]  # operation, length, calls a second
Plan = dict[DeviceJob, tuple[Procedure, dict[str, Slot]]]


@dataclass(frozen=True, eq=False)
class Cast:
    """Who does what, and each library's builds, the most frugal first."""

    work: list[Work]
    procedures: list[Procedure]
    roles: list[tuple[str, Library]]  # who fills each role of each job
    builds: dict[Library, list[dict[LibraryCall, Timing]]]
    strangers: int  # roles filled from the literature beside a run's scheme, or the reverse

    def build(self, choice: Mapping[LibraryCall, Timing] | None = None) -> DeviceBuild:
        """With each library's best build, unless `choice` has another."""
        best = {call: timing for own in self.builds.values() for call, timing in own[0].items()}
        return DeviceBuild(self.work, best | dict(choice or {}), self.procedures)


class BuildSearch:
    """`skipped` are roles whose optional steps are left out."""

    def __init__(
        self,
        prices: Prices,
        tasks: Mapping[str, Task],
        libraries: Sequence[Library],
        skipped: Sequence[str] = (),
    ) -> None:
        self._prices, self._tasks, self._libraries = prices, tasks, libraries
        self._activities, self._skipped = prices.scenario.activities, skipped
        self._ranked: dict[tuple[Library, Demand], list[dict[LibraryCall, Timing]]] = {}
        self._too_few: dict[tuple[Library, Demand], str] = {}  # why some builds are missing
        self._tried = 0
        self.omissions = Omissions()

    def builds(self) -> list[DeviceBuild]:
        """The best of all, and every build of each scheme with the best partners for the rest."""
        found = [*self._listed(published=False), *self._listed(published=True)]
        distinct = group(found, lambda build: (tuple(build.timings.values()), *build.work))
        return [same[0] for same in distinct.values()]

    def _listed(self, published: bool) -> Iterator[DeviceBuild]:
        casts = list(self._casts(published))
        least = min((cast.strangers for cast in casts), default=0)
        casts = [cast for cast in casts if cast.strangers == least]
        for role, library in {pair for cast in casts for pair in cast.roles}:
            self.omissions.serve(library, role)
        ranks = {cast: self._prices.budget(cast.build()).rank for cast in casts}
        if casts and not published:
            yield min(casts, key=ranks.__getitem__).build()
        own = (library for library in self._libraries if library.published == published)
        for members in group(own, lambda library: library.family).values():
            others = {
                cast: sum(library not in members for _, library in cast.roles)
                for cast in casts
                if not cast.builds.keys().isdisjoint(members)
            }
            fewest = min(others.values(), default=0)
            fullest = (cast for cast in others if others[cast] == fewest)
            for same in group(fullest, partial(_variant, members)).values():
                yield from self._builds_of(min(same, key=ranks.__getitem__), members)

    def _builds_of(self, cast: Cast, members: Sequence[Library]) -> Iterator[DeviceBuild]:
        for library in (library for library in cast.builds if library in members):
            if why := self._too_few.get((library, self._demands(cast.work)[library])):
                self.omissions.add_builds(library, why)
            if len(cast.builds[library]) > MAX_LISTED:
                why = f"computing takes more energy than in its best {MAX_LISTED}"
                self.omissions.add_builds(library, why)
            yield from map(cast.build, cast.builds[library][:MAX_LISTED])

    def _casts(self, published: bool) -> Iterator[Cast]:
        """Of the run's schemes, or of published ones. A role that they lack goes to the others."""
        for plan in self._plans():
            pools: dict[Slot, list[Offer]] = {}
            for slot, need in self._needs(plan).items():
                found = offers(slot, need, self._libraries, self.omissions)
                pools[slot] = [o for o in found if _library(o).published == published] or found
            self._count(prod(map(len, pools.values())))
            for chosen in product(*pools.values()):
                is_wanted = any(_library(offer).published == published for offer in chosen)
                filled = dict(zip(pools, chosen, strict=True))
                if (is_wanted or not chosen) and (cast := self._cast(plan, filled, published)):
                    yield cast

    def _plans(self) -> Iterator[Plan]:
        """Every choice of one way for each job, among those that something can do."""
        jobs = dict.fromkeys(DeviceJob.of(activity) for activity in self._activities if activity.do)
        ways = [list(self._ways(job)) for job in jobs]
        self._count(prod(map(len, ways)))
        return (dict(zip(jobs, chosen, strict=True)) for chosen in product(*ways))

    def _ways(self, job: DeviceJob) -> Iterator[tuple[Procedure, dict[str, Slot]]]:
        for way in self._tasks[job.name].procedures():
            if (slots := slots_of(job, way, self._libraries)) is None:
                continue
            wanted = {
                step.compute: slots[step.compute]
                for step in way.steps
                if step.compute and not (step.optional and job.role(step.compute) in self._skipped)
            }
            needs = self._needs({job: (way, wanted)}).items()
            pools = [offers(slot, need, self._libraries, self.omissions) for slot, need in needs]
            if all(pools):
                yield way, wanted

    def _needs(self, plan: Plan) -> dict[Slot, Need]:
        needs: dict[Slot, Need] = {}
        for job, (way, slots) in plan.items():
            for pattern, slot in slots.items():
                need = needs.setdefault(slot, Need())
                need.patterns[pattern] = None
                if way.estimate > 1:
                    own = [p for p in way.patterns if job.role(p) == slot.role]
                    exact = exact_ways(job, self._tasks[job.name], slot.role)
                    need.unless += [patterns for patterns in exact if patterns != own]
        return needs

    def _count(self, more: int) -> None:
        self._tried += more
        if self._tried > MAX_CASTS:
            raise TooManyBuildsError(
                f"past the limit of {MAX_CASTS:,} combinations of schemes. "
                "Name the ones that you want with `scheme`."
            )

    def _cast(self, plan: Plan, filled: Mapping[Slot, Offer], published: bool) -> Cast | None:
        roles = {slot: _library(offer) for slot, offer in filled.items()}
        if len({own.clock_hz for own in roles.values() if not own.published}) > 1:
            self._blame(roles, None, "which was not measured at the clock of the other schemes")
            return None
        try:
            work = list(self._work(plan, filled))
        except UnknownSizeError as error:
            self._blame(roles, error.library, f"as {error}")
            return None
        builds = {}
        for library, demand in self._demands(work).items():
            builds[library] = self._rank(library, demand)
            if not builds[library]:
                why = self._too_few.get((library, demand))
                names = " and ".join(dict.fromkeys(name for name, _, _ in demand))
                lack = f"with no build that has {names} under the same options"
                self._blame(roles, library, f"whose {why}" if why else lack)
        if not all(builds.values()):
            return None
        slots = (slot for _, own in plan.values() for slot in set(own.values()))
        by_job = [(slot.role, roles[slot]) for slot in slots]
        strangers = sum(library.published != published for _, library in by_job)
        return Cast(work, [way for way, _ in plan.values()], by_job, builds, strangers)

    def _blame(self, roles: Mapping[Slot, Library], culprit: Library | None, why: str) -> None:
        for slot, library in roles.items():
            if culprit in (None, library):
                self.omissions.add(library, slot.role, why, firmly=culprit is not None)

    def _work(self, plan: Plan, filled: Mapping[Slot, Offer]) -> Iterator[Work]:
        for activity in self._activities:
            if activity.do:
                way, slots = plan[DeviceJob.of(activity)]
                calls = {pattern: filled[slot][pattern] for pattern, slot in slots.items()}
                yield spell_out(activity, self._tasks[activity.do], way, calls)
            else:
                yield payload_only(activity)

    def _demands(self, work: Sequence[Work]) -> dict[Library, Demand]:
        demands: dict[Library, Demand] = {}
        for activity, steps in zip(self._activities, work, strict=True):
            for step in (step for step in steps if isinstance(step, Compute)):
                wanted = (step.call.operation, step.length, activity.per_second * step.times)
                demands[step.call.library] = (*demands.get(step.call.library, ()), wanted)
        return demands

    def _rank(self, library: Library, demand: Demand) -> list[dict[LibraryCall, Timing]]:
        """The builds that can be priced at the lengths that are wanted."""
        if (key := (library, demand)) not in self._ranked:
            priced = []
            for build in library.builds(tuple(dict.fromkeys(name for name, _, _ in demand))):
                try:
                    watts = sum(
                        rate * build[name].cycles(n)[0] * self._prices.joules_per_cycle(build[name])
                        for name, n, rate in demand
                    )
                    priced.append((watts, build))
                except UnpricedError as error:
                    self._too_few.setdefault(key, str(error))
            priced.sort(key=lambda pair: pair[0])
            self._ranked[key] = [
                {LibraryCall(library, name): timing for name, timing in build.items()}
                for _, build in priced[: MAX_LISTED + 1]
            ]
        return self._ranked[key]


def _library(offer: Offer) -> Library:
    return next(iter(offer.values())).library


def _variant(members: Sequence[Library], cast: Cast) -> object:
    """What makes a row of its own for a family: a key size, a clock, a runner."""
    calls = (call for own in members if own in cast.builds for call in cast.builds[own][0])
    return frozenset((key_size(c), c.library.clock_hz, c.library.runner) for c in calls)
