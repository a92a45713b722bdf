"""`calibrate` writes a constant only when the trace supports it.

The files in traces/ hold made-up values in the layouts of real captures.
"""

import json
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from fourqbench.errors import InputError
from fourqbench.trace import AmbiguousTraceError, calibrate, recording

TRACES = Path(__file__).parent / "traces"
SLEEP, ACTIVE = 5e-6, 4e-3


def run(path, **options):
    return calibrate(path, 8e6, 3.0, **options)


def steps(*parts, times=1):
    """Pairs of a current and a number of samples."""
    return np.tile(np.concatenate([np.full(count, value) for value, count in parts]), times)


def write(folder, current, step=1e-3, title="Current (A)", **more):
    columns = {"Time (s)": np.arange(len(current)) * step, title: current, **more}
    pd.DataFrame(columns).to_csv(folder / "trace.csv", index=False)
    return folder / "trace.csv"


def offered(path, **options):
    with pytest.raises(AmbiguousTraceError) as caught:
        run(path, **options)
    return caught.value.reason, [level.amperes for level in caught.value.levels]


def commands(done):
    lines = [line for line in done.stdout.splitlines() if line.startswith("  fourqbench ")]
    return [shlex.split(line)[1:] for line in lines]


def test_energytrace_shows_short_bursts_in_its_energy_alone():
    result = run(TRACES / "energytrace-smoothed.csv")
    assert [burst.seconds for burst in result.bursts] == approx([0.02] * 3)
    assert result.active_amperes == approx(300e-6, rel=1e-3)
    assert result.sleep_amperes.value == approx(30e-6, rel=0.01)


@pytest.mark.parametrize("sleep", [1e-6, 2e-4])
def test_energytrace_counts_whole_pulses(tmp_path, sleep):
    """Fewer than one a sample even while computing, at uneven times."""
    current = steps((sleep, 12_000), (4e-4, 1200), (sleep, 12_000), times=3)
    waits = np.resize([267e-6, 210e-6, 210e-6, 210e-6, 408e-6], len(current))
    microjoules = np.cumsum(current * waits) * 3e6 // 0.38 * 0.38
    columns = {
        "Time (ns)": (np.cumsum(waits) * 1e9).round(),
        "Current (nA)": pd.Series(current * 1e9).rolling(1000).mean().fillna(0),
        "Voltage (mV)": 3000,
        "Energy (uJ)": microjoules.round(1),
    }
    pd.DataFrame(columns).to_csv(tmp_path / "et.csv", index=False)
    result = run(tmp_path / "et.csv", sleep=sleep)
    assert [burst.seconds for burst in result.bursts] == approx([0.313] * 3, rel=0.02)
    assert result.active_amperes == approx(4e-4, rel=0.01)
    assert result.sleep_amperes.value == approx(sleep, rel=0.05)


def test_a_wake_up_ramp_is_not_sleep():
    result = run(TRACES / "wake-up-ramp.csv")
    assert (result.active_amperes, result.sleep_amperes) == (approx(0.01), None)
    assert "no sleep current: the current is not steady for long enough" in result.warnings[0]


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        (np.linspace(1e-4, 9e-4, 300), [SLEEP] * 3, "not steady"),
        ([SLEEP] * 3 + [5e-4] * 3000, [], "falls below its lowest steady level"),
        ([5e-4] * 300, [], "may be a part of waking up"),
        ([5e-4] * 20, [5e-4] * 20, "may be a part of waking up"),
        ([2e-3] * 3000, [2e-3] * 3000, "hardly sleeps"),
    ],
    ids=["ramp", "plateau", "cropped", "cropped twice", "idle"],
)
def test_other_rests_that_are_not_sleep(tmp_path, before, after, reason):
    result = run(write(tmp_path, np.concatenate([before, [ACTIVE] * 2000, after])))
    assert (result.active_amperes, result.sleep_amperes) == (approx(ACTIVE), None)
    assert reason in result.warnings[0]


def test_a_slow_ramp_is_no_part_of_a_burst(tmp_path):
    cycle = np.concatenate([[SLEEP] * 3000, np.linspace(0, ACTIVE, 400), [ACTIVE] * 2000])
    result = run(write(tmp_path, np.tile(cycle, 3)))
    assert result.active_amperes == approx(ACTIVE, rel=0.002)
    assert result.sleep_amperes.value == approx(SLEEP)


def test_several_levels_are_the_users_choice():
    path = TRACES / "several-levels.csv"
    assert (
        offered(path)[1] == offered(path, threshold=1e-3)[1] == approx([1e-5, 6e-3, 0.015, 0.022])
    )
    for amperes, seconds in ((6e-3, [0.06] * 2), (0.015, [0.03] * 3), (0.022, [0.015])):
        result = run(path, levels=[amperes * 1.05])
        assert [burst.seconds for burst in result.bursts] == approx(seconds)
        assert (result.active_amperes, result.sleep_amperes.value) == approx((amperes, 1e-5))
    assert run(path, levels=[6e-3, 0.015]).active_amperes == approx(9.86e-3, rel=0.01)
    with pytest.raises(InputError, match=r"no such level\. Its levels: 10\.0 µA, 6\.00 mA, 15"):
        run(path, levels=[0.01])


def test_the_levels_do_not_depend_on_the_blocks(monkeypatch):
    monkeypatch.setattr(recording, "BLOCK_SAMPLES", 23)  # 230 ends a level
    assert offered(TRACES / "several-levels.csv")[1] == approx([1e-5, 6e-3, 0.015, 0.022])
    result = run(TRACES / "joulescope-rounded-time.csv")
    assert [burst.seconds for burst in result.bursts] == approx([0.5] * 3, rel=0.002)


def test_a_noisy_level_is_one_level(tmp_path):
    current = steps((SLEEP, 500), (0.016, 400), (6.5e-3, 600), (0.016, 400), (0.024, 150))
    noisy = current == 0.016
    current[noisy] += np.random.default_rng(0).uniform(-5e-3, 5e-3, noisy.sum())
    assert offered(write(tmp_path, current))[1] == approx([SLEEP, 6.5e-3, 0.016, 0.024], rel=0.02)


PACKET = [(3e-3, 1), (9e-3, 2), (5e-3, 1)]


@pytest.mark.parametrize(
    ("current", "reason"),
    [
        (steps((SLEEP, 3000), (3e-4, 1000), *PACKET, times=4), "other work draws up to"),
        (steps((0, 100), (2e-5, 1000), (0, 100)), "may be sleep"),
        (
            np.r_[[SLEEP] * 900, np.linspace(0, ACTIVE, 900), [ACTIVE] * 300],
            "other work draws less",
        ),
        (
            np.r_[[SLEEP] * 900, np.random.default_rng(0).normal(4e-3, 15e-4, 900)],
            "far from steady",
        ),
    ],
    ids=["radio", "switched on", "ramp", "jagged"],
)
def test_one_level_may_still_not_be_computing(tmp_path, current, reason):
    assert reason in offered(write(tmp_path, current))[0]


def test_a_pin_over_several_levels_must_be_named(tmp_path):
    current = steps((SLEEP, 300), (ACTIVE, 100), (2 * ACTIVE, 100), times=3)
    path = write(tmp_path, current, D1=(current > 1e-3) * 1)
    assert "give --pin D1" in offered(path)[0]
    result = run(path, pin="D1")
    assert result.active_amperes == approx(1.5 * ACTIVE)
    assert "4.00 mA and 8.00 mA, and its mean is used" in result.warnings[0]


def test_a_regulators_ripple_is_averaged(tmp_path):
    ripple = steps((0.0, 10), (2 * ACTIVE, 10), times=250)
    current = np.tile(np.concatenate([[SLEEP] * 10_000, ripple]), 3)
    assert run(write(tmp_path, current, 1e-6)).active_amperes == approx(ACTIVE, rel=0.01)


def test_bursts_shorter_than_a_cell(tmp_path):
    result = run(write(tmp_path, steps((SLEEP, 10_000), (ACTIVE, 40), times=3), 1e-6))
    assert [burst.seconds for burst in result.bursts] == approx([40e-6] * 3)


def test_sleep_includes_a_regulators_refresh_and_no_packet(tmp_path):
    rest = steps((1e-6, 490), (1e-4, 4), (3e-5, 3), (1e-5, 3), times=10)
    current = np.tile(np.concatenate([rest, steps(*PACKET), rest, [ACTIVE] * 2000]), 3)
    result = run(write(tmp_path, current, 1e-4), levels=[ACTIVE])
    assert result.sleep_amperes.value == approx(rest.mean(), rel=0.05)


def test_rests_too_short_to_hold_a_refresh_do_not_count(tmp_path):
    rest = steps((1e-6, 490), (1e-4, 10), times=20)
    busy = steps((1e-6, 130), (ACTIVE, 20), times=200)
    result = run(write(tmp_path, np.concatenate([rest, busy, rest]), 1e-4))
    assert result.sleep_amperes.value == approx(rest.mean(), rel=0.05)


def test_a_packet_of_one_sample_is_not_sleep(tmp_path):
    current = steps((SLEEP, 900), (5e-3, 1), (SLEEP, 900), (ACTIVE, 300), times=3)
    assert run(write(tmp_path, current)).sleep_amperes.value == approx(SLEEP)


def test_an_undershoot_is_not_sleep(tmp_path):
    glitch = steps((2e-4, 900), (-1e-3, 6), (2e-4, 900), (ACTIVE, 300), times=3)
    assert run(write(tmp_path, glitch)).sleep_amperes.value == approx(2e-4)
    dip = steps((2e-4, 900), (ACTIVE, 300), (2e-5, 60), times=3)
    result = run(write(tmp_path, dip), levels=[ACTIVE])
    assert result.sleep_amperes is None and "give --sleep 200uA" in result.warnings[0]


def test_a_choice_of_sleep_modes(tmp_path):
    path = write(tmp_path, steps((SLEEP, 900), (2e-4, 900), (ACTIVE, 300), times=2))
    lowest = run(path, levels=[ACTIVE])
    assert lowest.sleep_amperes.value == approx(SLEEP)
    assert "give --sleep 200uA" in lowest.warnings[0]
    assert run(path, levels=[ACTIVE], sleep=2e-4).sleep_amperes.value == approx(2e-4)


def test_an_oscilloscope_cannot_resolve_sleep(tmp_path):
    """Its offset is one step of its converter, and its noise flickers between steps."""
    volts = steps((0.002, 900), (0.04, 300), times=3)
    volts = (volts + np.random.default_rng(0).normal(0, 0.001, len(volts))) / 0.002
    result = run(write(tmp_path, volts.round() * 0.002, title="CH1 (V)"), shunt=10)
    assert (result.active_amperes, result.sleep_amperes) == (approx(ACTIVE, rel=0.01), None)
    assert "cannot tell the current at rest from zero" in result.warnings[0]


def test_swapped_leads(tmp_path):
    with pytest.raises(InputError, match="the current is negative"):
        run(write(tmp_path, -steps((SLEEP, 900), (ACTIVE, 300), times=3)))


@pytest.mark.parametrize("seed", range(30))
def test_a_written_constant_is_a_level_of_the_trace(tmp_path, seed):
    """With one level of work a model is written, and with more they are all offered."""
    random = np.random.default_rng(seed)
    sleep = 10 ** random.uniform(-6, -4.5)
    work = 10 ** random.uniform(-3.3, -2) * np.cumprod(random.uniform(1.4, 2.2, seed % 3 + 1))
    parts = [(value, random.integers(100, 400)) for value in (sleep, *random.permutation(work))]
    current = steps(*parts, times=3)
    path = write(tmp_path, current * random.normal(1, random.uniform(0, 0.06), len(current)))
    if len(work) > 1:
        assert offered(path)[1] == approx([sleep, *work], rel=0.02)
    result = run(path, levels=[work[0]] if len(work) > 1 else ())
    assert (result.active_amperes, result.sleep_amperes.value) == approx((work[0], sleep), rel=0.02)


def test_the_suggested_commands_work_as_printed(tmp_path, cli):
    shutil.copyfile(TRACES / "several-levels.csv", tmp_path / "-it's $1.csv")
    arguments = ("calibrate", "./-it's $1.csv", "--clock", "64 MHz", "--voltage", "3V")
    asked = cli(*arguments, cwd=tmp_path)
    assert asked.returncode == 2 and "no model: the current has 3 levels" in asked.stderr
    assert [path.suffix for path in tmp_path.glob("*-chip*")] == [".svg"]
    for command, milliamperes in zip(commands(asked), (6, 15, 22), strict=True):
        chosen = cli(*command, cwd=tmp_path)
        assert chosen.returncode == 0, chosen.stderr
        (price,) = commands(chosen)
        assert cli(*price, cwd=tmp_path).returncode == 0
        cost = json.loads(cli(*price, "--json", cwd=tmp_path).stdout)
        assert cost["total_mj"] == approx(milliamperes * 3 / 64, rel=1e-3)
        assert not cost["extrapolation"]

    kept = {path: path.read_bytes() for path in tmp_path.glob("*-chip.*")}
    figures = json.loads(cli(*arguments, "--json", cwd=tmp_path).stdout)
    assert figures["chip"] is None
    assert [level["ma"] for level in figures["levels"]] == approx([0.01, 6, 15, 22])
    assert kept == {path: path.read_bytes() for path in kept} and len(kept) == 2
