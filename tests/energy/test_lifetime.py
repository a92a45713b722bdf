"""Battery life: the example worked in the docs, the answer, ranges and warnings."""

import json
import re

import pytest
from devices import cipher, curve, doing, ours, point, signer, work_out
from made_up import row, run

from fourqbench import paths
from fourqbench.energy.catalog import Catalog
from fourqbench.energy.findings import answer, finding, remarks
from fourqbench.energy.lifetime import outlook
from fourqbench.energy.scenario import ScenarioFile
from fourqbench.energy.sensitivity import most_sensitive
from fourqbench.errors import InputError
from fourqbench.report.battery import lifetime_table, rate_chart
from fourqbench.results.folder import save_run
from fourqbench.results.store import load_run
from fourqbench.units import YEAR

CATALOG = Catalog()
RELEASED = paths.ROOT / "tests" / "compatibility" / "e5b646e"


def test_the_example_worked_in_the_docs():
    result = outlook(CATALOG.scenario("zigbee-sensor"), [], CATALOG)
    (life,) = (
        life
        for life in result.lifetimes
        if life.build.scheme == "FourQ" and "_64" in life.build.operations
    )

    awake = (9_948_900 + 96 * 3_740_000) / 8e6 + 193 * 10.3e-6
    computing = awake * 3 * (1.34e-3 + (15.7e-3 - 1.34e-3) * 6 / 30)
    frames, polls, wakes = 96 * 2 + 1, 1440 + 1, 1440 + 96 + 2
    sending = (96 * (133 + 77) + 115 + polls * 18 + 11) * 32e-6 / 0.9
    listening = ((frames + polls) * 1984e-6 + 5312e-6) / 0.9 + wakes * 192e-6
    starting = wakes * 1.3e-3
    radio = 3 * (sending * 17.4e-3 + listening * 18.8e-3 + starting * 426e-6)
    sleep = 3 * (0.7e-6 * (86_400 - awake) + 0.02e-6 * (86_400 - sending - listening - starting))
    sensor, leak = 96 * 100e-6, 21_600 * 0.03 / 365.25
    daily = computing + radio + sleep + sensor + leak

    uses = {use: watts * 86_400 for use, watts in life.typical.uses.items()}
    uses["radio"] += uses.pop("link")
    assert list(uses.values()) == pytest.approx([computing, radio, sleep, sensor, leak])
    assert life.typical.seconds / 86_400 == pytest.approx(6750 / daily)
    assert life.typical.amperes == pytest.approx((daily - leak) / 3 / 86_400)


@pytest.fixture(scope="module")
def reference():
    return load_run(paths.RESULTS / "reference")


@pytest.mark.parametrize("name", CATALOG.names(ScenarioFile))
def test_shipped_scenarios_are_sound(name, reference):
    result = outlook(CATALOG.scenario(name), reference.rows, CATALOG, reference.info)
    assert result.uses_results
    assert result.is_whole
    assert any(life.build.sources for life in result.lifetimes)
    assert len(ours(result)) > 3
    assert not result.lifetimes[0].typical.is_capped
    for life in result.lifetimes:
        assert not life.warnings
        assert life.worst.seconds <= life.typical.seconds <= life.best.seconds
        assert life.typical.seconds < result.without_cryptography.typical.seconds
        assert sum(life.typical.shares.values()) == pytest.approx(1)


@pytest.mark.parametrize("name", CATALOG.names(ScenarioFile))
def test_shipped_scenarios_answer_from_released_results(cli, name):
    done = cli("lifetime", name, RELEASED / "results" / "reference")
    assert (done.returncode, done.stdout[:11]) == (0, "Best: FourQ")


def test_a_scenario_with_every_kind_of_activity(tmp_path, reference):
    text = """
node: nrf52840
link: {connection_interval: 1 s}
activities:
  - {do: edhoc, every: 1 h}
  - {do: encrypt, every: 10 s, send: 16 B, scheme: ascon}
  - {do: verify, every: 30 days, receive: 200 KB}
  - {energy: 40 uJ, every: 10 s}
"""
    place = {"board": "nrf52840", "clock_hz": 64_000_000}
    ascon = [one.model_copy(update=place) for one in cipher("ascon")]
    best = work_out(tmp_path, text, [*reference.rows, *ascon], reference.info).lifetimes[0]
    assert best.build.scheme == "FourQ + mbedtls-sha256 + ascon"
    assert best.typical.uses["fixed"] == pytest.approx(4e-6)
    timed = {
        (r.operation, r.message_bytes): r.cycles
        for r in reference.rows
        if (r.board, r.scheme, r.build_changes) == ("nrf52840", "fourq", "")
    }
    per_byte = (timed["sign", 1024] - timed["sign", 64]) / 960 / 2  # signing hashes twice
    assert best.typical.activities[2].cycles == pytest.approx(200_000 * per_byte, rel=0.1)


def device(tmp_path, activities, battery="", chip=""):
    """1 nJ a cycle, 3 µW asleep, a free radio and 10,800 J."""
    (tmp_path / "chip.yaml").write_text(
        f"voltage: 3 V\nactive: [{{energy_per_cycle: 1 nJ}}]\nsleep_current: 1 uA\n{chip}"
    )
    (tmp_path / "cell.yaml").write_text(f"voltage: 3 V\ncapacity: 1 Ah\nusable: 100 %\n{battery}")
    (tmp_path / "free.yaml").write_text("tx_energy_per_bit: 0 J\nrx_energy_per_bit: 0 J\n")
    text = doing(*activities).replace("payload-only", "free.yaml")
    return f"{text}chip: chip.yaml\nbattery: cell.yaml\n"


def test_fixed_energy_and_repeats(tmp_path):
    activities = ("energy: 2 mJ, repeat: 3, every: 1 min", "do: op, repeat: 5, every: 10 s")
    result = work_out(tmp_path, device(tmp_path, activities), [point("mine", "op", 24_000)])
    uses = result.lifetimes[0].typical.uses
    assert (uses["fixed"], uses["computing"]) == pytest.approx((100e-6, 12e-6))
    assert result.without_cryptography.typical.amperes == pytest.approx(103e-6 / 3)


def test_the_chip_wakes_for_each_run_of_computing(tmp_path):
    text = device(tmp_path, ["do: edhoc, scheme: mine"], chip="wake_time: 1 ms")
    (life,) = work_out(tmp_path, text, curve("mine")).lifetimes
    assert life.typical.activities[0].compute_joules == pytest.approx((3500 + 2 * 24_000) * 1e-9)


@pytest.mark.parametrize(("shelf_life", "years"), [(10, 10), (90, 10_800 / 6e-6 / YEAR)])
def test_the_shelf_life_is_a_cap(tmp_path, shelf_life, years):
    battery = f"shelf_life: {shelf_life} years"
    result = work_out(tmp_path, device(tmp_path, ["energy: 3 uJ, every: 1 s"], battery))
    life = result.without_cryptography
    assert [b.seconds / YEAR for b in (life.worst, life.typical, life.best)] == pytest.approx(
        [years] * 3
    )
    said = "That is the battery's shelf life; its energy would last 57 years." in answer(result)
    assert said == life.typical.is_capped == (shelf_life == 10)


@pytest.mark.parametrize(
    ("activity", "part", "constant", "share"),
    [
        ("energy: 1 uJ", "chip chip", "sleep_current", 3 / 4),
        ("energy: 9 uJ", "activity 1", "energy", 3 / 4),
        ("do: op", "chip chip", "active.energy_per_cycle", 12 / 15),
    ],
)
def test_the_most_sensitive_constant(tmp_path, activity, part, constant, share):
    text = device(tmp_path, [f"{activity}, every: 1 s"])
    result = work_out(tmp_path, text, [point("mine", "op", 12_000)])
    most = most_sensitive(
        result.scenario, [*result.lifetimes, result.without_cryptography][0].build
    )
    assert (most.part, most.constant) == (part, constant)
    assert most.effect == pytest.approx(1 - 1 / (1 + 0.1 * share), rel=0.001)


def test_builds_within_the_rounding_share_a_row(tmp_path):
    rows = [point("mine", "op", n, change={"w": n}) for n in (100_000, 100_001, 100_002, 200_000)]
    rows.append(point("other", "op", 900_000))
    table = lifetime_table(work_out(tmp_path, device(tmp_path, ["do: op, every: 1 s"]), rows))
    assert [(cells[0], cells[table.headers.index("Options")]) for cells in table.text_rows] == [
        ("mine", "w=100000 (and 2 more)"),
        ("other", ""),
        ("No cryptography", ""),
        ("mine", "w=200000"),
    ]


def test_the_link_is_named_and_its_limits_are_told(tmp_path):
    text = "node: nrf52840\nactivities: [{send: 9 B, every: 1 min}]\n"
    result = work_out(tmp_path, text)
    assert "a typical interval" in lifetime_table(result).intro
    slower = work_out(tmp_path, text + "link: {connection_interval: 2 s}").without_cryptography
    assert 0 < slower.typical.uses["link"] < result.without_cryptography.typical.uses["link"]
    assert "EU868 allows 1%" in answer(work_out(tmp_path, text + "radio: lora-sf12"))[-1]


def test_a_range_follows_the_sources(tmp_path):
    text = device(tmp_path, ["send: 1 B"]).replace("chip.yaml", "wide.yaml")
    sleep = "{value: 2 uA, low: 1 uA, high: 4 uA, kind: assumption, source: invented}"
    (tmp_path / "wide.yaml").write_text(f"extends: chip.yaml\nsleep_current: {sleep}")
    life = work_out(tmp_path, text).without_cryptography
    assert (life.worst.seconds, life.best.seconds) == pytest.approx((9e8, 3.6e9))


def test_a_chip_with_no_sleep_current_gives_only_a_bound(cli, tmp_path):
    chip = tmp_path / "c.yaml"
    chip.write_text("voltage: 3 V\nactive: [{energy_per_cycle: 1 nJ}]\n")
    text = "extends: zigbee-sensor\nchip: c.yaml\n"
    result = work_out(tmp_path, text)
    assert re.search("lasts at most .* current of at least", answer(result)[0])
    assert not any("most sensitive" in line for line in answer(result))
    table = lifetime_table(result)
    assert {"Lifetime, at most", "Mean current, at least"} <= set(table.headers)
    assert "Range" not in table.headers
    assert table.text_rows[0][table.headers.index("Sleep")] == "unknown"
    assert "Lifetime at most, days" in vars(rate_chart(result)).values()
    bound = json.loads(cli("lifetime", tmp_path / "s.yaml", "--json").stdout)
    for life in (*bound["lifetimes"], bound["without_cryptography"]):
        assert (life["upper_bound"], life["days_low"]) == (True, None)

    chip.write_text(chip.read_text() + "extends: atxmega256a3\n")  # as the answer advises
    real = json.loads(cli("lifetime", tmp_path / "s.yaml", "--json").stdout)["lifetimes"][0]
    assert not real["upper_bound"]
    assert real["days_low"] < real["days"] < bound["lifetimes"][0]["days"]


@pytest.mark.parametrize(("cycles", "is_level"), [(100_001, True), (200_000, False)])
def test_a_lead_within_the_rounding_is_said_to_be(tmp_path, cycles, is_level):
    rows = [point("mine", "op", 100_000), point("other", "op", cycles)]
    lines = answer(work_out(tmp_path, device(tmp_path, ["do: op, every: 1 s"]), rows))
    assert ("The lifetime rounds to the same with 1 other choice of schemes." in lines) == is_level


def test_a_build_has_one_set_of_options():
    rows = [
        row(operation="ecdh_ephemeral_32", cycles=10),
        row(operation="ecdh_ephemeral_32", change={"w": 4}, cycles=11),
        row(operation="ecdh_static_64"),  # no estimate is needed beside a measurement
        row(cycles=20),
        row(change={"w": 4}, cycles=21),
        row(change={"hash": "blake2b"}, cycles=22),  # key exchange does not depend on the hash
        row(change={"w": 6}, cycles=23),  # no key exchange was measured with this table
        row(change={"hash": "blake2b", "w": 4}, status="failed", cycles=None),
        row("stm32f407", cycles=1),
    ]
    builds = (
        life.build for life in ours(outlook(CATALOG.scenario("zigbee-sensor"), rows, CATALOG))
    )
    measured = {build.options: [f.cycles for f in build.figures] for build in builds}
    assert measured == {"": [10, 20], "w=4": [11, 21], "hash=blake2b": [10, 22]}


def test_the_literature_fills_a_role_that_the_results_lack():
    scenario = CATALOG.scenario("zigbee-sensor")
    assert outlook(scenario, [], CATALOG).left_out[0].startswith("Published figures only")
    assert "rests on published cycles" in " ".join(answer(outlook(scenario, [], CATALOG)))
    assert "rests on" not in " ".join(answer(outlook(scenario, [row()], CATALOG)))
    (life,) = ours(outlook(scenario, [row(operation="ecdh_ephemeral_32", scheme="mine")], CATALOG))
    assert (life.build.scheme, life.build.method) == ("mine + FourQ", "simulated; published")


def test_an_operation_can_stand_for_a_task(tmp_path):
    text = "node: atxmega256a3\nactivities: [{do: hash, every: 1 s}]\n"
    result = work_out(tmp_path, text, [row(operation="hash", scheme="mine", cycles=800_000)])
    assert result.lifetimes[0].typical.duty == pytest.approx(0.1, rel=0.01)


def test_published_cycles_keep_their_clock(tmp_path):
    result = work_out(
        tmp_path, "node: stm32f407\nradio: payload-only\nactivities: [{do: verify, every: 1 s}]\n"
    )
    duty = {life.build.scheme: life.typical.duty for life in result.lifetimes}
    assert duty["FourQ"] == pytest.approx(648_600 / 84e6, rel=0.02)
    assert duty["P-256"] == pytest.approx(976_000 / 24e6, rel=0.02)
    assert any("assumed to hold at 24 MHz" in n for n in remarks(result.scenario, result.lifetimes))


def test_published_cycles_run_no_faster_than_the_chip(tmp_path):
    result = work_out(tmp_path, "node: nrf52840\nactivities: [{do: verify, every: 1 s}]\n")
    life = next(life for life in result.lifetimes if life.build.scheme == "FourQ")
    assert life.typical.activities[0].awake == pytest.approx(648_600 / 64e6)
    note = "Published cycles counted at 84 MHz are assumed to hold at 64 MHz."
    assert note in remarks(result.scenario, [life])


def test_work_that_does_not_fit_has_no_lifetime(tmp_path):
    result = work_out(tmp_path, "node: atxmega256a3\nactivities: [{do: sign, every: 1 s}]\n")
    lives = {life.build.scheme: life for life in result.lifetimes}
    assert lives["FourQ"].typical.seconds and not lives["FourQ"].warnings
    assert lives["μKummer"].typical.seconds is None
    assert "does not fit its period of 1.00 s" in lives["μKummer"].warnings[0]


def test_activities_that_fit_only_apart(tmp_path):
    text = "node: atxmega256a3\nactivities: [{do: sign, every: 0.7 s}, {do: sign, every: 0.7 s}]\n"
    life = next(life for life in work_out(tmp_path, text).lifetimes if life.build.scheme == "FourQ")
    assert life.typical.seconds is None
    assert "the activities do not fit" in life.warnings[0]


@pytest.mark.parametrize(("interval", "fits"), [("1 s", True), ("4 s", False)])
def test_a_handshake_waits_for_a_connection_event(tmp_path, interval, fits):
    text = doing("do: edhoc, every: 2 s").replace("payload-only", "ble")
    result = work_out(tmp_path, f"{text}link: {{connection_interval: {interval}}}", curve("mine"))
    assert {life.typical.fits for life in ours(result)} == {fits}


def test_a_scheme_is_not_blamed_for_what_an_estimate_covers(tmp_path):
    text = doing("do: edhoc", "do: verify, receive: 10 KB")
    notes = work_out(tmp_path, text, [*curve("mine"), *signer("mine")]).left_out
    assert "Left out: published X25519, with no partner that can do the rest." in notes


def test_a_radio_too_strong_for_the_cell(tmp_path):
    result = work_out(tmp_path, "extends: zigbee-sensor\nbattery: cr2032\n")
    assert "18.8 mA, above the 15.0 mA pulse limit" in result.lifetimes[0].warnings[0]


@pytest.mark.parametrize(("every", "negligible"), [("1 day", True), ("1 min", False)])
def test_negligible_cryptography_is_said_to_be(tmp_path, every, negligible):
    result = work_out(tmp_path, f"node: atxmega256a3\nactivities: [{{do: sign, every: {every}}}]\n")
    assert ("negligible" in finding(result.lifetimes)) == negligible


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("node: micaz\nactivities:\n- every: 1 h\n  do: sing\n", "s.yaml:4: .*Did you mean 'sign'"),
        ("node: telosb\nactivities:\n- {do: sign, every: 1 h}\n", "no build for msp430f1611"),
        (
            "node: micaz\nactivities:\n- {do: sign, every: 15}\n",
            "s.yaml:3: every: '15' has no unit",
        ),
        ("node: micaz\nactivities:\n- {send: 3 bit, every: 1 h}\n", "whole number of bytes"),
        (doing("energy: 40 uA"), "s.yaml:4: energy: '40 uA' has the wrong unit"),
        (doing("do: sign, repeat: 0"), "s.yaml:4: repeat: "),
        (doing("send: 1 B, scheme: fourq"), "s.yaml:4: .*scheme has no effect without do"),
        (doing("do: encrypt, send: 1 B"), "For encrypt, run a sweep that has aead_encrypt"),
    ],
)
def test_mistakes(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        work_out(tmp_path, text)


def test_the_lifetime_command(cli, tmp_path):
    save_run(tmp_path, run([*curve("mine"), *signer("mine")]))
    (tmp_path / "s.yaml").write_text(doing("do: key-exchange", "do: sign, send: 20 B"))
    found = json.loads(cli("lifetime", tmp_path / "s.yaml", tmp_path, "--json").stdout)
    best, worst = found["lifetimes"][0], found["lifetimes"][-1]
    assert (best["scheme"], best["cycles_method"]) == ("mine", "modelled")
    assert (worst["scheme"], worst["sources"]) == ("ML-KEM-512 and ML-DSA-44", ["pqm4"])
    assert best["days_low"] <= best["days"] < best["days_high"]
    assert (best["activities"][1]["cycles"], best["activities"][1]["sent"]) == (1200, [84])
    assert found["most_sensitive"]["constant"] == "sleep_current"
    first, second, third, *_ = cli("lifetime", tmp_path / "s.yaml", tmp_path).stdout.splitlines()
    assert first.startswith("Best: mine (modelled). It lasts")
    assert f"mean current of {best['mean_ua']:.0f} µA" in first
    assert second.startswith("Its energy goes to: sleep")
    assert "most sensitive to sleep_current of chip stm32f407" in third


def test_the_energy_command(cli):
    sizes = ("--cycles", "10207000", "--tx-bytes", "32", "--rx-bytes", "32")
    answer = json.loads(cli("energy", "--node", "micaz", *sizes, "--json").stdout)
    assert (round(answer["total_mj"], 3), answer["operations_per_battery"]) == (41.654, 162_049)
    assert "162,049 operations" in cli("energy", "--node", "micaz", *sizes).stdout
    refused = cli("energy", "--node", "micas", *sizes)
    assert (refused.returncode, refused.stderr) == (
        2,
        "unknown node 'micas'. Did you mean 'micaz'?\n",
    )
