"""No command replaces a file that is not its own earlier output, and no run is lost."""

import shutil

import pytest
from small import COPY, edit, sweep, write_scheme

from fourqbench import outputs
from fourqbench.errors import InputError
from fourqbench.results.store import load_run

THEIRS = "name,score\nsomeone else's work,1\n"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture(scope="module")
def made(cli, tmp_path_factory):
    config = write_scheme(
        tmp_path_factory.mktemp("made"),
        f"BENCH_RUN(op) {{ {COPY} }}",
        boards="stm32f407 atmega128",
    )
    assert cli("run", config, "--out", config.parent / "A").returncode == 0
    return config.parent


@pytest.fixture
def here(made, tmp_path):
    folder = shutil.copytree(made, tmp_path / "here")
    shutil.copytree(folder / "A", folder / "B")
    return folder


@pytest.mark.parametrize("name", ["results.csv", "report.html", "run.json"])
@pytest.mark.parametrize("out", ["new", "A"])
def test_run_refuses_someone_elses_file(here, name, out):
    (here / out).mkdir(exist_ok=True)
    (here / out / name).write_text(THEIRS)
    before = contents(here / out)
    with pytest.raises(InputError, match=r"no part of a fourqbench run.*--force"):
        sweep(here / "bench.yaml", out)
    assert contents(here / out) == before
    sweep(here / "bench.yaml", out, force=True)
    assert len(load_run(here / out).rows) == 2
    assert [contents(kept) for kept in (here / out / "earlier").iterdir()] == [before]


def test_an_earlier_run_stays_until_the_new_one_is_whole_and_is_then_kept(here):
    def interrupt(row, cached):
        raise KeyboardInterrupt

    first = contents(here / "A")
    edit(here / "bench.yaml", ", atmega128", "")
    with pytest.raises(KeyboardInterrupt):
        sweep(here / "bench.yaml", "A", progress=interrupt)
    assert contents(here / "A") == first

    for _ in range(2):  # the second is the same run, of which no copy is kept
        assert len(sweep(here / "bench.yaml", "A").rows) == 1
    (kept,) = (here / "A" / "earlier").iterdir()
    assert contents(kept) == first and len(load_run(kept).rows) == 2

    edit(here / "bench.yaml", "stm32f407", "atmega128")
    sweep(here / "bench.yaml", "A")
    assert len(list((here / "A" / "earlier").iterdir())) == 2


def test_rows_are_saved_though_their_report_fails(here):
    with pytest.raises(ZeroDivisionError):
        sweep(here / "bench.yaml", "new", render=lambda run: 1 / 0)
    assert len(load_run(here / "new").rows) == 2


@pytest.mark.parametrize(
    "arguments",
    [
        "report A --baseline B --out B/results.csv --force",
        "report A --out B/run.json",
        "report A --format md --out B/report.html",
        "report A --merge B",
    ],
)
def test_report_destroys_no_run(cli, here, arguments):
    before = contents(here / "B")
    done = cli(*arguments.split(), cwd=here)
    assert done.returncode == 2 and "B" in done.stderr
    assert contents(here / "B") == before


def test_report_replaces_its_own(cli, here):
    for source in "AB":
        done = cli("report", source, "--merge", "M", "--out", f"{source}/report.html", cwd=here)
        assert done.returncode == 0, done.stderr
    with pytest.raises(InputError, match="holds merged runs"):
        sweep(here / "bench.yaml", "M")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("report A --out table.md", "table.md"),
        ("report A --charts .", "flash-stm32f407.svg"),
        ("profile --board stm32f407 --scheme . --operation op --out flame.svg", "flame.svg"),
        ("init .", "dh.c"),
    ],
)
def test_only_force_replaces_someone_elses_file(cli, here, command, name):
    (here / name).write_text(THEIRS)
    before = contents(here)
    done = cli(*command.split(), cwd=here)
    assert done.returncode == 2 and "--force" in done.stderr
    assert contents(here) == before
    assert cli(*command.split(), "--force", cwd=here).returncode == 0
    assert (here / name).read_text() != THEIRS


def test_leakage_refuses_before_it_starts(cli, tmp_path):
    (tmp_path / "leakage.json").write_text(THEIRS)
    done = cli("leakage", "--traces", 10**7, "--out", tmp_path)
    assert done.returncode == 2 and "leakage.json: it exists" in done.stderr


def test_an_output_is_a_commands_own_until_it_is_edited(tmp_path):
    path = tmp_path / "table.tex"
    outputs.write({path: "one"}, "report")
    outputs.write({path: "two"}, "report")
    with pytest.raises(InputError, match="--force"):
        outputs.write({path: "three"}, "profile")
    path.write_text("two, and my caption")
    with pytest.raises(InputError, match="--force"):
        outputs.write({tmp_path / "other": "x", path: "three"}, "report")
    assert contents(tmp_path) == {"table.tex": b"two, and my caption"}
    with pytest.raises(InputError, match="is not a file"):
        outputs.write({tmp_path: "x"}, "report", force=True)
