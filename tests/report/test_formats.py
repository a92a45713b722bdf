"""The output formats: any subset of rows renders, and users' text stays text."""

import csv
import io
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up import row, run, typical_run
from markdown_it import MarkdownIt

from fourqbench import paths
from fourqbench.report import FORMATS, render
from fourqbench.report.formats import latex_text
from fourqbench.results.folder import save_run

AWKWARD = r"=1+1<script>alert(1)</script>|*a*_b_[c](d)`e`&amp;\input{f}$g$%#~^"


def awkward_run():
    named = {"scheme": AWKWARD, "runner": AWKWARD, "note": AWKWARD}
    rows = [row(), row(change={"x": AWKWARD}, **named), row(AWKWARD, AWKWARD, **named)]
    return run([*rows, row(operation="verify", status="failed", reason=f"a\n{AWKWARD}", **named)])


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(typical_run().rows), max_size=6, unique=True))
def test_any_subset_renders(rows):
    page = render(run(rows))
    assert all(f'value="{point.board}"' in page for point in rows)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "fields", [{"cycles": 0, "flash_bytes": 0, "tx_bytes": 0}, {"clock_hz": None, "cpu": "host"}]
)
def test_degenerate_points_render(format, fields):
    assert "atxmega256a3" in render(run([row(**fields)]), format)


def test_html_escapes_text():
    page = render(awkward_run())
    assert "&lt;script&gt;alert(1)" in page
    assert page.count("<script") == 1


def test_markdown_escapes_text():
    tokens = (
        MarkdownIt("commonmark").enable("table").parse(render(awkward_run(), "md", table="points"))
    )
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text"}
    assert AWKWARD in [child.content for child in inline]


def test_latex_escapes_text():
    assert latex_text(r"a_b & 5% \x{} [μ] -- 字") == (
        r"a\_b \& 5\% \textbackslash{}x\{\} {[}$\mu$] -{}- (U+5B57)"
    )
    document = render(awkward_run(), "latex")
    assert r"\textbackslash{}input\{f\}" in document
    assert r"\input" not in document


@pytest.mark.parametrize("table", [None, "points", "problems"])
def test_csv_holds_no_formula(table):
    cells = [
        c
        for line in csv.reader(io.StringIO(render(awkward_run(), "csv", table=table)))
        for c in line
    ]
    assert f"'{AWKWARD}" in cells
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_csv_adds_energy_to_each_point():
    point = row("atmega128", "ecdh_ephemeral_32", cycles=10_207_000, clock_hz=7_372_800)
    (line,) = csv.DictReader(io.StringIO(render(run([point]), "csv")))
    assert (line["cycles"], line["method"], line["node"]) == ("10207000", "simulated", "micaz")
    assert (line["total_mj"], line["operations_per_battery"]) == ("41.6538", "162049")


def test_one_latex_table_is_a_fragment():
    text = render(typical_run(), "latex", table="table4", baseline="x25519")
    assert "documentclass" not in text
    assert r"\label{tab:table4}" in text
    lines = [line for line in text.splitlines() if line.endswith(r"\\")]
    assert len(lines) > 10
    assert {line.count(" & ") + 1 for line in lines} == {9}


def test_only_html_needs_matplotlib_and_nothing_needs_pandas(tmp_path):
    save_run(tmp_path, typical_run())
    script = (
        "import sys, pathlib; from fourqbench.report import render;"
        "from fourqbench.results.store import load_run;"
        "run = load_run(pathlib.Path(sys.argv[1])); render(run, 'md');"
        "assert 'matplotlib' not in sys.modules; render(run);"
        "assert not {'pandas', 'matplotlib.pyplot'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=paths.ROOT, check=True)


def test_the_same_results_give_the_same_page():
    made = run([row(), row(change={"w": 4}, flash_bytes=900)])
    assert render(made) == render(made)


@pytest.mark.parametrize("format", ["html", "md", "latex"])
def test_a_caveat_is_stated_once(format):
    made = run([row("stm32f407", name) for name in ("ecdh_static_32", "sign", "mul_subgroup")])
    assert render(made, format).count("Reads up to 10") == 1
    assert "Reads up to 10" in render(made, format, table="table4")  # which must stand alone


def test_a_mark_leads_to_its_note():
    made = run([row(operation="verify"), row("stm32f407", "ecdh_static_32")])
    text = render(made, "md")
    (number,) = set(re.findall(r"\bmodel \((\d+)\)", text))
    assert f"\n{number}. stm32f407: Reads up to 10% low." in text
    page = render(made)
    (number,) = set(re.findall(r'\bmodel<sup><a href="#note-(\d+)"', page))
    assert re.search(rf'id="note-{number}"[^>]*>stm32f407: Reads up', page)
    ids = re.findall(r' id="(.*?)"', page)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)


def test_a_chosen_baseline_is_not_folded_away():
    made = run([row(operation="ecdh_static_32")])
    assert '<details id="baseline" open>' in render(made, baseline="paper")
    assert " open>" not in render(made)


def test_the_grid_is_a_latex_table():
    rows = [
        row(change={"v": v, "w": w}, cycles=1000 * w + v, flash_bytes=10 * w + v)
        for w in (3, 4)
        for v in (1, 2)
    ]
    text = render(run(rows), "latex", table="grid-atxmega256a3-fourq-sign")
    assert "w & Cycles, v=1 & Cycles, v=2 & Flash, v=1 & Flash, v=2" in text
    assert "3 & 3,001 & 3,002 & 31 & 32" in text and "Cycles are simulated" in text


def test_the_command_merges_folders_and_writes_charts(cli, tmp_path):
    first, second, charts = tmp_path / "a b", tmp_path / "c", tmp_path / "charts"
    save_run(first, run([row()]))
    save_run(second, run([row("../$x^$", scheme="$y_$")]))
    done = cli("report", first, second, "--out", tmp_path / "r.md", "--charts", charts)
    assert done.returncode == 0, done.stderr
    assert "2 points on 2 boards" in (tmp_path / "r.md").read_text()
    names = {f"{kind}-{b}" for kind in ("flash", "ram") for b in ("atxmega256a3", "____x__")}
    names.add("energy-atxmega256a3")
    assert {path.stem for path in charts.glob("[!.]*")} == names
    for name in names:
        assert (charts / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert ElementTree.parse(charts / f"{name}.svg").getroot().tag.endswith("svg")
        assert "mathdefault" not in (charts / f"{name}.svg").read_text()  # a label left as markup


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--format", "pdf"), "unknown format 'pdf'"),
        (("--table", "sing"), "Did you mean 'sign'?"),
        (("--out", "results.csv"), "would replace its own results"),
    ],
)
def test_the_command_refuses_mistakes(cli, tmp_path, arguments, message):
    save_run(tmp_path, run([row()]))
    done = cli("report", ".", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.full
def test_twenty_thousand_points_stay_within_500_megabytes(tmp_path):
    rows = [
        row(point.board, point.operation, {"w": n}, cycles=point.cycles + n * 7919 % 1000)
        for point in typical_run().rows[:24]
        for n in range(10, 844)
    ]
    save_run(tmp_path, run(rows))
    script = (
        "import sys, pathlib, resource; from fourqbench.report import render;"
        "from fourqbench.results.store import load_run;"
        "assert render(load_run(pathlib.Path(sys.argv[1]))).count('<tr>') > 20_000;"
        "assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 500_000_000 / 1024"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=paths.ROOT, check=True)
