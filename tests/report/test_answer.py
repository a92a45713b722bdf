"""What the first screen and the terminal say, and what they hold against each other."""

import pytest
from made_up import row, run, typical_run

from fourqbench import paths
from fourqbench.energy.catalog import Catalog
from fourqbench.energy.lifetime import outlook
from fourqbench.report import render, summary, tables
from fourqbench.report.answer import answers
from fourqbench.report.builds import sweeps
from fourqbench.report.charts import Bars
from fourqbench.report.context import Context, lone_activity
from fourqbench.report.table import speed
from fourqbench.report.terminal import overview
from fourqbench.results.model import Run
from fourqbench.results.store import load_run

M4 = "stm32f407"
LOST = {"cycles": None, "stack_bytes": None}


def shown(rows, **schemes):
    made = run(rows)
    context = Context(Run(made.rows, made.info.model_copy(update={"schemes": schemes})))
    return answers(context, sweeps(context))


def lanes(view, figure="Time"):
    """Of the run's own, by name."""
    own = (lane for lane in view.schemes.lanes if "published" not in lane.method.text)
    return {lane.name: lane.readings[figure] for lane in own}


@pytest.mark.parametrize(
    ("cycles", "words"),
    [(103_000, "103× slower"), (1001, "the same"), (972, "1.03× faster"), (1, "1,000× faster")],
)
def test_a_ratio_reads_as_people_say_it(cycles, words):
    assert speed(cycles, 1000) == words


def test_a_slow_rival_is_slower_in_every_table():
    made = run([row(cycles=1000), row(scheme="slow", cycles=103_000)])
    for name, number in (("baseline", "0.00970874"), ("sign", "103")):
        assert "| 103× slower |" in render(made, "md", table=name)
        assert f",{number}" in render(made, "csv", table=name)


@pytest.mark.parametrize(
    ("manifest", "first"),
    [("mine/scheme.yaml", "zed"), ("/home/a/s.yaml", "zed"), ("examples/z/s.yaml", "FourQ")],
)
def test_the_users_scheme_leads(manifest, first):
    rows = [row(M4, "ecdh_ephemeral_32"), row(M4), row(scheme="zed"), row()]
    found = shown(rows, zed=manifest, fourq="")
    assert found.views[found.opening].verdict.startswith(f"{first} takes")


def test_a_users_run_says_nothing_of_ours():
    page = render(run([row(operation="dh", scheme="mine")]))
    assert "mine takes 625" in page
    assert "FourQ" not in page and "Against the" not in page


def test_the_lead_has_its_time_energy_memory_and_method():
    point = row(operation="ecdh_ephemeral_32", ram_bytes=20, heap_bytes=3, checked=False)
    tiles = shown([point]).views["atxmega256a3", "key-exchange"].tiles
    assert [tiles[name].text for name in ("Time", "Energy", "Flash", "RAM")] == [
        *("1.00 s", "13.3 mJ", "16,000 B", "1,523 B")
    ]
    assert tiles["Time"].aside == "8,000,000 cycles at 8 MHz, simulated, unchecked"
    assert "modelled" in tiles["Energy"].aside and "modelled" in tiles["Battery life"].aside


@pytest.mark.parametrize(
    ("operation", "task"), [("sign", "sign"), ("ecdh_static_32", "key-exchange")]
)
def test_battery_life_is_what_the_lifetime_command_finds(operation, task):
    point, catalog = row(operation=operation), Catalog()
    scenario = lone_activity(catalog.node_for(point.board), task, "1 min")
    (life,) = (x for x in outlook(scenario, [point], catalog).lifetimes if x.build.is_of_the_run)
    lead = shown([point]).views[point.board, task].lead
    assert lead.life.seconds == pytest.approx(life.typical.seconds)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"message_bytes": 1024}, "no ratio: 1,024-byte message"),
        ({"clock_hz": 168_000_000}, "no ratio: at 168 MHz"),
        ({"note": "input 2 has 500 bytes"}, "no ratio: other inputs"),
    ],
)
def test_unlike_work_gets_no_ratio_and_no_bar(fields, words):
    view = shown([row(M4, message_bytes=64), row(M4, scheme="other", **fields)]).views[M4, "sign"]
    assert lanes(view)["other"].aside == words
    assert not lanes(view)["other"].bar and not lanes(view, "Energy")["other"].aside
    assert not any("other" in sentence for sentence in view.rivals)


def test_published_figures_are_not_held_against_a_long_message():
    assert shown([row(M4)]).views[M4, "sign"].rivals
    assert not shown([row(M4, message_bytes=1024)]).views[M4, "sign"].rivals


def test_published_cycles_are_priced_at_the_runs_clock():
    view = shown([row(M4, scheme="mine")]).views[M4, "sign"]
    (paper,) = (lane for lane in view.schemes.lanes if lane.name == "FourQ")
    assert paper.readings["Time"].bar == (344_400 / 24e6,)  # counted at 84 MHz


def test_options_and_unchecked_rivals_are_named():
    rows = [row(change={"protection": "full"}), row(scheme="b", cycles=1_500_000, checked=False)]
    view = shown(rows).views["atxmega256a3", "sign"]
    assert view.verdict.startswith("FourQ protection=full takes")
    assert view.rivals[0] == "Fastest rival in this run: b, 2.00× faster (unchecked)."


def test_a_task_of_two_operations_needs_one_build():
    def kem(**second):
        return [row(M4, "kem_keygen", scheme="k"), row(M4, "kem_decapsulate", scheme="k", **second)]

    view = shown(kem(checked=False, flash_bytes=500)).views[M4, "key-exchange"]
    assert view.lead.method == "modelled, unchecked"
    assert view.tiles["Flash"].text == "≥ 10,000 B"
    assert (M4, "key-exchange") not in shown(kem(change={"opt": "Os"})).views


def test_a_failed_default_is_shown_and_not_replaced():
    rows = [row(status="failed", reason="wrong answer", **LOST), row(change={"w": 4})]
    view = shown(rows).views["atxmega256a3", "sign"]
    assert not view.lead and [point.reason for point in view.losses] == ["wrong answer"]


def test_an_operation_that_is_no_task_is_a_choice_of_its_own():
    found = shown([row(operation=name) for name in ("verify", "verify_prepared", "fp2_mul")])
    assert list(found.tasks) == ["verify", "verify_prepared"]
    assert found.views["atxmega256a3", "verify"].lead.solution.operations == "verify"


def test_builds_at_another_clock_or_length_are_not_charted_together():
    rows = [
        row(M4, cycles=100),
        row(M4, change={"w": 4}, cycles=200),
        row(M4, change={"clock": "168MHz"}, clock_hz=168_000_000, cycles=300),
        row(M4, change={"length": 1024}, message_bytes=1024, cycles=400),
    ]
    flash, ram = shown(rows).views[M4, "sign"].charts
    for chart, size in ((flash, 19_000), (ram, 1500)):
        assert [(dot.x, dot.y) for dot in chart.series[0].points] == [(size, 100), (size, 200)]


def test_a_grid_holds_one_build_but_for_its_two_options():
    rows = [
        row(change={"v": v, "w": w} | more, cycles=10 * w + v + 100 * len(more))
        for more in ({"opt": "Os"}, {})
        for w in (3, 4)
        for v in (1, 2)
    ]
    rows[-1] = rows[-1].model_copy(update={"status": "does-not-fit", **LOST})
    table = tables(run(rows))["grid-atxmega256a3-fourq-sign"]
    assert [line[:3] for line in table.text_rows] == [
        ["3", "31", "32"],
        ["4", "41", "does-not-fit"],
    ]
    (grid,) = sweeps(Context(run(rows)))
    assert (grid.chart().cells[1, 0][0], grid.chart().x_label) == (32, "v")
    assert not sweeps(Context(typical_run()))  # w and v move together there


def test_one_slow_rival_does_not_flatten_the_other_bars():
    bars = Bars("", "", {}, [(1,), (), (2, 3), (500,)], reach=12)
    assert (bars.scale, bars.overflows) == (12, True)


@pytest.mark.parametrize("made", [typical_run, lambda: load_run(paths.RESULTS / "reference")])
def test_the_terminals_summary_fits_one_screen(made):
    lines = overview(made(), ["Results: a", "Report: b"]).splitlines()
    assert 12 < len(lines) < 24 and max(map(len, lines)) <= 80
    assert "The report has the caveats" in lines[-3]


def test_the_terminal_gives_every_failure_but_few_points_that_are_too_big():
    def text(status):
        rows = [row(change={"n": n}, status=status, reason=f"why {n}", **LOST) for n in range(30)]
        return overview(run(rows), [])

    assert (text("failed").count("why"), text("does-not-fit").count("why")) == (30, 1)
    assert "29 more like it" in text("does-not-fit")


def test_the_terminal_names_methods_options_and_failures():
    rows = [row(change={"w": 4}, checked=False), row(M4, status="failed", reason="x" * 200, **LOST)]
    _, heading, line, _, failure, *_ = overview(run(rows), []).splitlines()
    assert heading == "FourQ sign w=4 (unchecked)"
    energy = summary(run(rows[:1])).text_rows[0][-2]
    expected = f"atxmega256a3 375 ms {energy} 19,000 1,500 3,000,000 8 simulated"
    assert " ".join(line.split()) == expected
    assert failure == f"stm32f407 fourq sign: failed: {'x' * 200}"
