"""The analysis of FourQ's protected loop."""

import json
import runpy
import warnings
from dataclasses import replace

import fourq_model as model
import numpy as np
import pytest
from commands import ROOT

from ci.screenshot import browser, visit
from fourqbench.build.toolchain import Toolchain
from fourqbench.leakage import lift
from fourqbench.leakage.device import Device
from fourqbench.leakage.micro import Code
from fourqbench.leakage.report import render
from fourqbench.leakage.settings import LeakageSettings
from fourqbench.leakage.study import point_of, run_study
from fourqbench.leakage.target import Inputs, find_target, load_target
from fourqbench.leakage.thumb import LeakageError

FOLDER = find_target("fourq")
TARGET = load_target(FOLDER)
ALL = ("blinding", "coordinates", "scalar")
PRODUCT, KEY, POINT, BLINDING_POINT, RANDOM = 80, 160, 192, 672, 1152  # in driver.c's request


def device_with(iterations=(63, 62), leakage_model="hw", **options):
    point = point_of(FOLDER, LeakageSettings(options=options))
    return Device(TARGET, point, iterations, leakage_model, 1.0)


@pytest.fixture(scope="module")
def device():
    return device_with()


@pytest.mark.full
def test_without_countermeasures_it_leaks_and_cpa_recovers_both_digits(cli, tmp_path):
    done = cli(
        "leakage", "--countermeasures", "none", "--traces", 5000, "--json", "--out", tmp_path
    )
    found = json.loads(done.stdout)
    assert found["leaks"] is True
    assert found["max_t"] > 50
    assert [(d["iteration"], d["recovered"]) for d in found["cpa"]] == [(63, True), (62, True)]


def test_the_long_campaign_ran_this_code(device):
    """If this fails, the loop has changed: repeat the long run of docs/leakage.md."""
    kept = json.loads((ROOT / "results" / "leakage.json").read_text())
    compiler = Toolchain.of(point_of(FOLDER, LeakageSettings()).board).cc.version()
    traced = device.record(ALL).code_hash
    if compiler == kept["compiler"]:
        assert traced == kept["code_hash"]
    else:  # the calls between the loop's assembly routines are compiled C
        why = f"the compiler is {compiler!r}, and the long run's was {kept['compiler']!r}"
        warnings.warn(f"The traced instructions are not compared: {why}.", stacklevel=1)
    assert (kept["traces"], kept["countermeasures"]) == (10_000_000, list(ALL))
    assert not kept["leaks"]


def test_every_trace_has_fresh_randomness(device):
    buffers = Inputs(device.fields(ALL)).draw(
        np.random.default_rng(0), 512, "point", slice(1, None, 2)
    )

    def distinct(start, stop, rows=slice(None)):
        return len(np.unique(buffers[rows, start:stop], axis=0))

    assert distinct(BLINDING_POINT, RANDOM) == 512
    assert all(distinct(at, at + 8) == 512 for at in range(RANDOM, buffers.shape[1], 8))
    assert distinct(0, BLINDING_POINT, slice(0, None, 2)) == 1
    assert distinct(POINT, BLINDING_POINT, slice(1, None, 2)) == 256
    assert distinct(KEY, POINT) == 1


@pytest.mark.full
def test_a_planted_fault_in_the_replay_stops_the_study(monkeypatch):
    monkeypatch.setitem(lift._LOGIC, "bic", Code.AND)
    with pytest.raises(LeakageError):
        run_study(LeakageSettings("all", traces=200))


@pytest.mark.full
def test_the_replayed_multiplication_is_right():
    """Run to the end, on random keys and points, it gives the products that the model does."""
    source = device_with(iterations=(1, 0)).record(ALL).source
    inputs, replay = source.open()
    own = runpy.run_path(str(FOLDER / "target.py"))
    buffers = np.vstack([inputs.draw(np.random.default_rng(3), 2, v) for v in ("key", "point")])
    replay.run(buffers)
    for lane, buffer in enumerate(map(bytes, buffers)):
        terms = [buffer[POINT + 96 * n :][:96] for n in range(own["TERMS"])]
        point = sum((own["table"](n).index(t) + 1) * own["stride"](n) for n, t in enumerate(terms))
        product = model.number(buffer[KEY:POINT]) * point % model.N * model.G
        assert replay.buffer(lane)[PRODUCT:][:64] == bytes(product)


@pytest.mark.full
@pytest.mark.parametrize(
    ("leakage_model", "options"),
    [("hd", {"protection": "full-table"}), ("hw", {"backend": "portable", "opt": "Os"})],
)
def test_other_builds_replay_sample_for_sample(leakage_model, options):
    other = device_with((79, 78), leakage_model, **options)
    on = [one.name for one in TARGET.countermeasures(other.options)]
    assert len(other.record(on).run.samples) > 15_000  # recording compares, and raises


@pytest.mark.full
def test_the_papers_experiments_and_their_page(tmp_path):
    study = run_study(LeakageSettings(traces=2000, attack_traces=500))
    verdicts = [
        (e.scenario.countermeasures, e.scenario.vary, bool(e.places), e.attack_verdict)
        for e in study.experiments
    ]
    assert verdicts == [
        ((), "point", True, "2 of 2 digits"),
        (("blinding",), "point", False, "0 of 2 digits"),
        (("coordinates",), "point", False, "0 of 2 digits"),
        (("scalar",), "key", False, "0 of 2 digits"),
        (ALL, "point", False, "0 of 2 digits"),
    ]
    page = tmp_path / "leakage.html"
    page.write_text(render(replace(study, scheme="<script>")), encoding="utf-8")
    with browser() as chromium:
        for width in (1280, 360):
            visit(chromium, page, width, 800)
            assert chromium.execute_script("return document.documentElement.scrollWidth") <= width
        count = "return document.querySelectorAll(arguments[0]).length"
        assert [chromium.execute_script(count, tag) for tag in ("svg", "script")] == [15, 0]
        assert not chromium.get_log("browser")
