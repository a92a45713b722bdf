"""`calibrate`, on synthetic traces of known energy."""

import json
import tracemalloc
from xml.etree import ElementTree

import numpy as np
import pytest
import synthetic_traces as made
from pytest import approx
from synthetic_traces import export, signal

from fourqbench.energy.catalog import Catalog
from fourqbench.energy.parts import Chip
from fourqbench.errors import InputError
from fourqbench.trace import AmbiguousTraceError, calibrate, chip_model, reader, recording

TO_MINE = ("--clock", "8MHz", "--voltage", "3V", "--out", "mine.yaml")


def run(path, volts=made.VOLTS, **options):
    return calibrate(path, made.CLOCK_HZ, volts, **options)


def assert_known(result, bursts=4):
    assert result.joules_per_cycle.value == approx(made.JOULES_PER_CYCLE, rel=0.01)
    assert [burst.joules for burst in result.bursts] == approx([made.BURST_JOULES] * bursts, 0.01)
    assert result.sleep_amperes.value == approx(made.SLEEP_AMPERES, rel=0.01)


def rewrite(path, change, encoding="utf-8"):
    path.write_bytes(change(path.read_text()).encode(encoding))
    return path


def with_header(folder, header):
    """A PPK2's time in ms and current in µA under another header."""
    path = folder / "trace.csv"
    rows = made.table("ppk2", signal()).iloc[:, :2].to_csv(index=False, header=False)
    path.write_text(f"{header}\n{rows}")
    return path


STYLES = {
    "clean": ({}, str, "utf-8"),
    "semicolons and decimal commas": ({"sep": ";", "decimal": ","}, str, "utf-8"),
    "quoted decimal commas": ({"decimal": ","}, str, "utf-8"),
    "tabs": ({"sep": "\t"}, str, "utf-8"),
    "reordered": ({"reorder": True}, str, "utf-8"),
    "bom and crlf": ({}, lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
    "title": ({}, lambda text: f"Current over time, board 2\n\n{text}\n,,\n", "utf-8"),
    "micro sign": ({}, lambda text: text.replace("(u", "(µ").replace("[u", "[μ"), "utf-8"),
    "capitals": ({}, str.upper, "utf-8"),
    "empty columns": ({}, lambda text: text.replace("\n", ",,,\n").replace(",,,", "", 1), "utf-8"),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("meter", made.METERS)
def test_known_energy_comes_back(tmp_path, meter, style):
    options, change, encoding = STYLES[style]
    path = rewrite(export(tmp_path, meter, **options), change, encoding)
    result = run(path, made.VOLTS if meter in made.WITHOUT_VOLTAGE else None)
    assert_known(result)
    assert result.joules == approx(signal().joules[-1], rel=0.01)
    assert result.gap_seconds == approx(320 * made.STEP, rel=0.01)
    assert result.bursts[1].start == approx(0.14, rel=1e-3)
    assert (result.meter, result.warnings) == (made.METERS[meter], ())
    assert result.pin == ("D2" if meter == "ppk2" else None)


@pytest.mark.parametrize(
    "header",
    [
        "time_ms,current_uA",
        "Time M S,Current U A",
        "time milliseconds,current micro amps",
        "Time (ms),Current\n-,uA",
        "Time in ms,I / µA",
        "Zeit (ms),Strom (uA)",
        "Time,Channel A\n(ms),(uA)",
    ],
)
def test_ways_to_write_units(tmp_path, header):
    assert_known(run(with_header(tmp_path, header)))


def test_grouped_thousands(tmp_path):
    german = str.maketrans(",.", ".,")
    path = export(tmp_path, "ppk2", sep=";", float_format=lambda x: f"{x:,.3f}".translate(german))
    assert_known(run(path))
    assert_known(run(export(tmp_path, "ppk2", float_format="{:,.3f}".format)))


@pytest.mark.parametrize("date", ["", "2025-03-31 "])
def test_times_of_day_with_decimal_commas(tmp_path, date):
    trace, path = signal(), tmp_path / "trace.csv"
    times = [f"{date}10:00:{seconds:07.4f}".replace(".", ",") for seconds in trace.time]
    frame = made.table("generic", trace).assign(**{"t [us]": times})
    frame.to_csv(path, sep=";", decimal=",", index=False, header=["Time", "Current (mA)"])
    assert_known(run(path))


def test_a_spreadsheet_drops_the_pins_leading_zeros(tmp_path):
    path = export(tmp_path, "ppk2")
    rewrite(path, lambda text: text.replace(",00100000", ",100000").replace(",00000000", ",0"))
    assert run(path).pin == "D2"


def test_the_result_does_not_depend_on_the_blocks(tmp_path, monkeypatch):
    path = export(tmp_path, "energytrace")
    whole = run(path)
    monkeypatch.setattr(reader, "BLOCK_BYTES", 9000)
    monkeypatch.setattr(recording, "BLOCK_SAMPLES", 200)  # one ends where a burst starts
    monkeypatch.setattr(recording, "OVERVIEW_SAMPLES", 500)
    pieces = run(path)
    assert np.array(pieces.bursts) == approx(np.array(whole.bursts))
    assert pieces.joules == approx(whole.joules)
    rewrite(path, lambda text: text.replace("\n399900000,", "\nlate,"))
    with pytest.raises(InputError, match=r"csv:3681: 'late' is not a number"):
        run(path)


def test_memory_does_not_grow_with_the_trace(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "BLOCK_BYTES", 1 << 16)
    monkeypatch.setattr(recording, "BLOCK_SAMPLES", 1 << 12)
    monkeypatch.setattr(recording, "OVERVIEW_SAMPLES", 1 << 12)
    peaks = []
    for bursts in (20, 20, 200):  # the first also loads Pint
        path = export(tmp_path, "generic", signal(bursts))
        tracemalloc.start()
        assert len(run(path).bursts) == bursts
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]


def test_an_untidy_signal(tmp_path):
    """An inrush, dips within bursts, and a capacitor's tail after each."""
    trace = signal(gaps=False, noise=0.02)
    for end in range(650, 4000, 1000):
        trace.current[end : end + 20] += 1e-3 * 0.5 ** np.arange(20)
    trace.current[[500, 1500]], trace.current[[501, 1501]] = 0, 2 * made.ACTIVE_AMPERES
    trace.current[3:5] = 0.5
    result = run(export(tmp_path, "generic", trace))
    assert_known(result)
    assert "neither in the bursts nor asleep" in result.warnings[0]


def test_rare_bursts_over_noisy_sleep(tmp_path):
    trace = signal(60, gaps=False)
    trace.current[1000:] = np.random.default_rng(1).normal(2e-6, 3e-5, 59_000)
    result = run(export(tmp_path, "generic", trace))
    assert [burst.joules for burst in result.bursts] == approx([made.BURST_JOULES], rel=0.01)


def test_a_gap_across_an_edge_leaves_the_energy_per_cycle(tmp_path):
    trace = signal(gaps=False)
    trace.current[600:900] = trace.current[2200:2500] = np.nan
    result = run(export(tmp_path, "generic", trace))
    assert result.joules_per_cycle.value == approx(made.JOULES_PER_CYCLE, rel=0.01)
    assert result.sleep_amperes.value == approx(made.SLEEP_AMPERES, rel=0.01)
    assert result.warnings[-1] == "samples are missing for 15% of the time."


def with_radio():
    trace = signal(gaps=False)
    trace.current[1700:1740] = trace.current[2700:2740] = 6e-3
    return trace


def test_a_pin_tells_computing_from_a_radio(tmp_path):
    path = export(tmp_path, "ppk2", with_radio())
    assert_known(run(path))
    with pytest.raises(AmbiguousTraceError, match=r"above 1\.00 mA has 2 levels"):
        run(path, threshold=1e-3)


def test_a_choice_of_pins_is_the_users(tmp_path):
    trace, path = with_radio(), tmp_path / "pins.csv"
    frame = made.table("generic", trace)
    frame.assign(D0=1, D1=trace.active * 1, D2=(trace.current > 5e-3) * 1).to_csv(path, index=False)
    with pytest.raises(InputError, match="rises with both D1 and D2"):
        run(path)
    assert_known(run(path, pin="d1"))
    with pytest.raises(InputError, match="unknown pin 'D9'"):
        run(path, pin="D9")


def test_a_chip_that_never_sleeps(tmp_path):
    trace = signal()
    trace.current[~trace.active] = 2.3e-3
    path = export(tmp_path, "ppk2", trace)
    with pytest.raises(InputError, match=r"no bursts.*--pin D2"):
        run(path)
    assert "hardly sleeps" in run(path, pin="D2").warnings[0]


def test_a_choice_of_columns_is_the_users(tmp_path):
    path = tmp_path / "two.csv"
    made.table("generic", signal()).assign(**{"Radio (mA)": 1.0}).to_csv(path, index=False)
    with pytest.raises(InputError, match=r"both a current\. Choose with --column"):
        run(path)
    assert_known(run(path, columns=["supply_current_mA"]))


def test_a_tenfold_energy_column_is_caught(tmp_path):
    trace = signal()
    trace.joules *= 10
    result = run(export(tmp_path, "energytrace", trace), None)
    assert_known(result)
    assert "energy column comes to 10 times" in result.warnings[0]


def test_a_given_voltage_replaces_the_traces(tmp_path):
    result = run(export(tmp_path, "otii-combined"), 1.5)
    assert result.joules_per_cycle.value == approx(made.JOULES_PER_CYCLE / 2, rel=0.01)
    assert result.warnings == ("--voltage replaces the trace's own 3 V.",)


@pytest.mark.parametrize("noise", [0, 0.01, 0.3, 3])
def test_noise_is_no_burst(tmp_path, noise):
    trace = signal(gaps=False)
    trace.current = np.random.default_rng(0).normal(1e-3, noise * 1e-3, len(trace.time))
    with pytest.raises(InputError, match="no bursts"):
        run(export(tmp_path, "generic", trace))


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("time,current", r":1: the column 'current' has no unit"),
        ("Time,Current (uA)", r":1: the column 'Time' has no unit"),
        ("Time (ms),Current (V)", r"'Current \(V\)' has no unit of current"),
        ("Timestamp,Value", "no units, and Otii names the channel"),
        ("a,b", "no header row names a time and a current"),
        ("Time (ms),Current (kA)", "which no chip has"),
        ("Time (ms),Current (uA)\n5,1", r":3: time runs backwards"),
        ("Time (ms),Current (uA)\n\n0,0,1,5", r":3: 4 cells under 2 columns"),
        ("Time (ms),Current (uA)\n0,inf", r":2: the current is out of range"),
        ("Time (ms),Current (uA)\n1/2/25 10:00,1", r":2: '1/2/25 10:00' is not a time"),
    ],
)
def test_a_faulty_file_gets_its_cause(tmp_path, header, message):
    with pytest.raises(InputError, match=message):
        run(with_header(tmp_path, header))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\3\4\0\0\x8f", "not UTF-8 text"),
        ("Time (s),Current (A)".encode("utf-16"), ":1: byte 0xff is not UTF-8 text"),
        ("Time (s),Current (µA)".encode("cp1252"), "not UTF-8 text"),
        (b"Time (s),Current (A)", "only 0 rows"),
        (b"Time (s),Current (A)\n" + b"1,1\n" * 20, "time never advances"),
        (b"Time (s);Current (uA)\n1;2,400\n", "'2,400' may have a decimal mark or grouped"),
        (b"x" * (5 << 20), "longer than the limit"),
    ],
    ids=range(8),
)
def test_what_is_no_trace(tmp_path, content, message):
    (tmp_path / "x.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        run(tmp_path / "x.csv")


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_stray_byte_in_a_later_block_gets_its_line(tmp_path, monkeypatch, end):
    monkeypatch.setattr(reader, "BLOCK_BYTES", 101)  # some end between a CR and its LF
    rows = [b"Time (s),Current (A)", *(b"%d,1" % n for n in range(300)), b"300,1\xb5", b""]
    (tmp_path / "x.csv").write_bytes(end.join(rows))
    with pytest.raises(InputError, match=":302: byte 0xb5 is not UTF-8"):
        run(tmp_path / "x.csv")


def test_a_missing_voltage(tmp_path):
    otii = export(tmp_path, "otii")
    (tmp_path / "Main voltage - Arc.csv").unlink()
    for path in (otii, export(tmp_path, "ppk2")):
        with pytest.raises(InputError, match=r"has no supply voltage.*--voltage 3V"):
            run(path, None)


def test_a_model_without_sleep_loads(tmp_path):
    trace = signal()
    trace.current[~trace.active] = -1e-7
    result = run(export(tmp_path, "generic", trace))
    (tmp_path / "chip.yaml").write_text(chip_model(result))
    assert Catalog().get(Chip, str(tmp_path / "chip.yaml")).sleep_current is None
    assert "no sleep current" in result.warnings[0]


def test_the_command_writes_a_model_that_works_in_a_node(tmp_path, cli):
    trace = export(tmp_path, "ppk2").rename(tmp_path / "$a: <b>$.csv")
    arguments = ("calibrate", trace, "--clock", "8MHz", "--voltage", "3V")
    figures = json.loads(cli(*arguments, "--out", "mine.yaml", "--json", cwd=tmp_path).stdout)
    assert figures["nj_per_cycle"] == approx(0.9, rel=0.01)
    assert figures["sleep_ua"] == approx(2, rel=0.01)
    labels = "".join(ElementTree.parse(tmp_path / "mine.svg").getroot().itertext())
    assert "4 bursts by pin D2" in labels
    assert trace.name in labels

    chip = Catalog().get(Chip, str(tmp_path / "mine.yaml"))
    assert chip.active[0].energy_per_cycle.kind == chip.sleep_current.kind == "measurement"
    (tmp_path / "node.yaml").write_text("extends: micaz\nchip: mine.yaml\nclock: 8 MHz\n")
    cost = cli("energy", "--node", "node.yaml", "--cycles", 10**6, "--json", cwd=tmp_path)
    assert json.loads(cost.stdout)["total_mj"] == approx(0.9, rel=0.01)

    refused = cli("calibrate", trace, "--clock", "8", cwd=tmp_path)
    assert (refused.returncode, "--clock: '8' has no unit" in refused.stderr) == (2, True)


@pytest.mark.parametrize("name", ["mine.yaml", "mine.svg"])
def test_the_command_replaces_no_other_model_or_plot(tmp_path, cli, name):
    (tmp_path / name).write_text("my own")
    done = cli("calibrate", export(tmp_path, "ppk2"), *TO_MINE, cwd=tmp_path)
    assert done.returncode == 2 and f"{name}: it exists" in done.stderr
    assert [path.read_text() for path in tmp_path.glob("mine.*")] == ["my own"]


def test_nor_the_model_of_another_recording(tmp_path, cli):
    trace = export(tmp_path, "ppk2")
    for more in ((), ("--threshold", "1mA")):
        assert cli("calibrate", trace, *TO_MINE, *more, cwd=tmp_path).returncode == 0
    rewrite(trace, lambda text: text[: text.rindex("\n", 0, -1000) + 1])
    assert cli("calibrate", trace, *TO_MINE, cwd=tmp_path).returncode == 2
