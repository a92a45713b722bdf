"""The schemes' known answers under qemu-user, from buffers at every alignment."""

import pytest
from arm.builds import CPUS, FOURQ, Build, Emulated, with_fault
from commands import ROOT
from library.host import macros
from tiers import full

from fourqbench.plan.boards import find_board
from fourqbench.plan.schemes import find_scheme


def wrong_answers(build, name="fourq", adapter=(FOURQ,), **options):
    scheme = find_scheme(name)
    options = scheme.defaults(find_board("native")) | options
    cases = [case for case in scheme.cases if case.applies(options)]
    operations = scheme.manifest.operations
    requests = [
        (c.operation, c.inputs, operations[c.operation].output_sizes(c.length)) for c in cases
    ]
    answers = Emulated(build, *adapter).call(requests, misalign=True)
    assert cases
    return [
        case.place
        for case, answer in zip(cases, answers, strict=True)
        if (None if answer.refused else tuple(answer.outputs)) != case.outputs
    ]


@pytest.mark.parametrize("cpu", CPUS)
def test_the_default_build(cpu):
    assert wrong_answers(Build(cpu)) == []


@full
@pytest.mark.parametrize(
    "build",
    [
        *(Build(cpu, "clang", "-Os") for cpu in CPUS),
        *(Build(cpu, "gcc", "-O1 -DFOURQ_VERIFY") for cpu in CPUS),
        *(Build(cpu).portable for cpu in CPUS),
        Build("aarch64", "gcc", "-O3 -flto"),
        Build("armv7_neon", "gcc", "-O2 -marm"),
        Build("armv7_neon", "clang", "-O2 -mthumb"),
        Build("armv7_neon", "gcc", "-Os"),
        Build("armv7_neon", "gcc", "-O2 -mfpu=vfpv3-d16"),
    ],
    ids=str,
)
def test_other_compilers_and_flags(build):
    assert wrong_answers(build) == []


@full
@pytest.mark.parametrize(
    "options",
    [
        {"mul": "window", "w": 2, "v": 1, "wp": 2, "wq": 5},
        {"mul": "ladder", "hash": "blake2b", "w": 8, "v": 8},
        {"protection": "full"},
    ],
    ids=str,
)
@pytest.mark.parametrize("cpu", CPUS)
def test_other_options(cpu, options):
    build = Build(cpu, flags=" ".join(["-O2", *macros(**options)]))
    adapter = (FOURQ, FOURQ.with_name("protected.c"))
    assert wrong_answers(build, adapter=adapter, **{k: str(v) for k, v in options.items()}) == []


@full
@pytest.mark.parametrize("name", ["mukummer", "koblitz149"])
@pytest.mark.parametrize("cpu", CPUS)
def test_the_other_libraries(cpu, name):
    build = Build(cpu, flags=f"-O2 -I{ROOT}/lib/{name}/src", libraries=("fourq", name))
    assert wrong_answers(build, name, [ROOT / "src" / "schemes" / name / "adapter.c"]) == []


@full
@pytest.mark.parametrize("cpu", CPUS)
def test_a_planted_fault_is_caught(tmp_path, cpu):
    root = with_fault(tmp_path, "backend/formulas.inc", "minus M, L, M", "minus M, M, L")
    assert wrong_answers(Build(cpu, root=root))
