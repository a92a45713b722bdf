"""How many instructions the back ends execute, and that no secret decides which, or an address."""

import warnings

import pytest
from arm.builds import CPUS, FOURQ, HERE, Build, with_fault
from arm.counts import committed, compiler, counted, instructions, timed_cases
from arm.machine import Machine
from tiers import full, some

from fourqbench.plan.schemes import find_scheme

EXCHANGE = "ecdh_static_32"
ON_SECRETS = [EXCHANGE, "ecdh_ephemeral_64", "mul_fixed", "mul_variable", "sign_keygen", "sign"]


def exchange(rows):
    (row,) = (row for row in rows if row["operation"] == EXCHANGE)
    return int(row["instructions"]), int(row["portable_instructions"])


@pytest.mark.parametrize("cpu", CPUS)
def test_the_counter_on_a_routine_of_known_length(cpu):
    machine = Machine(Build(cpu), HERE / "known_length.S")
    assert [machine.call("known").instructions for _ in range(2)] == [6003, 6003]


@pytest.mark.parametrize("cpu", CPUS)
def test_key_exchange_takes_at_most_half_of_the_recorded_portable_count(cpu):
    recorded, portable = exchange(committed(cpu))
    assert 2 * max(recorded, instructions(Machine(Build(cpu), FOURQ), EXCHANGE)) <= portable


@full
@pytest.mark.parametrize("cpu", CPUS)
def test_the_recorded_counts_are_current(cpu):
    rows, recorded = list(counted(cpu)), committed(cpu)
    ours, portable = exchange(rows)
    assert 2 * ours <= portable
    if recorded[0]["compiler"] == compiler(cpu):
        assert rows == recorded, "run `make arm-counts`"
    else:
        warnings.warn(f"the recorded counts are those of {recorded[0]['compiler']}", stacklevel=1)


def traces_are_equal(build, operation):
    """For two secrets and the same other inputs, but for a public key that belongs to a secret."""
    machine, (first, *others) = Machine(build, FOURQ).watch_addresses(), timed_cases(operation)
    other = next(case for case in others if case.inputs[0] != first.inputs[0])
    own = 1 + len(find_scheme("fourq").manifest.operations[operation].derived_inputs)
    one, two = (
        machine.call(operation, case.inputs[:own] + first.inputs[own:], [*map(len, first.outputs)])
        for case in (first, other)
    )
    assert not one.refused and not two.refused and one.outputs != two.outputs
    return one.trace == two.trace


@pytest.mark.parametrize("operation", some(ON_SECRETS, EXCHANGE))
@pytest.mark.parametrize("compiler", some(["gcc", "clang"], "gcc"))
@pytest.mark.parametrize("cpu", CPUS)
def test_two_secrets_leave_the_same_trace(cpu, compiler, operation):
    assert traces_are_equal(Build(cpu, compiler), operation)


@full
@pytest.mark.parametrize(
    "leak",
    [
        "(void)((volatile uint8_t *)work)[work->digits[i]];",
        'if (work->digits[i] & 7) __asm__("nop");',
    ],
    ids=["address", "branch"],
)
@pytest.mark.parametrize("cpu", CPUS)
def test_a_planted_leak_is_caught(tmp_path, cpu, leak):
    loop = "fourq_endo_loop("
    every_digit = f"for (unsigned i = 0; i < 60; i++) {{ {leak} }}"
    root = with_fault(tmp_path, "mul_variable.c", loop, f"{every_digit} {loop}")
    assert not traces_are_equal(Build(cpu, root=root), EXCHANGE)
