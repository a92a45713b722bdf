"""The gateway example and the host scheme, which need fourqbench and its simulators."""

import runpy
import sys

import pytest
from commands import ROOT, environment
from provider.rig import build, run
from tiers import full, some

EXAMPLE = ROOT / "examples" / "gateway" / "gateway.py"


@pytest.mark.parametrize("board", some(["stm32f407", "atxmega256a3", "msp430fr5969"], "stm32f407"))
def test_a_device_and_openssl_agree(board):
    build()
    printed = run(sys.executable, EXAMPLE, board, env=environment())
    assert printed.count("accepted") == 2 and "the same session key" in printed


def test_each_side_refuses_a_changed_message(tmp_path):
    build()
    example = runpy.run_path(str(EXAMPLE))
    device, gateway = example["Device"]("stm32f407"), example["Gateway"](tmp_path)
    stale, hello = gateway.hello(), gateway.hello()
    with pytest.raises(example["RefusedError"], match="the device: it refused"):
        device.answer(gateway.identity, stale[:32] + hello[32:])
    reply, _ = device.answer(gateway.identity, stale)
    with pytest.raises(example["RefusedError"], match="signature does not match"):
        gateway.finish(device.identity, reply)


@full
def test_the_host_scheme_gives_the_known_answers(cli):
    done = cli("check", "--board", "native", "--scheme", "openssl-fourq")
    assert done.returncode == 0 and "7 cases passed" in done.stdout, done.stdout + done.stderr
