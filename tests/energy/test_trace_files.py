"""The meters' layouts and their own files. Those in traces/ hold made-up values."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pyjls
import pytest
import synthetic_traces as made
from pytest import approx

from fourqbench.errors import InputError
from fourqbench.trace import calibrate, native, recording

TRACES = Path(__file__).parent / "traces"
METADATA = json.dumps({"metadata": {"samplesPerSecond": 10_000}, "formatVersion": 2})
LAYOUTS = {
    "joulescope-waveform.csv": {},
    "otii-renamed.csv": {"unit": "A"},
    "scope-rigol.csv": {"shunt": 10},
    "scope-siglent.csv": {"shunt": 10},
}
SAVED = {
    "clean": str,
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "title": lambda text: f"Board 2\n\n{text}\n\n",
    "capitals": str.upper,
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ",").replace("0,i", "0.i"),
}


def run(path, volts=3.0, **options):
    return calibrate(path, 8e6, volts, **options)


def assert_three_bursts(result):
    assert [burst.seconds for burst in result.bursts] == approx([0.05] * 3)
    assert (result.active_amperes, result.joules_per_cycle.value) == approx((4e-3, 1.5e-9), 1e-4, 0)
    assert (result.sleep_amperes.value, result.warnings) == (approx(5e-6), ())


def assert_made_up(result, pin):
    assert result.joules_per_cycle.value == approx(made.JOULES_PER_CYCLE, rel=0.01)
    assert result.sleep_amperes.value == approx(made.SLEEP_AMPERES, rel=0.01)
    assert [burst.start for burst in result.bursts] == approx([0.04, 0.14, 0.24, 0.34])
    assert (result.pin, result.gap_seconds) == (pin, approx(0.01))


def dropping():
    trace = made.signal(gaps=False)
    trace.current[1800:1900] = np.nan
    return trace


def ppk2(folder, inside="", compression=zipfile.ZIP_DEFLATED, **changes):
    trace = dropping()
    frames = np.zeros(len(trace.time), [("current", "<f4"), ("pins", ">u2")])
    frames["current"], frames["pins"] = trace.current * 1e6, np.where(trace.active, 0x5565, 0x5555)
    members = {"metadata.json": METADATA, "session.raw": frames.tobytes(), **changes}
    with zipfile.ZipFile(folder / "trace.PPK2", "w", compression) as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(inside + name, content)
    return folder / "trace.PPK2"


def jls(folder, meters=1, name="current", unit="A"):
    """The pin is sampled twice as fast as the current, and begins earlier."""
    trace, path = dropping(), folder / "trace.jls"
    pin = np.packbits(np.r_[[False] * 16, trace.active.repeat(2)], bitorder="little")
    with pyjls.Writer(str(path)) as writer:
        for source in range(1, meters + 1):
            writer.source_def(source, f"JS220-{source}", "Jetperch", "JS220", "1", str(source))
            for number, (title, units, kind, rate, first, values) in enumerate(
                [
                    (name, unit, "F32", 10_000, 1000, (trace.current / source).astype("f4")),
                    ("voltage", "V", "F32", 10_000, 1000, np.full(4000, 3, "f4")),
                    ("gpi[0]", "", "U1", 20_000, 1984, pin),
                ],
                3 * source,
            ):
                kind = getattr(pyjls.DataType, kind)
                writer.signal_def(number, source, 0, kind, rate, name=title, units=units)
                writer.fsr(number, first, values)
    return path


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_as_people_save_it(tmp_path, name, way):
    (tmp_path / "x.csv").write_bytes(SAVED[way]((TRACES / name).read_text()).encode())
    assert_three_bursts(run(tmp_path / "x.csv", **LAYOUTS[name]))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("otii-renamed.csv", {}, "If this is the current, give --unit A"),
        ("otii-renamed.csv", {"unit": "V"}, "no unit of current"),
        ("scope-rigol.csv", {}, "--shunt 10ohm"),
        ("scope-siglent.csv", {}, "--shunt 10ohm"),
        ("scope-siglent.csv", {"shunt": 10, "volts": None}, "no supply voltage"),
        ("joulescope-waveform.csv", {"shunt": 10}, "--shunt does not apply"),
        ("several-levels.csv", {"shunt": 10}, "--shunt does not apply"),
        ("several-levels.csv", {"unit": "mA"}, "Leave out --unit"),
        ("native.ppk2", {"shunt": 10}, "do not apply"),
    ],
)
def test_a_missing_or_needless_option(name, options, message):
    with pytest.raises(InputError, match=message):
        run(TRACES / name, **options)


@pytest.mark.parametrize("shunt", ["10ohm", "10 Ω", "10 Ohms", "10000mohm"])
def test_the_command_takes_a_shunt(tmp_path, cli, shunt):
    options = ("--clock", "8MHz", "--voltage", "3V", "--shunt", shunt, "--json")
    done = cli("calibrate", TRACES / "scope-rigol.csv", *options, cwd=tmp_path)
    assert json.loads(done.stdout)["nj_per_cycle"] == approx(1.5)


@pytest.mark.parametrize(
    ("header", "step"),
    [
        ("X,CH1,CH2,Start,Increment,\nSequence,Volt,Volt,-3.5e+01,1e-03,", 1),
        ("Record Length,Analog:450\nSource,CH1,CH2\nSecond,Volt,Volt", 1e-3),
    ],
)
def test_a_probe_on_each_end_of_the_shunt(tmp_path, header, step):
    drops = np.loadtxt(TRACES / "scope-siglent.csv", delimiter=",", skiprows=1)[:, 1]
    rows = "".join(f"{n * step},3.3,{3.3 - drop},\n" for n, drop in enumerate(drops))
    (path := tmp_path / "x.csv").write_text(f"{header}\n{rows}")
    with pytest.raises(InputError, match="give --column CH1-CH2"):
        run(path, shunt=10)
    assert_three_bursts(run(path, shunt=10, columns=["CH1-CH2"]))


def test_rounded_times():
    result = run(TRACES / "joulescope-rounded-time.csv")
    assert [burst.seconds for burst in result.bursts] == approx([0.5] * 3, rel=0.002)


def test_a_gap_among_rounded_times(tmp_path):
    trace = made.signal()
    trace.time = trace.time.round(3)
    result = run(made.export(tmp_path, "generic", trace))
    assert [burst.joules for burst in result.bursts] == approx([made.BURST_JOULES] * 4, rel=0.02)
    assert result.gap_seconds == approx(0.032, rel=0.05)


def test_times_stamped_in_bunches_are_no_gaps(tmp_path):
    trace = made.signal(gaps=False)
    trace.time = np.cumsum(np.resize([0.4, 0.4, 0.4, 2.8], len(trace.time))) * made.STEP
    assert run(made.export(tmp_path, "generic", trace)).gap_seconds == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda joules: joules * np.nan, "the energy column is needed"),
        (lambda joules: joules * 1000, "comes to 1e\\+03 times"),
        (lambda joules: np.r_[joules[:2000], 0, joules[2001:]], "the energy column falls at 0.2"),
    ],
)
def test_energytrace_needs_a_sound_energy_column(tmp_path, change, message):
    trace = made.signal(gaps=False)
    trace.joules = change(trace.joules)
    with pytest.raises(InputError, match=message):
        run(made.export(tmp_path, "energytrace", trace))


def test_an_empty_cell_in_energytraces_energy(tmp_path):
    trace = made.signal(gaps=False)
    trace.joules[[0, 500, -1]] = np.nan
    result = run(made.export(tmp_path, "energytrace", trace))
    assert result.active_amperes == approx(made.ACTIVE_AMPERES, rel=0.01)


def test_ppk2(tmp_path, monkeypatch):
    assert_three_bursts(run(TRACES / "native.ppk2"))
    monkeypatch.setattr(recording, "BLOCK_SAMPLES", 700)
    assert_made_up(run(ppk2(tmp_path)), "D2")
    assert_made_up(run(ppk2(tmp_path, "packed again/", zipfile.ZIP_STORED)), "D2")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"session.raw": None}, "one session.raw, and this has 0"),
        ({"session.raw": b""}, "only 0 rows"),
        ({"session.raw": b"\0\0\x80\x7f\0\0"}, "at 0 s is infinite"),
        ({"metadata.json": "[" * 100_000}, "no usable metadata.samplesPerSecond"),
        ({"metadata.json": METADATA.replace("10000", "0")}, "no usable metadata.samplesPerSecond"),
        ({"metadata.json": METADATA.replace("2}", "3}")}, "only version 2"),
        ({"metadata.json": " " * (2 << 20)}, "metadata.json is larger than the limit"),
        ({"compression": zipfile.ZIP_BZIP2}, "not packed with Deflate"),
    ],
    ids=range(8),
)
def test_a_faulty_ppk2(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        run(ppk2(tmp_path, **changes))


@pytest.mark.parametrize("make", [ppk2, jls])
def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path, make):
    path = make(tmp_path)
    whole = path.read_bytes()
    for content in (b"", b"Time (s),Current (A)\n" * 9, whole[:100], whole[:3000] + whole[9000:]):
        path.write_bytes(content)
        with pytest.raises(InputError, match=path.name):
            run(path)
        assert path.read_bytes() == content


def test_too_many_samples_are_refused_before_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MAX_SAMPLES", 3000)
    monkeypatch.setattr(native, "_samples", None)
    for path in (ppk2(tmp_path), jls(tmp_path), made.export(tmp_path, "ppk2")):
        with pytest.raises(InputError, match="more than the limit of 3,000 samples"):
            run(path)


def test_jls(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "BLOCK_SAMPLES", 700)
    assert_made_up(run(jls(tmp_path), None), "gpi[0]")


def test_a_jls_that_was_never_closed_is_not_rewritten(tmp_path):
    path = jls(tmp_path)
    path.write_bytes(content := path.read_bytes()[:-32])  # without its closing chunk
    assert run(path).active_amperes == approx(made.ACTIVE_AMPERES, rel=0.01)
    assert path.read_bytes() == content


def test_a_damaged_jls_gets_one_line(tmp_path):
    path = jls(tmp_path)
    path.write_bytes(path.read_bytes()[:9000])
    command = [sys.executable, "-m", "fourqbench", "calibrate", path, "--clock", "8MHz"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=TRACES.parents[2])
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_a_jls_of_two_meters_or_no_current(tmp_path):
    path = jls(tmp_path, meters=2)
    with pytest.raises(InputError, match=r"'JS220-2\.current' are both a current"):
        run(path)
    second = run(path, columns=["JS220-2.current"])
    assert second.active_amperes == approx(made.ACTIVE_AMPERES / 2, rel=0.01)
    with pytest.raises(InputError, match="holds no current"):
        run(jls(tmp_path, name="power", unit="W"))
