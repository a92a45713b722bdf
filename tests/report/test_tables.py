"""Which figures the tables put side by side."""

import pytest
from made_up import row, run, typical_run

from fourqbench.errors import InputError
from fourqbench.report import render, summary, tables
from fourqbench.report.points import pareto_front
from fourqbench.results.published import literature


def records(table):
    return [dict(zip(table.headers, cells, strict=True)) for cells in table.text_rows]


def table(name, *rows):
    return records(tables(run(rows))[name])


def test_the_summary_shows_the_defaults_of_the_three_main_tasks():
    lines = [line for line in records(summary(typical_run())) if line["Board"] == "atxmega256a3"]
    assert [line["Operation"] for line in lines] == ["ecdh_ephemeral_32", "sign", "verify"]
    assert list(lines[0].values())[3:] == ["8,000,000", "simulated", "1.00 s", "13.3 mJ", "507,000"]


def test_the_summary_names_options_when_the_defaults_were_not_run():
    (line,) = records(summary(run([row(change={"w": 4}), row(change={"w": 3, "v": 3})])))
    assert line["Options"] == "w=4"


def test_a_failed_default_is_not_replaced_by_another_build():
    result = summary(run([row(status="failed", reason="wrong answer"), row(change={"w": 4})]))
    assert records(result) == [
        {"Board": "atxmega256a3", "Scheme": "FourQ", "Operation": "sign", "Method": "failed"}
    ]
    assert "wrong answer" in result.notes[-1]


def test_a_users_scheme_on_a_board_with_no_node():
    found = tables(run([row("mine", "hash", scheme="mine", cpu="riscv", cycles=8000)]))
    assert set(found) == {"summary", "points", "provenance"}
    assert records(found["summary"])[0]["Time"] == "1.00 ms"
    assert "Energy" not in found["summary"].headers
    assert "no energy figures" in found["summary"].notes[-1]


def test_every_row_of_the_papers_tables_finds_its_point():
    known = literature()
    paper = known.guide.paper
    figures = [f for f in known.figures if (f.source, f.scheme) == (paper.source, paper.scheme)]
    points = {}
    for figure in figures:
        usual = row(figure.chip, figure.operation).option_values | {"v": "5", "w": "5"}
        change = {name: value for name, value in figure.options.items() if usual.get(name) != value}
        point = row(figure.chip, figure.operation, change)
        options = " ".join(f"{k}={v}" for k, v in sorted((usual | change).items()))
        points[point.key] = point.model_copy(update={"options": options})
    found = tables(run(list(points.values())))
    assert [len(found[spec.name].rows) for spec in paper.tables] == [10, 10, 5, 18, 9, 33, 6]
    for spec in paper.tables:
        for line in records(found[spec.name]):
            assert not {"hash", "multiplier", "opt"} & set(line["What differs"].split())


def test_the_published_options_win_and_other_changes_never_match():
    board, operation = "msp430fr5969", "mul_subgroup"
    default = row(board, operation, cycles=1_000_000)
    alike = row(board, operation, {"multiplier": 16}, cycles=2_140_200)
    other = row(board, operation, {"multiplier": 16, "backend": "portable"}, cycles=9_000_000)
    (line,) = table("table4", other, default, alike)
    assert (line["Published"], line["Speed-up"]) == ("4,280,400", "2.00× faster")
    assert "multiplier" not in line["What differs"]
    (line,) = table("table4", other, default)
    assert line["Cycles"] == "1,000,000"
    assert "multiplier" in line["What differs"]
    assert "table4" not in tables(run([other]))


def test_unprotected_code_never_stands_beside_protected():
    assert "protected" not in tables(run([row("stm32f407", "sign")]))


def test_another_chip_stands_in_and_is_named():
    assert "chip" in table("table5", row("atmega128"))[0]["What differs"]
    (line,) = table("table5", row("atmega128"), row("atxmega256a3"))
    assert line["Board"] == "atxmega256a3"


def test_a_ratio_from_the_model_carries_its_error():
    found = tables(run([row("stm32f407", "ecdh_static_32")]))
    for name in ("table4", "static-key-exchange"):
        assert "model" in records(found[name])[-1]["What differs"]
        assert any("10% low" in note for note in found[name].notes)


def test_the_papers_energy_study():
    ours, *paper = table("paper-energy", row("atmega128", "ecdh_ephemeral_32", cycles=10_207_000))
    assert (ours["Energy"], ours["Per battery"]) == ("41.65 mJ", "162,049")
    assert [line["Per battery"] for line in paper] == [
        *("162,049", "59,597", "86,976", "237,046", "119,077", "169,575")
    ]


def test_rivals_include_the_newer_figures_and_their_bytes():
    found = tables(typical_run())

    def rivals(name):
        lines = (line for line in records(found[name]) if line["Board"] == "stm32f407")
        return {
            (line["Scheme"].split()[0], line["Cycles"], line["Payload bytes"]) for line in lines
        }

    assert rivals("static-key-exchange") >= {
        ("FourQ", "330,000", "64"),
        ("mine", "2,000,000", "64"),
        ("X25519", "476,275", "64"),
        ("X25519", "1,423,700", "64"),
        ("P-256", "906,000", "128"),
    }
    assert ("ML-KEM-512", "820,590", "1,568") in rivals("key-exchange")
    assert ("ML-DSA-44", "3,943,121", "2,420") in rivals("sign")


def test_a_variant_is_held_against_the_same_options():
    rows = [
        row(cycles=100),
        row(change={"w": 4}, cycles=200),
        row(change={"w": 4}, cycles=50, scheme="mine"),
        row(change={"w": 3}, cycles=50, scheme="mine"),
    ]
    same, unmatched = table("baseline", *rows)
    assert (same["Speed-up"], same["What differs"]) == ("4.00× faster", "")
    assert (unmatched["Speed-up"], unmatched["What differs"]) == ("2.00× faster", "w (a)")


@pytest.mark.parametrize(
    ("board", "change", "baseline", "cycles"),
    [
        ("stm32f407", {}, "x25519", 476_275),
        ("stm32f407", {}, "p256", 906_000),
        ("stm32f407", {}, "paper", 542_900),
        ("stm32f407", {"protection": "full"}, "paper", 1_180_000),
        ("msp430fr5969", {}, "x25519", 5_301_792),
        ("msp430fr5969", {"multiplier": 16}, "x25519", 7_933_300),
        ("stm32f407", {}, run([row("stm32f407", "ecdh_static_32", cycles=777)]), 777),
    ],
)
def test_a_chosen_baseline(board, change, baseline, cycles):
    text = render(
        run([row(board, "ecdh_static_32", change)]), "md", table="points", baseline=baseline
    )
    assert f"| {cycles:,} |" in text


def test_a_baseline_is_not_flattered_by_an_outdated_estimate():
    point = row("stm32f407", "ecdh_ephemeral_32")
    text = render(run([point]), "md", table="points", baseline="x25519")
    assert f"| {2 * 476_275:,} | published, estimated" in text


def test_a_baseline_that_is_unknown_or_shares_nothing():
    with pytest.raises(InputError, match="Did you mean 'x25519'"):
        render(typical_run(), baseline="x2551")
    with pytest.raises(InputError, match="no point of the table sign has a counterpart"):
        render(typical_run(), table="sign", baseline="x25519")


def test_the_pareto_front():
    sizes = [(100, 50), (100, 60), (200, 50), (200, 40), (200, 40), (300, 45), (400, 10)]
    rows = [row(change={"n": n}, flash_bytes=f, cycles=c) for n, (f, c) in enumerate(sizes)]
    rows.append(row(flash_bytes=1, cycles=1, status="failed"))
    assert [point.changed for point in pareto_front(rows)] == ["n=0", "n=3", "n=4", "n=6"]


@pytest.mark.parametrize(("extra", "cheaper"), [(27_000, "32-byte keys"), (28_000, "64-byte keys")])
def test_the_break_even_between_key_sizes(extra, cheaper):
    short = row("atmega128", "ecdh_static_32", cycles=1_000_000 + extra)
    long = row("atmega128", "ecdh_static_64", cycles=1_000_000)
    (line,) = (line for line in table("key-size", short, long) if line["Radio"] == "payload-only")
    assert line["Break-even cycles"] == "27,400"  # 256 bits × (0.209 + 0.226) µJ / 4.07 nJ
    assert line["Cheaper"] == cheaper


def test_clocks_are_compared_only_when_swept():
    slow, fast = records(tables(typical_run())["clocks"])
    assert (slow["Clock"], slow["Time"], slow["Computing"]) == ("24 MHz", "7.50 ms", "146 µJ")
    assert (fast["Clock"], fast["Time"], fast["Computing"]) == ("168 MHz", "1.25 ms", "165 µJ")
    assert "clocks" not in tables(run([row("stm32f407"), row("stm32f407", change={"w": 4})]))


def test_points_that_went_wrong_are_visible_and_have_no_figures():
    found = tables(typical_run())
    assert [line["Reason"] for line in records(found["problems"])] == ["wrong answer", "too big"]
    points = records(found["points"])
    assert len(points) == len(typical_run().rows)
    assert {line["Energy"] for line in points if line["Status"] != "ok"} == {"–"}
    assert [line["Scheme"] for line in points if "unchecked" in line["Method"]] == ["mine"]
