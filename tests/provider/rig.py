"""Building the provider, running `openssl` with it, and spelling keys without its help.

This needs only the standard library, so that the tests run on a bare system with pytest.
"""

import base64
import fcntl
import json
import os
import re
import shlex
import subprocess
import uuid
from functools import cache

from commands import ROOT

PROVIDER = ROOT / "lib" / "fourq-openssl"
ARC = uuid.UUID("7042b51a-3c69-4eeb-9c84-e9ceefea009b").int
TYPES = ("FourQ", "SchnorrQ")
SECRET = bytes(range(100, 132))
SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, timeout=280, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@cache
def build(name="openssl", flags="", source=PROVIDER):
    """The folder of fourq.so. Test processes take turns at it."""
    folder = source.parent.parent / "build" / name
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        run("make", "-C", source, f"OUT=../../build/{name}", f"CFLAGS=-O2 -g {flags}")
    return folder


@cache
def version():
    return tuple(map(int, re.search(r"(\d+)\.(\d+)", run("openssl", "version")).groups()))


class Openssl:
    """The stock command in a folder. It reads no configuration, which may restrict TLS."""

    def __init__(self, folder, modules, environment):
        self.folder, self.modules = folder, modules
        self.environment = {**os.environ, "OPENSSL_CONF": os.devnull, **environment}
        self.providers = ["default", "fourq"]

    def line(self, command):
        tool, *arguments = shlex.split(command)
        loads = [word for name in self.providers for word in ("-provider", str(name))]
        return ["openssl", tool, "-provider-path", str(self.modules), *loads, *arguments]

    def attempt(self, command, typed=b"", **files):
        for name, content in files.items():
            (self.folder / name).write_bytes(content)
        done = subprocess.run(
            self.line(command),
            cwd=self.folder,
            env=self.environment,
            input=typed,
            capture_output=True,
            timeout=120,
        )
        assert done.returncode >= 0 and not is_sanitizer_report(done.stderr), done.stderr.decode()
        return done

    def __call__(self, command, **files):
        """Writes the files, and gives what the command prints."""
        done = self.attempt(command, **files)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def refusal(self, command, **files):
        """The errors of a command that must fail."""
        done = self.attempt(command, **files)
        assert done.returncode != 0, done.stdout
        return done.stderr.decode()

    def refuses_key(self, reason, command, **files):
        """Later versions' commands drop most of a provider's reasons, which test_api.py sees."""
        errors = self.refusal(command, **files)
        assert reason in errors if version() == (3, 0) else "Could not" in errors, errors

    def read(self, name):
        return (self.folder / name).read_bytes()


def is_sanitizer_report(output):
    return b"Sanitizer" in output or b"runtime error" in output


def tlv(tag, *parts):
    body = b"".join(parts)
    assert len(body) < 256
    return bytes([tag, *([0x81] if len(body) > 127 else []), len(body)]) + body


def algorithm(kind, parameters=b""):
    arc = [ARC >> shift & 0x7F | (0x80 if shift else 0) for shift in range(126, -1, -7)]
    return tlv(0x30, tlv(6, bytes([2 * 40 + 25, *arc, 1 + TYPES.index(kind)])), parameters)


def public_der(kind, key, parameters=b"", unused_bits=0, more=b""):
    return tlv(0x30, algorithm(kind, parameters), tlv(3, bytes([unused_bits]), key), more)


def private_der(kind, secret, parameters=b"", version=0, inner=None, more=b""):
    wrapped = tlv(4, tlv(4, secret) if inner is None else inner)
    return tlv(0x30, tlv(2, bytes([version])), algorithm(kind, parameters), wrapped, more)


def pair_der(kind, secret, public_key, version=1):
    """RFC 8410's second form, with an attribute and the public key."""
    attribute = tlv(0x30, tlv(6, bytes([0x55, 4, 3])), tlv(0x31, tlv(0x0C, b"sensor")))
    more = tlv(0xA0, attribute) + tlv(0x81, b"\0", public_key)
    return private_der(kind, secret, version=version, more=more)


def pem(label, der):
    lines = re.findall(".{1,64}", base64.b64encode(der).decode())
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""]).encode()


def known_answers(operation):
    """The library's cases for its default build: name, inputs, and outputs or None."""
    default = {"hash": "sha512", "protection": "none"}
    found = []
    for name in ("vectors", "edge", "forged", "long"):
        for case in json.loads((ROOT / f"src/schemes/fourq/{name}.json").read_text())["cases"]:
            options = case.get("options", {})
            if case["operation"] == operation and all(
                options.get(option, value) == value for option, value in default.items()
            ):
                outputs = case["outputs"] and [bytes.fromhex(data) for data in case["outputs"]]
                found.append((case["case"], [bytes.fromhex(d) for d in case["inputs"]], outputs))
    assert found
    return found
