"""The made-up cases of an operation whose cycles vary."""

import pytest
from small import edit, write_scheme

from fourqbench.build.firmware import build
from fourqbench.measure.measurement import measure
from fourqbench.measure.session import target_of
from fourqbench.sweep import plan_sweep

VARIES = """BENCH_RUN(op) {
    for (volatile int i = 0; i < bench_input[0][0]; i++) {}
    bench_output[0][0] = 1;
}"""


@pytest.mark.parametrize("length", [16, 20_000])  # a long message starts with fewer cases
def test_each_seeded_case_is_timed_once(tmp_path, length):
    config = write_scheme(tmp_path, VARIES)
    edit(tmp_path / "scheme.yaml", "inputs: [1]", "inputs: [1, length], samples: 7")
    config.write_text(f"{config.read_text()}matrix: {{length: {length}}}\n")
    (point,) = plan_sweep(config).points
    measured = measure(point, build(target_of(point), ["op"]))
    assert (measured.cases, len(measured.cycles)) == (point.made_up(7), 7)
