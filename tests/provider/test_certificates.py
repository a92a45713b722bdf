"""SchnorrQ in X.509."""

import fourq_model as model
from provider.rig import SECRET, algorithm, pem, private_der, version

NEW_CA = "req -x509 -newkey SchnorrQ -noenc -subj /CN=ca -addext basicConstraints=CA:true"


def test_a_request_is_signed_as_ed25519s_would_be(openssl):
    key = pem("PRIVATE KEY", private_der("SchnorrQ", SECRET))
    request = openssl("req -new -key key -subj /CN=sensor -outform DER", key=key)
    signed, found, rest = request[3:].rpartition(algorithm("SchnorrQ"))
    assert found and rest == b"\3\x41\0" + model.sign("sha512", SECRET, signed)


def test_a_chain(openssl):
    openssl(f"{NEW_CA} -keyout ca.key -out ca.pem")
    openssl(f"{NEW_CA} -keyout other.key -out other.pem")
    openssl("req -new -newkey SchnorrQ -noenc -keyout leaf.key -subj /CN=sensor -out request.pem")
    issue = "x509 -req -in request.pem -CA ca.pem -outform DER"
    leaf = openssl(f"{issue} -CAkey ca.key")
    openssl.refusal(f"{issue} -CAkey other.key")

    assert b"OK" in openssl("verify -CAfile ca.pem leaf", leaf=pem("CERTIFICATE", leaf))
    assert b"Signature Algorithm: SchnorrQ" in openssl("x509 -in leaf -text -noout")
    assert openssl("x509 -in leaf -pubkey -noout") == openssl("pkey -in leaf.key -pubout")
    openssl.refusal("verify -CAfile other.pem leaf")
    if version() >= (3, 2):
        openssl("verify -auth_level 2 -CAfile ca.pem leaf")
        assert "too weak" in openssl.refusal("verify -auth_level 3 -CAfile ca.pem leaf")
    else:
        assert "too weak" in openssl.refusal("verify -auth_level 1 -CAfile ca.pem leaf")
    changed = pem("CERTIFICATE", leaf.replace(b"sensor", b"censor"))
    assert "signature failure" in openssl.refusal("verify -CAfile ca.pem leaf", leaf=changed)


def test_a_certificate_of_an_exchange_key(openssl):
    openssl(f"{NEW_CA} -keyout ca.key -out ca.pem")
    public = openssl("pkey -in key -pubout", key=openssl("genpkey -algorithm FourQ"))
    issue = "x509 -new -force_pubkey public -subj /CN=sensor -CA ca.pem -CAkey ca.key -out leaf"
    openssl(issue, public=public)
    assert b"OK" in openssl("verify -CAfile ca.pem leaf")
    assert openssl("x509 -in leaf -pubkey -noout") == public
