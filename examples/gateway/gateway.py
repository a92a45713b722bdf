"""A simulated device and the `openssl` command agree on a key, and check each other's signatures.

Run `make provider` first. It shows that the two sides fit, and is no protocol to deploy: nothing
here stops a recorded hello from being played again.
"""

import argparse
import hashlib
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from fourqbench.build.firmware import BuildError, DoesNotFitError
from fourqbench.errors import InputError
from fourqbench.measure.session import open_session

HERE = Path(__file__).resolve().parent
MODULES = HERE.parent.parent / "build" / "openssl"


class RefusedError(Exception):
    """One side did not accept what it was given."""


class Device:
    """`device.c` on a simulated board."""

    def __init__(self, board: str) -> None:
        self.board = board
        self.secret = secrets.token_bytes(32)
        (self.identity,) = self.call("enrol", [self.secret])

    def call(self, operation: str, inputs: Sequence[bytes]) -> tuple[bytes, ...]:
        """Run one of the firmware's operations."""
        (result,) = open_session(self.board, HERE, operation).call([inputs])
        if result.fault or result.refused:
            raise RefusedError(f"the device: {result.fault or 'it refused the hello'}")
        return result.outputs

    def answer(self, gateway_identity: bytes, hello: bytes) -> tuple[bytes, ...]:
        """The reply, and the session key."""
        return self.call("answer", [self.secret, gateway_identity, secrets.token_bytes(32), hello])


class Gateway:
    """The `openssl` command, with its keys in a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.openssl("genpkey -algorithm SchnorrQ -out identity.pem")
        self.identity_der = self.openssl("pkey -in identity.pem -pubout -outform DER")
        self.identity = self.identity_der[-32:]  # a public key's DER is a fixed header and the key
        self.fresh_der = b""

    def openssl(self, command: str, **files: bytes) -> bytes:
        """Write the files, run the command beside them, and give what it prints."""
        for name, content in files.items():
            (self.folder / name).write_bytes(content)
        providers = ["-provider-path", str(MODULES), "-provider", "default", "-provider", "fourq"]
        tool, *arguments = command.split()
        done = subprocess.run(
            ["openssl", tool, *providers, *arguments], cwd=self.folder, capture_output=True
        )
        if done.returncode:
            raise RefusedError(f"the gateway: {done.stderr.decode().strip()}")
        return done.stdout

    def hello(self) -> bytes:
        """A fresh public key, and the gateway's signature of it."""
        self.openssl("genpkey -algorithm FourQ -out fresh.pem")
        self.fresh_der = self.openssl("pkey -in fresh.pem -pubout -outform DER")
        key = self.fresh_der[-32:]
        return key + self.openssl("pkeyutl -sign -rawin -inkey identity.pem -in key", key=key)

    def finish(self, device_identity: bytes, reply: bytes) -> bytes:
        """Check the device's signature of both fresh keys, and give the session key."""
        both_keys = self.fresh_der[-32:] + reply[:32]
        self.openssl(
            "pkeyutl -verify -rawin -pubin -keyform DER -inkey device -in both -sigfile signature",
            device=self.identity_der[:-32] + device_identity,
            both=both_keys,
            signature=reply[32:],
        )
        shared = self.openssl(
            "pkeyutl -derive -inkey fresh.pem -peerform DER -peerkey peer",
            peer=self.fresh_der[:-32] + reply[:32],
        )
        return hashlib.sha512(shared + both_keys).digest()[:32]


def handshake(device: Device, gateway: Gateway) -> bool:
    """Whether both sides end with the same key."""
    hello = gateway.hello()
    print(f"gateway -> device: {len(hello)} bytes")
    reply, device_key = device.answer(gateway.identity, hello)
    print(f"The {device.board} accepted OpenSSL's signature.")
    print(f"device -> gateway: {len(reply)} bytes")
    gateway_key = gateway.finish(device.identity, reply)
    print(f"OpenSSL accepted the {device.board}'s signature.")
    return secrets.compare_digest(device_key, gateway_key)


def main() -> None:
    """Run one handshake."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", nargs="?", default="stm32f407")
    board = parser.parse_args().board
    try:
        if not (MODULES / "fourq.so").exists():
            raise InputError(f"{MODULES / 'fourq.so'} is missing. Run: make provider")
        with tempfile.TemporaryDirectory() as folder:
            agreed = handshake(Device(board), Gateway(Path(folder)))
    except InputError as error:
        parser.exit(2, f"{error}\n")
    except (BuildError, DoesNotFitError) as error:
        sys.exit(f"The firmware for {board}: {error}")
    except RefusedError as error:
        sys.exit(f"The handshake failed at {error}")
    if not agreed:
        sys.exit("The two sides have different session keys.")
    print("Both sides have the same session key.")


if __name__ == "__main__":
    main()
