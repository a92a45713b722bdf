"""The page of `history`: a table of all points, each point's charts, and the runs."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from fourqbench.report import formats
from fourqbench.report import table as t
from fourqbench.report.charts import Plot
from fourqbench.report.outline import Outline, Section, plural
from fourqbench.report.table import Cell, Column, Table
from fourqbench.report.trends import Timeline, figure_title, growth, values
from fourqbench.results.compare import FIGURES
from fourqbench.results.figures import group
from fourqbench.results.history import History, Track

# The page's size is bounded by sharing these out among the points.
_OPEN_PANELS, _CHARTS = 12, 300
_DETAILS, _LEAST_DETAILS = 5000, 10  # lines of a point's table, and dots of each of its charts
_NOTE_LENGTH = 200

_WORDS = {"failed": "failed", "does-not-fit": "too large for the chip", "missing": "missing"}


@dataclass(frozen=True)
class Panel:
    """A point: one line that opens to its charts and table."""

    name: str
    title: str
    options: str
    state: Cell
    trend: str
    plots: list[Plot]
    table: Table


def render(history: History) -> str:
    """The whole page."""
    runs, tracks = history.runs, history.tracks
    timeline = Timeline.of(runs, max(_LEAST_DETAILS, _DETAILS // max(1, len(tracks))))
    briefs = Counter((*track.last.key[:3], track.last.variant) for track in tracks)
    brief = all(count == 1 for count in briefs.values())
    pairs = [
        (track, _panel(f"point-{number}", track, timeline, brief))
        for number, track in enumerate(tracks, 1)
    ]
    sections = [Section("results", "Points", "", [_points_table(pairs, len(runs) - 1)])]
    panels = {}
    for number, (board, own) in enumerate(group(pairs, lambda p: p[0].last.board).items(), 1):
        sections.append(Section(f"board-{number}", board, "", []))
        panels[f"board-{number}"] = [panel for _, panel in own]
    busiest = sorted((panel for _, panel in pairs), key=lambda panel: -len(panel.table.rows))
    counts = Counter(track.status(len(runs) - 1) for track in tracks)
    troubles = [f"{count:,} {_WORDS[word]}" for word, count in counts.items() if word != "ok"]
    report = Outline(
        title=f"History of {plural(len(tracks), 'point')} over {plural(len(runs), 'run')}",
        subtitle=f"From {runs[0].label} to {runs[-1].label}.",
        warnings=[f"In the last run: {', '.join(troubles)}."] if troubles else [],
        sections=[*sections, Section("runs", "Runs", "", [_runs_table(history)])],
    )
    opened = {panel.name for panel in busiest[:_OPEN_PANELS]}
    totals = accumulate(len(panel.plots) for panel in busiest)
    drawn = {panel.name for panel, total in zip(busiest, totals, strict=True) if total <= _CHARTS}
    return formats.page("history.html.j2", report=report, panels=panels, opened=opened, drawn=drawn)


def _runs_table(history: History) -> Table:
    columns = [*t.numbers("Run"), Column("Commit", "code"), Column("Folder", "code")]
    columns += [*t.numbers(*(word.capitalize() for word in ("ok", *_WORDS)))]
    table = Table("runs", "In the order given", [*columns, Column("Tools that changed", "prose")])
    for run, entry in enumerate(history.runs):
        counts = Counter(track.status(run) for track in history.tracks)
        table.add(
            t.count(run + 1),
            entry.label if entry.commits else "",
            str(entry.folder),
            *(t.count(counts[status] or None) for status in ("ok", *_WORDS)),
            " ".join(history.changes(run)),
        )
    return table.trimmed()


def _points_table(pairs: list[tuple[Track, Panel]], last: int) -> Table:
    shown = [name for name in FIGURES if any(_matters(track, name) for track, _ in pairs)]
    columns = [Column("Board"), Column("Point", "code"), Column("Options", "code")]
    columns += [Column("Method", "method")]
    for name in shown:
        columns += t.numbers(figure_title(name), "Change")
    table = Table("points", "In the last run", [*columns, Column("Note", "prose")])
    table.remarks = ["A change is from the first run in which the point worked. Sizes are bytes."]
    for track, panel in pairs:
        cells = []
        for name in shown:
            found = values(track, name)
            first = next(iter(found.values()), None)
            cells += [t.count(found.get(last)), growth(first, found.get(last))]
        note = "tools changed" if track.changes else ""
        table.add(track.last.board, panel.title, panel.options, panel.state, *cells, note)
    return table.trimmed()


def _matters(track: Track, name: str) -> bool:
    """Whether a figure has a place: bytes on air if they move, the most cycles if not the mean."""
    found = values(track, name)
    if name == "cycles_max":
        return found != values(track, "cycles")
    return len(set(found.values())) > 1 if name in ("tx_bytes", "rx_bytes") else bool(found)


def _state(track: Track, run: int) -> Cell:
    return t.method(track.rows[run]) if run in track.rows else Cell("missing")


def _panel(name: str, track: Track, timeline: Timeline, brief: bool) -> Panel:
    row, last = track.last, len(timeline.labels) - 1
    figures = {name: values(track, name) for name in FIGURES if _matters(track, name)}
    moving = [name for name, found in figures.items() if len(set(found.values())) > 1]
    trends = []
    for figure, found in figures.items():
        if last in found and (figure == "cycles" or figure in moving):
            change = growth(next(iter(found.values())), found[last])
            trends.append(f"{figure_title(figure)} {found[last]:,} {_bracketed(change)}".strip())
    return Panel(
        name,
        f"{row.scheme} {row.operation}",
        row.variant if brief else f"{row.options} on {row.runner}",
        _state(track, last),
        " · ".join(trends),
        [timeline.plot(track, figure) for figure in figures if figure in ("cycles", *moving)],
        _changes_table(name, track, figures, timeline),
    )


def _bracketed(change: Cell) -> str:
    return f"({change.text})" if change.text else ""


def _changes_table(
    name: str, track: Track, figures: dict[str, dict[int, int]], timeline: Timeline
) -> Table:
    columns = [*t.numbers("Run"), Column("Commit", "code"), Column("Method", "method")]
    columns += [*t.numbers(*map(figure_title, figures)), Column("Note", "prose")]
    table = Table(name, "Runs in which it changed", columns)

    def look(run: int) -> object:
        row = track.rows.get(run)
        state = row and (row.status, row.method, row.checked, row.reason, row.options)
        return state, [found.get(run) for found in figures.values()]

    looks = list(map(look, range(len(timeline.labels))))
    runs = [r for r, now in enumerate(looks) if not r or now != looks[r - 1] or r in track.changes]
    for run in runs[-timeline.details :]:
        cells = []
        for found in figures.values():
            before = next((found[r] for r in range(run - 1, -1, -1) if r in found), None)
            now, change = t.count(found.get(run)), growth(before, found.get(run))
            cells.append(Cell(f"{_bracketed(change)} {now.text}".strip(), now.value, change.tone))
        table.add(
            t.count(run + 1), timeline.labels[run], _state(track, run), *cells, _note(track, run)
        )
    table.remarks = [f"Options: {track.last.options or 'none'}. Runner: {track.last.runner}."]
    if len(runs) > timeline.details:
        table.remarks.append(f"The last {timeline.details} of {len(runs)}; --json has them all.")
    return table.trimmed()


def _note(track: Track, run: int) -> str:
    if run not in track.rows:
        return ""
    row = track.rows[run]
    before = next((track.rows[r] for r in range(run - 1, -1, -1) if r in track.rows), row)
    was, now = set(before.options.split()), set(row.options.split())
    notes = [row.reason, *(f"Gains {option}." for option in sorted(now - was))]
    notes += [f"Loses {option}." for option in sorted(was - now)]
    tools = " ".join(track.changes.get(run, ()))
    if len(tools) > _NOTE_LENGTH:
        tools = f"{tools[:_NOTE_LENGTH]}… See the table of runs."
    return " ".join(filter(None, [*notes, tools]))
