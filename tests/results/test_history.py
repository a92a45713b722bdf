"""`history`: following points across runs, and what its page draws."""

import json
import random
import re
from itertools import groupby
from xml.etree import ElementTree

import pytest
from commands import ROOT
from made_up import row, run
from tiers import full

from fourqbench.errors import InputError
from fourqbench.report.charts import BREAK
from fourqbench.report.draw import canvas
from fourqbench.report.history import render
from fourqbench.report.trends import Timeline, figure_title
from fourqbench.results import history as histories
from fourqbench.results.compare import FIGURES
from fourqbench.results.folder import save_run
from fourqbench.results.history import load_history
from fourqbench.results.model import Run

RELEASED = ROOT / "tests/compatibility/e5b646e/results"
LOST = {"cycles": None, "stack_bytes": None}


@pytest.fixture
def saved(tmp_path):
    """Saves runs, or lists of rows, and returns their folders."""

    def save(*runs):
        folders = [tmp_path / f"run{number}" for number in range(len(runs))]
        for folder, one in zip(folders, runs, strict=True):
            save_run(folder, one if isinstance(one, Run) else run(one))
        return folders

    return save


def described(rows, board=None, **fields):
    """A run with other `fields` in its provenance, or in that of one `board`."""
    info = run(rows).info
    if board:
        fields = {"boards": info.boards | {board: info.boards[board].model_copy(update=fields)}}
    return Run(rows, info.model_copy(update=fields))


def charts(page):
    """Each chart's title and markup."""
    return re.findall(r'<figure class="card">\s*<h3>(.*?)</h3>(.*?)</figure>', page, re.DOTALL)


def plots(history):
    """Each point's chart of its cycles, as data."""
    timeline = Timeline.of(history.runs, 10)
    return [timeline.plot(track, "cycles") for track in history.tracks]


def lines(plot):
    """The runs that each unbroken line joins."""
    pieces = (groupby(series.line, lambda place: place is BREAK) for series in plot.series)
    return [[x for x, _ in piece] for own in pieces for is_gap, piece in own if not is_gap]


def test_a_run_is_named_by_the_users_commit_then_ours_then_its_folder(saved):
    rows = [row()]
    folders = saved(
        described(rows, repositories={"lib": "v1.0-3-g0123456789ab-dirty"}),
        described(rows, repositories={"app": "aaaaaaaaaaaa", "lib": "bbbbbbbbbbbb"}),
        described(rows, commit="cccccccccccc"),
        described(rows, commit=""),
    )
    timeline = Timeline.of(load_history(folders[::-1]).runs, 10)
    assert timeline.ticks == ["run3", "ccccccc", "bbbbbbb", "0123456*"]
    assert timeline.labels[2:] == [
        "app aaaaaaaaaaaa, lib bbbbbbbbbbbb",
        "v1.0-3-g0123456789ab-dirty",
    ]


@pytest.mark.parametrize("status", ["missing", "failed", "does-not-fit"])
def test_no_line_crosses_a_run_without_a_figure(saved, status):
    other = row(operation="verify")
    gap = [] if status == "missing" else [row(status=status, reason="for this reason", **LOST)]
    runs = [[row(cycles=10)], [row(cycles=11)], gap, [row(cycles=12)], [row(cycles=13)]]
    history = load_history(saved(*([*rows, other] for rows in runs)))
    broken, whole = plots(history)
    assert lines(broken) == [[1, 2], [4, 5]]
    assert [(band.label, band.spans) for band in broken.bands] == [(status, [(2.5, 3.5)])]
    assert lines(whole) == [[1, 5]] and not whole.bands
    page = render(history)
    assert [f"{status}</span>" in chart for _, chart in charts(page)] == [True, False]
    assert ("for this reason" in page) == (status != "missing")


def test_a_point_that_never_worked_has_its_reason_and_no_figure(saved):
    big = row(status="does-not-fit", reason="too big", flash_bytes=77_777, **LOST)
    page = render(load_history(saved([big], [big])))
    assert not charts(page) and "77,777" not in page
    assert "too big" in page and "1 too large for the chip" in page


def test_a_heap_that_was_not_counted_is_not_drawn_as_none_used(saved):
    host = {"cpu": "host", "runner": "host"}
    page = render(load_history(saved(*([row(heap_bytes=n, **host)] for n in (None, 8, 16)))))
    assert re.findall(r": (\d+) bytes", dict(charts(page))["Heap"]) == ["8", "16"]


def test_methods_are_named_and_not_joined(saved):
    runs = [[row(cycles=5)]] * 2 + [[row(cycles=6, method="measured", checked=False)]] * 2
    history = load_history(saved(*runs))
    ((_, chart),) = charts(render(history))
    assert lines(plots(history)[0]) == [[1, 2], [3, 4]]
    assert "5 cycles, simulated<" in chart and "6 cycles, measured, unchecked<" in chart


@pytest.mark.parametrize(("name", "field"), FIGURES.items())
def test_each_figure_that_moves_is_drawn_after_the_cycles(saved, name, field):
    page = render(load_history(saved([row(**{field: 0})], [row(**{field: 4321})])))
    assert [title for title, _ in charts(page)] == [*dict.fromkeys(["Cycles", figure_title(name)])]
    assert ": 4,321 " in charts(page)[-1][1]


@pytest.mark.parametrize("pair", [(0, 0), (0, 1), (7, 7), (40_000_000, 40_000_001), (3, 10**10)])
def test_the_axis_holds_the_values_and_tells_them_apart(saved, pair):
    history = load_history(saved(*([row(cycles=value)] for value in pair)))
    with canvas() as drawing:
        svg = ElementTree.fromstring(drawing.chart(plots(history)[0]))
    texts = [text for text in svg.iter("text") if re.fullmatch(r"[\d,.]+[kMG]?", text.text)]
    assert 1 <= len({text.text for text in texts}) == len(texts) < 10
    low, high = (float(dot.get("y")) for dot in svg.iter("use"))
    assert 0 < high <= low < 200 and (pair[0] == pair[1] or low - high > 50)


def test_a_point_goes_on_when_its_scheme_gains_an_option(saved):
    def point(cycles, options, changed=""):
        return row(cycles=cycles, options=options, changed=changed)

    history = load_history(
        saved(
            [point(1, "w=5"), point(10, "w=4", "w=4"), point(100, "w=6", "w=6")],
            [point(2, "h=a w=5"), point(1000, "h=b w=5", "h=b")],
            [point(3, "h=a w=5"), point(30, "h=a w=4", "w=4"), point(7, "h=b w=6", "h=b w=6")],
        )
    )
    found = [{run: one.cycles for run, one in track.rows.items()} for track in history.tracks]
    assert found == [{0: 10, 2: 30}, {0: 1, 1: 2, 2: 3}, {1: 1000}, {2: 7}, {0: 100}]
    assert "Gains h=a." in render(history)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"compiler": "cc 2.0"}, "compiler was 'cc 1.0' and is 'cc 2.0'"),
        ({"runners": {"sim": "sim 2.0"}}, "runner sim was 'sim 1.0' and is 'sim 2.0'"),
        ({"harness": "new"}, "harness was 'old' and is 'new'"),
    ],
)
def test_a_change_of_tools_is_marked_on_its_boards_points_alone(saved, change, words):
    rows = [row("atxmega256a3"), row("stm32f407")]
    old = described(rows, "stm32f407", harness="old")
    history = load_history(saved(old, old, described(rows, "stm32f407", **change)))
    assert [history.changes(n) for n in range(3)] == [[], [], [f"stm32f407: {words}."]]
    page = render(history)
    (_, avr), (_, arm) = charts(page)
    assert [[band.spans for band in plot.bands] for plot in plots(history)] == [[], [[(2.5, 2.5)]]]
    assert "tools changed" in arm and "tools changed" not in avr
    assert page.count(words.replace("'", "&#39;")) == 2


def test_a_change_of_tools_is_seen_across_a_run_that_lacks_the_board(saved):
    avr, arm = row("atxmega256a3"), row("stm32f407")
    unusable = Run([avr, row("stm32f407", status="failed", **LOST)], run([avr]).info)
    last = described([avr, arm], "stm32f407", compiler="cc 2.0")
    history = load_history(saved([avr, arm], unusable, last))
    assert [list(track.changes) for track in history.tracks] == [[], [2]]


def test_a_run_without_provenance_is_marked(saved):
    folders = saved([row()], [row()])
    (folders[1] / "run.json").unlink()
    assert "no provenance" in load_history(folders).changes(1)[0]


def test_users_text_stays_text(saved):
    text = "<img/src=x>"
    rows = [row(text, text, {text: text}, scheme=text, runner=text)]
    failed = [rows[0].model_copy(update={"status": "failed", "reason": text})]
    runs = described(rows, repositories={text: text}), described(failed, text, compiler=text)
    page = render(load_history(saved(*runs)))
    assert "<img" not in page and "&lt;img/src=x&gt;" in page


@pytest.mark.parametrize("limit", ["MAX_RUNS", "MAX_POINTS", "MAX_CELLS"])
def test_limits(saved, monkeypatch, limit):
    folders = saved([row()], [row(operation="verify")])
    most = 4 if limit == "MAX_CELLS" else 2
    monkeypatch.setattr(histories, limit, most)
    assert len(load_history(folders).tracks) == 2
    monkeypatch.setattr(histories, limit, most - 1)
    with pytest.raises(InputError, match="limited to"):
        load_history(folders)


def test_released_results_open(cli, tmp_path):
    folders = RELEASED / "host", RELEASED / "reference", ROOT / "results/reference"
    done = cli("history", *folders, "--out", tmp_path / "page.html", "--json")
    points = json.loads(done.stdout)["points"]
    assert [sum(p["status"][n] != "missing" for p in points) for n in (0, 1)] == [16, 289]
    decode = next(p for p in points if (p["board"], p["operation"]) == ("atmega128", "decode"))
    assert decode["cycles"][:2] == [None, 280_085] and decode["cycles"][2]
    assert decode["method"] == [None, "simulated", "simulated"]
    assert "280,085 cycles, simulated" in (tmp_path / "page.html").read_text()


def test_only_its_own_page_is_replaced(cli, saved, tmp_path):
    folders, page = saved([row()], [row(cycles=5)]), tmp_path / "page.html"
    page.write_text("mine")
    assert cli("history", *folders, "--out", page).returncode == 2
    assert page.read_text() == "mine"
    assert cli("history", folders[0], "--out", page, "--force").returncode == 0
    assert cli("history", *folders, "--out", page).returncode == 0
    assert "over 2 runs" in page.read_text()
    for arguments, words in (
        (("--out", folders[0] / "run.json", "--force"), "would replace its own results"),
        ((tmp_path, "--json"), "no results.csv here"),
        ((), "needs --out"),
    ):
        done = cli("history", *folders, *arguments)
        assert done.returncode == 2 and words in done.stderr


@full
def test_500_points_in_100_runs_make_a_page_of_bounded_size(saved):
    """At worst: four figures of each point move in every run."""
    chance = random.Random(1)
    fields = ("cycles", "stack_bytes", "ram_bytes", "flash_bytes")

    def rows():
        figures = ({field: chance.randrange(1000, 9000) for field in fields} for _ in range(500))
        return [row(operation=f"op{number}", **some) for number, some in enumerate(figures)]

    page = render(load_history(saved(*(rows() for _ in range(100)))))
    assert len(page) < 15 << 20 and page.count("<details open>") == 12
    assert len(charts(page)) == 300 and page.count("changed most often have charts") == 425
