import codecs

import pytest
from commands import TOY

from fourqbench.errors import InputError
from fourqbench.sweep import plan_sweep

CLEAN = """\
scheme: fourq
boards: [atxmega256a3, stm32f407]
operations: [ecdh_ephemeral_32, verify]
matrix:
  w: [4, 5]
  wp: 6
"""


def labels(tmp_path, content):
    path = tmp_path / "sweep.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [point.label for point in plan_sweep(path).points]


def test_an_option_multiplies_only_the_operations_that_depend_on_it(tmp_path):
    found = labels(tmp_path, CLEAN)
    assert len(found) == 2 * (2 + 1)
    assert not any(" wp=" in label for label in found if "ecdh" in label)
    assert not any(" w=" in label for label in found if "verify" in label)


def test_an_option_that_another_makes_idle_leaves_the_label(tmp_path):
    found = labels(tmp_path, CLEAN + "  protection: [none, full]")
    protected = [label for label in found if "protection=full" in label]
    assert (len(found), len(protected)) == (2 * (2 + 1 + 1), 2)
    assert not any(" w=" in label or " mul=" in label for label in protected)


def test_an_option_applies_only_on_its_boards(tmp_path):
    text = "scheme: fourq\nboards: [msp430fr5969, atmega128]\noperations: fp_mul\n"
    found = labels(tmp_path, text + "matrix: {multiplier: [16, 32]}")
    assert [label.split()[0] for label in found] == ["msp430fr5969"] * 2 + ["atmega128"]


def test_defaults_follow_the_board(tmp_path):
    small, large = labels(
        tmp_path, "scheme: fourq\nboards: [atmega128, atxmega256a3]\noperations: verify"
    )
    assert "wp=6 wq=3" in small
    assert "wp=8 wq=4" in large


def test_exclusions(tmp_path):
    found = labels(tmp_path, CLEAN + "exclude: [{board: stm32f407, w: 4}, {operation: verify}]")
    assert len(found) == 3


def test_sweeps_inherit_keys_and_share_points(tmp_path):
    found = labels(tmp_path, CLEAN + "sweeps:\n- {}\n- {boards: [atmega128, stm32f407]}")
    assert len(found) == len(set(found)) == 9


def test_a_config_includes_another(tmp_path):
    (tmp_path / "base.yaml").write_text(CLEAN + "include: sweep.yaml")
    assert labels(tmp_path, "include: base.yaml") == labels(tmp_path, CLEAN)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        "# My sweep\n\n---\n" + CLEAN.replace("\n", "  \n\n"),
        CLEAN.upper(),
        CLEAN.replace("[4, 5]", "['4', \"5\", 5]"),
    ],
)
def test_a_file_as_people_save_it(tmp_path, content):
    assert labels(tmp_path, content) == labels(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("stm32f407", "stm32f470", 2, "unknown board 'stm32f470'. Did you mean 'stm32f407'?"),
        ("fourq", "forq", 1, "unknown scheme 'forq'. Did you mean 'fourq'?"),
        ("verify", "verfy", 3, "unknown operation 'verfy'"),
        ("boards", "bords", 2, "unknown key 'bords'. Did you mean 'boards'?"),
        ("wp:", "wpp:", 6, "unknown option 'wpp'"),
        ("[4, 5]", "[4, 9]", 5, "w cannot be '9'. It takes 2, 3, 4, 5, 6, 7, 8."),
        ("[4, 5]", "[]", 5, "w has no values"),
        ("[4, 5]", "[4, 5", 6, "broken YAML"),
        ("  wp", "\twp", 6, "broken YAML: a tab. Use spaces"),
        ("wp: 6", "w: 6", 6, "duplicate key 'w', first on line 5"),
        ("wp: 6", "W: 6", 6, "duplicate key 'w'"),
        ("wp: 6", "multiplier: 16", 6, "the option 'multiplier' affects no point"),
        ("wp: 6", "protection: full", 5, "the option 'w' affects no point"),
        ("wp: 6", "wp: 6\nexclude: {w: 8}", 7, "matches no point"),
        ("wp: 6", "wp: 6\nexclude: {board: [atxmega256a3, stm32f407]}", 1, "the sweep is empty"),
        ("wp: 6", "wp: 6\nrunner: simvar", 7, "unknown runner 'simvar'"),
        ("wp: 6", "wp: 6\nrunner: mspdebug", 7, "mspdebug cannot run atxmega256a3"),
        ("wp: 6", "wp: 6\nport: /dev/null", 7, "port"),
        ("[atxmega256a3, stm32f407]", "[]", 2, "the sweep is empty"),
        ("wp: 6", "wp: " + "[" * 5000, 6, "nested deeper than the limit"),
        (CLEAN, "", 1, "the file is empty"),
        (CLEAN, "- a", 1, "must hold `key: value` lines"),
    ],
)
def test_bad_input_names_the_line_and_the_cause(tmp_path, old, new, line, cause):
    with pytest.raises(InputError) as error:
        labels(tmp_path, CLEAN.replace(old, new))
    assert str(error.value).startswith(f"{tmp_path / 'sweep.yaml'}:{line}: ")
    assert cause in str(error.value)


def test_aliases_cannot_blow_up_a_file(tmp_path):
    lines = ["a0: &a0 [x, x]"] + [f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 12)]
    with pytest.raises(InputError, match="past the limit of 100,000 values"):
        labels(tmp_path, "\n".join(lines))


def test_a_huge_matrix_is_refused_with_its_size(tmp_path):
    values = list(range(100))
    options = "".join(f"  {name}: {{macro: {name}, values: {values}}}\n" for name in "abcde")
    (tmp_path / "scheme.yaml").write_text(
        f"name: wide\nsources: {TOY}/toy.c\noptions:\n{options}operations: {{copy: {{}}}}"
    )
    matrix = "".join(f"  {name}: {values}\n" for name in "abcde")
    with pytest.raises(InputError, match="10,000,000,000 points; the limit is 20,000"):
        labels(tmp_path, f"scheme: .\nboards: atmega128\nmatrix:\n{matrix}")


def test_shards_split_a_plan_evenly():
    plan = plan_sweep("full")
    assert 500 <= len(plan.points) <= 800
    shards = [[point.label for point in plan.shard(n, 7).points] for n in range(1, 8)]
    assert sorted(label for shard in shards for label in shard) == sorted(
        point.label for point in plan.points
    )
    assert max(map(len, shards)) - min(map(len, shards)) <= 1


def test_the_command_stops_before_building(cli, tmp_path):
    (tmp_path / "sweep.yaml").write_text(CLEAN.replace("stm32f407", "stm32f470"))
    environment = {"FOURQBENCH_CACHE": tmp_path / "cache"}
    done = cli("run", "sweep.yaml", "--out", "out", cwd=tmp_path, env=environment)
    assert done.returncode == 2
    assert "sweep.yaml:2: unknown board" in done.stderr
    assert done.stderr.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["sweep.yaml"]
