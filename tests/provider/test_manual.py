"""The commands of docs/openssl.md, as they are written, and the build before them."""

import os
import re
import shutil
import socket

from commands import ROOT
from provider.rig import ARC, build, run, version

PAGE = (ROOT / "docs" / "openssl.md").read_text()


def test_its_commands_run(tmp_path):
    page = PAGE if version() >= (3, 2) else PAGE.partition("### With OpenSSL 3.2")[0]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.S)).replace(":4433", f":{port}")
    listening = f"grep -q ':{port:04X} 00000000:0000 0A' /proc/net/tcp"
    script = script.replace("sleep 1", f"until {listening}; do kill -0 $!; sleep 0.05; done")
    (tmp_path / "build").symlink_to(build().parent)
    (tmp_path / "lib").symlink_to(ROOT / "lib")
    start = "exec 2>&1; trap 'for job in $(jobs -pr); do kill $job || true; done' EXIT\n"
    printed = run("bash", "-eo", "pipefail", "-c", start + script, cwd=tmp_path)
    assert "FourQ and SchnorrQ" in printed and "gateway.pem: OK" in printed
    assert printed.count("Verification: OK") == script.count("s_client") > 0
    assert len((tmp_path / "signer.raw").read_bytes()) == 32
    assert f"`2.25.{ARC}.1`" in PAGE


def test_make_provider_needs_no_python(tmp_path):
    build()
    for name in ("python", "python3"):
        (tmp_path / name).symlink_to(shutil.which("false"))
    (tmp_path / "ci").mkdir()
    for name in ("Makefile", "ci/setup"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "lib").symlink_to(ROOT / "lib")
    path = f"PATH={tmp_path}:{os.environ['PATH']}"
    assert "build/openssl/fourq.so" in run("make", "-C", tmp_path, "provider", path)
