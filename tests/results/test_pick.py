"""`pick`: its choices on made-up rows, and its joint sizes on a real sweep."""

import json

import pytest
from commands import ROOT, TOY

from fourqbench.build.size import Size
from fourqbench.errors import InputError
from fourqbench.pick import MemoryBudget, NothingWorksError, pick
from fourqbench.pick.sources import RunSources
from fourqbench.results.model import BoardInfo, Row, Run, RunInfo
from fourqbench.results.store import load_run

BOARD = "stm32f407"
TABLES = ROOT / "tests" / "fixtures" / "tables"


def row(options, cycles, flash, stack=100, ram=0, **more):
    fields = {"board": BOARD, "scheme": "toy", "operation": "invert", "status": "ok"}
    fields |= {"method": "modelled", "runner": "qemu", "clock_hz": 24_000_000, **more}
    figures = {"cycles": cycles, "flash_bytes": flash, "stack_bytes": stack, "ram_bytes": ram}
    return Row(options=options, **fields, **figures)


def run_of(*rows, **info):
    return Run(list(rows), RunInfo(schemes={"toy": str(TOY)}, **info))


RUN = run_of(
    row("opt=O3 rounds=1", 100, 9000, stack=900, ram=100),
    row("opt=O2 rounds=2", 200, 5000, stack=700),
    row("opt=Os rounds=3", 300, 3000, stack=800),
    row("opt=O2 rounds=4", None, 100, status="failed"),
)


@pytest.mark.parametrize(
    ("budget", "rounds", "excess"),
    [
        (MemoryBudget(), "1", {}),
        (MemoryBudget(9000, 1000), "1", {}),
        (MemoryBudget(8999), "2", {}),
        (MemoryBudget(None, 999), "2", {}),  # static RAM and stack add up
        (MemoryBudget(4000, 800), "3", {}),
        (MemoryBudget(2000), "3", {"flash": (3000, 2000)}),
        (MemoryBudget(4900, 600), "2", {"flash": (5000, 4900), "RAM": (700, 600)}),
    ],
)
def test_the_fastest_that_fits_or_the_nearest_miss(budget, rounds, excess):
    choice = pick(RUN, BOARD, ["invert"], budget)
    assert (choice.build.options["rounds"], choice.excess) == (rounds, excess)


def test_settings_and_flags():
    choice = pick(RUN, BOARD, ["invert"], settings={"opt": "os"})
    assert choice.build_flags == "-Os -DTOY_ROUNDS=3"
    with pytest.raises(InputError, match="rounds cannot be '6' in this run"):
        pick(RUN, BOARD, ["invert"], settings={"rounds": "6"})


def test_time_and_energy_may_disagree():
    """Wait states cost cycles, and so energy, but the clock more than makes up the time."""
    run = run_of(
        row("clock=24MHz", 1000, 1), row("clock=168MHz", 1300, 1, clock_hz=168_000_000)
    )  # fmt: skip
    fast, frugal = (pick(run, BOARD, ["invert"], goal=goal) for goal in ("time", "energy"))
    assert (fast.build.options, frugal.build.options) == ({"clock": "168MHz"}, {"clock": "24MHz"})
    assert frugal.joules < fast.joules


def test_a_stack_outside_ram_counts_against_the_budget_but_not_the_chip():
    chip = {"compiler": "", "flags": [], "runners": {}, "clock_hz": 1, "wait_states": 0}
    boards = {BOARD: BoardInfo(**chip, flash_bytes=48_000, ram_bytes=2048)}
    run = run_of(
        row("rounds=1", 1, 1, 3000, note="stack in FRAM"), row("rounds=2", 2, 1), boards=boards
    )
    assert pick(run, BOARD, ["invert"]).warnings == ["invert: stack in FRAM."]
    assert pick(run, BOARD, ["invert"], MemoryBudget(None, 2048)).build.options == {"rounds": "2"}


def test_the_usual_state_of_the_caches_is_no_warning():
    for note, warnings in (("warm caches", []), ("cold caches", ["invert: cold caches."])):
        assert (
            pick(run_of(row("rounds=1", 1, 1, note=note)), BOARD, ["invert"]).warnings == warnings
        )


def test_what_cannot_be_picked():
    too_big = row("rounds=1", None, 9, status="does-not-fit", reason="needs 9 bytes of flash")
    with pytest.raises(NothingWorksError, match="does not fit: needs 9 bytes"):
        pick(run_of(too_big), BOARD, ["invert"])
    with pytest.raises(InputError, match="Did you mean 'invert'"):
        pick(RUN, BOARD, ["invrt"])
    with pytest.raises(InputError, match="no build with all of invert, copy"):
        pick(
            run_of(row("opt=O2", 1, 1), row("opt=Os", 1, 1, operation="copy")),
            BOARD,
            ["invert", "copy"],
        )
    with pytest.raises(InputError, match="no energy model prices native"):
        pick(run_of(row("", 1, 1, board="native")), "native", ["invert"], goal="energy")


def test_a_large_sweep_takes_few_links(monkeypatch):
    """The linker is replaced by one under which the two operations share 1,000 bytes."""
    links = []

    def link(_, candidate):
        links.append(candidate)
        return Size(candidate.sizes(sum).flash_bytes - 1000, 0)

    monkeypatch.setattr(RunSources, "link", link)
    monkeypatch.setattr(RunSources, "build_flags", lambda *_: "")
    rows = [row(f"a={n}", 9000 // n, 1000 + 500 * n) for n in range(1, 31)]
    rows += [row(f"b={n}", 4000 // n, 1000 + 500 * n, operation="copy") for n in range(1, 31)]
    choice = pick(run_of(*rows), BOARD, ["invert", "copy"], MemoryBudget(11_000))
    assert (choice.build.options, choice.considered) == ({"a": "12", "b": "8"}, 900)
    assert len(links) == 2


@pytest.fixture(scope="module")
def swept(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pick")
    config = f"scheme: {TABLES}\nboards: {BOARD}\noperations: [first, second]\n"
    (folder / "sweep.yaml").write_text(config + "matrix: {left: [1, 4], right: [1, 4]}\n")
    assert cli("run", folder / "sweep.yaml", "--out", folder, "--jobs", 1).returncode == 0
    return folder


def test_operations_are_linked_together(swept):
    """Tables of 2 KB shared, and 4 KB and 1 KB: alone they would add up to 9 KB."""
    choice = pick(load_run(swept), BOARD, ["first", "second"], MemoryBudget(7500))
    assert (choice.build.options["left"], choice.build.options["right"]) == ("4", "1")
    assert (
        7 * 1024 < choice.size.flash_bytes <= 7500 < 9 * 1024 < choice.build.sizes(sum).flash_bytes
    )
    assert not choice.excess


def test_the_command(swept, cli):
    arguments = ("pick", swept, "--board", BOARD, "--operation", "first", "second")
    fits = cli(*arguments, "--flash", "7.5K")
    assert fits.returncode == 0
    assert "\nbuild_flags = -O2 -DLEFT_KB=4 -DRIGHT_KB=1\n" in fits.stdout

    miss = cli(*arguments, "--flash", "4KB", "--json")  # though each fits alone
    answer = json.loads(miss.stdout)
    assert (miss.returncode, answer["fits"], answer["options"]["left"]) == (1, False, "1")
    assert f"needs {answer['flash_bytes']:,} bytes of flash" in answer["reason"]

    refused = cli(*arguments, "--ram", "1.800")
    assert (refused.returncode, "expected a size" in refused.stderr) == (2, True)


def test_too_many_combinations_are_refused_before_any_is_made():
    """Making all 100 million would exhaust the memory."""
    rows = [row(f"{name}={n}", 1, 1, operation=name) for name in "ab" for n in range(10_000)]
    with pytest.raises(InputError, match=r"past the limit of 200,000 combinations.*--set"):
        pick(run_of(*rows), BOARD, ["a", "b"])


def test_a_note_that_is_not_about_the_stack_leaves_it_in_ram():
    chip = BoardInfo(
        compiler="", flags=[], runners={}, clock_hz=1, wait_states=0, flash_bytes=9, ram_bytes=50
    )
    lazy = row("opt=O2 rounds=1", 1, 1, note="first call takes 9 cycles")
    assert pick(run_of(lazy, boards={BOARD: chip}), BOARD, ["invert"]).excess == {"RAM": (100, 50)}
