"""Battery life: the example worked in the docs, builds, ranges and warnings."""

import json

import pytest
from made_up import row, run, typical_run

from fourqbench import paths
from fourqbench.energy.catalog import Catalog
from fourqbench.energy.lifetime import check, finding, outlook, remarks
from fourqbench.energy.scenario import ScenarioFile
from fourqbench.energy.units import YEAR
from fourqbench.errors import InputError
from fourqbench.results.folder import save_run

CATALOG = Catalog()


def work_out(tmp_path, text, rows=()):
    (tmp_path / "s.yaml").write_text(text)
    result = outlook(CATALOG.scenario(str(tmp_path / "s.yaml")), rows, CATALOG)
    check(result, rows, CATALOG)
    return result


def test_the_example_worked_in_the_docs():
    result = outlook(CATALOG.scenario("zigbee-sensor"), [], CATALOG)
    (life,) = (
        life
        for life in result.lifetimes
        if life.build.scheme == "FourQ" and "_64" in life.build.operations
    )

    cycles = 9_948_900 + 96 * 3_740_000
    computing = cycles * 9.8e-3 * 3 / 32e6
    byte_out, byte_in = 32e-6 * 17.4e-3 * 3, 32e-6 * 18.8e-3 * 3
    bytes_out, bytes_in = 96 * (133 + 77) + 115 + 11, 96 * 22 + 11 + 115
    radio = (bytes_out * byte_out + bytes_in * byte_in) / 0.9
    awake, on_air = cycles / 8e6, (bytes_out + bytes_in) * 32e-6 / 0.9
    sleep = 3 * (0.7e-6 * (86_400 - awake) + 20e-6 * (86_400 - on_air))
    leak = 21_600 * 0.03 / 365.25
    daily = computing + radio + sleep + leak

    budget = life.typical
    parts = [budget.computing, budget.radio, budget.sleep, budget.self_discharge]
    assert [watts * 86_400 for watts in parts] == pytest.approx([computing, radio, sleep, leak])
    assert budget.seconds / 86_400 == pytest.approx(6750 / daily)
    page = (paths.ROOT / "docs/lifetime.md").read_text()
    for joules in (computing, radio, sleep, leak, daily):
        assert f"{joules:.4f} J" in page
    assert f"{6750 / daily:.0f} days" in page


@pytest.mark.parametrize("name", CATALOG.names(ScenarioFile))
def test_shipped_scenarios_are_sound(name):
    result = outlook(CATALOG.scenario(name), typical_run().rows, CATALOG)
    assert result.uses_results
    assert "published" in {life.build.method for life in result.lifetimes}
    for life in result.lifetimes:
        assert not life.warnings
        assert life.worst.seconds <= life.typical.seconds <= life.best.seconds
        assert life.typical.seconds < result.without_cryptography.typical.seconds
        assert sum(life.typical.shares.values()) == pytest.approx(1)


def test_a_range_follows_the_sources(tmp_path):
    text = "node: stm32f407\nradio: ble\nactivities: [{every: 1 year, send: 1 B}]\n"
    life = work_out(tmp_path, text).without_cryptography
    leak = 21_600 * 0.03 / YEAR
    assert life.worst.seconds == pytest.approx(6750 / (leak + 4e-6 * 3.3))
    assert life.best.seconds == pytest.approx(6750 / (leak + 1.7e-6 * 3.3))


def measured(result):
    builds = (life.build for life in result.lifetimes)
    return {b.options: [f.cycles for f in b.figures] for b in builds if b.method != "published"}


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
    result = outlook(CATALOG.scenario("zigbee-sensor"), rows, CATALOG)
    assert measured(result) == {"": [10, 20], "w=4": [11, 21], "hash=blake2b": [10, 22]}


def test_a_scheme_that_lacks_a_task_is_named():
    rows = [row(operation="ecdh_static_32", scheme="mine")]
    notes = outlook(CATALOG.scenario("zigbee-sensor"), rows, CATALOG).left_out
    assert notes[0].startswith("Published figures only")
    assert "Left out: mine, with no figure for sign in these results." in notes


def test_an_operation_can_stand_for_a_task(tmp_path):
    text = "node: atxmega256a3\nactivities: [{do: hash, every: 1 s}]\n"
    result = work_out(tmp_path, text, [row(operation="hash", scheme="mine", cycles=800_000)])
    assert result.lifetimes[0].typical.duty == pytest.approx(0.1)


def test_published_cycles_keep_their_clock(tmp_path):
    result = work_out(
        tmp_path, "node: stm32f407\nradio: payload-only\nactivities: [{do: verify, every: 1 s}]\n"
    )
    duty = {life.build.scheme: life.typical.duty for life in result.lifetimes}
    assert duty["FourQ"] == pytest.approx(648_600 / 84e6)
    assert duty["P-256"] == pytest.approx(976_000 / 24e6)
    assert any("assumed to hold at 24 MHz" in n for n in remarks(result.scenario, result.lifetimes))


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
    ],
)
def test_mistakes(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        work_out(tmp_path, text)


def test_the_lifetime_command(cli, tmp_path):
    save_run(
        tmp_path, run([row("stm32f407", op) for op in ("ecdh_ephemeral_32", "sign", "verify")])
    )
    answer = json.loads(cli("lifetime", "lora-meter", tmp_path, "--json").stdout)
    best, worst = answer["lifetimes"][0], answer["lifetimes"][-1]
    assert (best["scheme"], best["cycles_method"]) == ("FourQ", "modelled")
    assert (worst["scheme"], worst["sources"]) == ("ML-KEM-512 and ML-DSA-44", ["pqm4"])
    assert best["days_low"] <= best["days"] < best["days_high"]
    assert "Computing is negligible" in cli("lifetime", "lora-meter", tmp_path).stdout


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
