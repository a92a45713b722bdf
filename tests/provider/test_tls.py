"""`s_client` against `s_server` on loopback, and a hello of our own for the bytes on the wire."""

import hashlib
import hmac
import socket
import subprocess
from contextlib import contextmanager

import fourq_model as model
import pytest
from provider.rig import SECRET, is_sanitizer_report, version

GROUP = b"\xfe\x51"
HANDSHAKE, ALERT, ILLEGAL_PARAMETER = 22, 21, 47


def certify(openssl, kind, name="server"):
    openssl(f"req -x509 -newkey {kind} -noenc -keyout {name}.key -subj /CN={name} -out {name}.pem")


@contextmanager
def serving(openssl, options):
    """The port of a server that takes one connection."""
    command = (
        f"s_server -accept 127.0.0.1:0 -naccept 1 -www -cert server.pem -key server.key {options}"
    )
    with subprocess.Popen(
        openssl.line(command),
        cwd=openssl.folder,
        env=openssl.environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as server:
        try:
            yield next(int(line.split(b":")[1]) for line in server.stdout if b"ACCEPT " in line)
            output, _ = server.communicate(timeout=60)
            assert server.returncode >= 0 and not is_sanitizer_report(output), output.decode()
        finally:
            server.kill()


def connect(openssl, server_options, client_options):
    with serving(openssl, server_options) as port:
        checks = "-CAfile server.pem -verify_return_error -brief"
        done = openssl.attempt(f"s_client -connect 127.0.0.1:{port} {checks} {client_options}")
    return done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("offer", ["fourq", "X25519:fourq"], ids=["at once", "after a retry"])
def test_a_handshake_in_the_group(openssl, offer):
    certify(openssl, "ED25519")
    done, summary = connect(openssl, "-groups fourq", f"-groups {offer}")
    assert done and "TLSv1.3" in summary and "Verification: OK" in summary, summary
    assert "Temp Key: FourQ" in summary or "246 bits" in summary  # 3.0 cannot name it


@pytest.mark.parametrize(
    ("server", "client"),
    [
        ("-groups fourq", "-groups X25519"),
        ("-groups fourq -tls1_2", "-groups fourq"),
        ("-groups fourq -cipher DEFAULT@SECLEVEL=3", "-groups fourq"),
    ],
)
def test_no_handshake_outside_its_terms(openssl, server, client):
    certify(openssl, "ED25519")
    done, summary = connect(openssl, server, client)
    assert not done and "handshake failure" in summary, summary


def test_schnorrq_certificates_on_both_sides(openssl):
    certify(openssl, "SchnorrQ")
    certify(openssl, "SchnorrQ", "client")
    if version() < (3, 2):
        refusal = openssl.refusal("s_server -accept 127.0.0.1:0 -cert server.pem -key server.key")
        assert "error setting certificate" in refusal
        return
    server = "-groups fourq -Verify 1 -verify_return_error -CAfile client.pem"
    request = "-groups fourq -cert client.pem -key client.key -CAfile server.pem -ign_eof"
    with serving(openssl, server) as port:
        command = f"s_client -connect 127.0.0.1:{port} -verify_return_error {request}"
        page = openssl.attempt(command, typed=b"GET / HTTP/1.0\r\n\r\n").stdout.decode()
    client_side, server_side = page.split("HTTP/1.0 200 ok")
    assert "peer signature type: schnorrq" in client_side.lower()
    assert "peer signature type: schnorrq" in server_side.lower() and "CN=client" in server_side


def vector(width, *parts):
    body = b"".join(parts)
    return len(body).to_bytes(width, "big") + body


def client_hello(share):
    extensions = [
        b"\0\x2b" + vector(2, vector(1, b"\3\4")),  # TLS 1.3
        b"\0\x0d" + vector(2, vector(2, b"\x08\x07")),  # Ed25519
        b"\0\x0a" + vector(2, vector(2, GROUP)),
        b"\0\x33" + vector(2, vector(2, GROUP, vector(2, share))),
    ]
    suites = vector(2, b"\x13\x01")  # AES-128-GCM with SHA-256
    return b"\1" + vector(3, b"\3\3", bytes(32), b"\0", suites, b"\1\0", vector(2, *extensions))


def first_record(openssl, hello):
    with (
        serving(openssl, "-groups fourq -keylogfile secrets") as port,
        socket.create_connection(("127.0.0.1", port), timeout=60) as link,
        link.makefile("rb") as replies,
    ):
        link.sendall(bytes([HANDSHAKE, 3, 1]) + vector(2, hello))
        header = replies.read(5)
        return header[0], replies.read(int.from_bytes(header[3:], "big"))


def derive_secret(secret, label, transcript):
    """RFC 8446, section 7.1."""
    context = vector(1, hashlib.sha256(transcript).digest())
    return hmac.digest(secret, b"\0\x20" + vector(1, b"tls13 ", label) + context + b"\1", "sha256")


def test_the_server_keys_its_traffic_from_the_librarys_shared_secret(openssl):
    certify(openssl, "ED25519")
    hello = client_hello((model.number(SECRET) * model.G).compress())
    kind, reply = first_record(openssl, hello)
    assert kind == HANDSHAKE
    share = reply.partition(b"\0\x33\0\x24" + GROUP + b"\0\x20")[2][:32]
    salt = derive_secret(hmac.digest(bytes(32), bytes(32), "sha256"), b"derived", b"")
    secret = hmac.digest(salt, model.ecdh(SECRET, share), "sha256")
    traffic = derive_secret(secret, b"s hs traffic", hello + reply)
    assert traffic.hex() in openssl.read("secrets").decode()


def test_a_bad_key_share_gets_an_alert(openssl):
    certify(openssl, "ED25519")
    for share in (model.NEUTRAL.compress(), b"\xff" * 32, model.G.compress()[:31], bytes(model.G)):
        assert first_record(openssl, client_hello(share)) == (ALERT, bytes([2, ILLEGAL_PARAMETER]))
