"""Keys in DER, PEM and text, through the stock `openssl` command."""

import shutil

import fourq_model as model
import pytest
from provider.rig import SECRET, TYPES, pair_der, pem, private_der, public_der
from provider.samples import PUBLIC, malformed_private, malformed_public

each_type = pytest.mark.parametrize("kind", TYPES)


@each_type
def test_files_are_laid_out_as_in_rfc_8410(openssl, kind):
    private, public = private_der(kind, SECRET), public_der(kind, PUBLIC[kind])
    assert openssl("pkey -inform DER -in key", key=private) == pem("PRIVATE KEY", private)
    assert openssl("pkey -in key -outform DER", key=pem("PRIVATE KEY", private)) == private
    assert openssl("pkey -in key -pubout") == pem("PUBLIC KEY", public)
    assert openssl("pkey -pubin -in key -outform DER", key=pem("PUBLIC KEY", public)) == public
    assert (
        openssl("pkey -inform DER -in key -outform DER", key=pair_der(kind, SECRET, PUBLIC[kind]))
        == private
    )


def test_a_public_key_keeps_its_last_zero_byte(openssl):
    spellings = (bytes([y]) + bytes(31) for y in range(2, 99))
    der = public_der("FourQ", next(filter(model.decode, spellings)))
    assert openssl("pkey -pubin -inform DER -in key -outform DER", key=der) == der


@each_type
def test_generated_keys_are_fresh_and_valid(openssl, kind):
    one, other = (openssl(f"genpkey -algorithm {name}") for name in (kind, kind.lower()))
    assert one != other
    assert b"Key is valid" in openssl("pkey -in key -check -noout", key=one)
    assert "the only group" in openssl.refusal(f"genpkey -algorithm {kind} -pkeyopt group:P-256")


@each_type
def test_text(openssl, kind):
    def text(options):
        printed = openssl(
            f"pkey -inform DER -in key -noout {options}", key=private_der(kind, SECRET)
        )
        return "".join(printed.decode().split())

    public = f"pub:{PUBLIC[kind].hex(':')}"
    assert text("-text") == f"{kind}Private-Key:priv:{SECRET.hex(':')}{public}"
    assert text("-text_pub") == f"{kind}Public-Key:{public}"


@each_type
def test_a_key_with_a_cipher_is_encrypted(openssl, kind):
    made = openssl(f"genpkey -algorithm {kind} -aes256 -pass pass:sesame")
    assert made.startswith(b"-----BEGIN ENCRYPTED PRIVATE KEY-----") and made.count(b"BEGIN") == 1
    assert b"Key is valid" in openssl("pkey -in made -passin pass:sesame -check -noout", made=made)
    openssl.refusal("pkey -in made -passin pass:barley")

    private = private_der(kind, SECRET)
    for command in ("pkey -aes256", "pkcs8 -topk8", "pkcs8 -topk8 -outform DER"):
        sealed = openssl(f"{command} -in key -passout pass:sesame", key=pem("PRIVATE KEY", private))
        assert SECRET not in sealed and b"BEGIN PRIVATE" not in sealed
        assert openssl("pkey -in sealed -passin pass:sesame -outform DER", sealed=sealed) == private


def test_a_cipher_that_cannot_serve_writes_nothing(openssl):
    key = pem("PRIVATE KEY", private_der("FourQ", SECRET))
    for cipher in ("-aes-256-ctr", "-rc4"):
        done = openssl.attempt(f"pkey -in key {cipher} -passout pass:sesame", key=key)
        assert done.returncode != 0 and done.stdout == b""


@each_type
def test_malformed_keys_are_refused(openssl, kind):
    for option, label, cases in [
        ("", "PRIVATE KEY", malformed_private(kind)),
        ("-pubin", "PUBLIC KEY", malformed_public(kind)),
    ]:
        for der, reason in cases:
            openssl.refuses_key(reason, f"pkey {option} -inform DER -in key", key=der)
            openssl.refuses_key(reason, f"pkey {option} -in key", key=pem(label, der))


@each_type
def test_bytes_after_a_key_in_der_are_refused(openssl, kind):
    for option, der in [
        ("", private_der(kind, SECRET)),
        ("-pubin", public_der(kind, PUBLIC[kind])),
    ]:
        openssl.refuses_key("bytes follow", f"pkey {option} -inform DER -in key", key=der + b"\0")


@pytest.mark.parametrize("order", [["default", "fourq"], ["fourq", "default"]], ids="-".join)
def test_other_key_types_read_as_before(openssl, order):
    for options in ("X25519", "ED25519", "EC -pkeyopt group:P-256", "RSA -pkeyopt bits:1024"):
        openssl.providers = ["default"]
        key = openssl(f"genpkey -algorithm {options}")
        public = openssl("pkey -in key -pubout", key=key)
        private_forms = [
            openssl(f"{command} -in key")
            for command in ("pkey", "pkey -outform DER", "pkey -aes256 -passout pass:sesame")
        ]
        public_forms = [public, openssl("pkey -in key -pubout -outform DER")]
        openssl.providers = order
        for form in private_forms:
            assert openssl("pkey -in key -passin pass:sesame -pubout", key=form) == public
        for form in public_forms:
            assert openssl("pkey -pubin -in key", key=form) == public
    assert b"Key is valid" in openssl("pkey -in key -check", key=private_der("FourQ", SECRET))


def test_loaded_under_two_names(openssl):
    openssl.providers.append(shutil.copy(openssl.modules / "fourq.so", openssl.folder / "again.so"))
    for kind in TYPES:
        public = openssl("pkey -in key -pubout -outform DER", key=private_der(kind, SECRET))
        assert public == public_der(kind, PUBLIC[kind])
        assert b"BEGIN PRIVATE KEY" in openssl(f"genpkey -algorithm {kind}")
