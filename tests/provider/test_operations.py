"""Key exchange and signatures through the stock `openssl` command."""

import fourq_model as model
from provider.rig import SECRET, TYPES, known_answers, private_der, public_der

DERIVE = "pkeyutl -derive -keyform DER -inkey key -peerform DER -peerkey peer"
SIGN = "pkeyutl -sign -rawin -keyform DER -inkey key -in message"
VERIFY = "pkeyutl -verify -rawin -pubin -keyform DER -inkey key -in message -sigfile signature"


def test_two_fresh_keys_agree(openssl):
    for name in "ab":
        openssl(f"genpkey -algorithm FourQ -out {name}.pem")
        openssl(f"pkey -in {name}.pem -pubout -out {name}.pub")
    shared = openssl("pkeyutl -derive -inkey a.pem -peerkey b.pub")
    assert len(shared) == 32 and shared == openssl("pkeyutl -derive -inkey b.pem -peerkey a.pub")


def test_known_shared_secrets(openssl):
    for name, (secret, peer), outputs in known_answers("ecdh_static_32"):
        files = {"key": private_der("FourQ", secret), "peer": public_der("FourQ", peer)}
        if outputs:
            assert [openssl(DERIVE, **files)] == outputs, name
        elif name.startswith("secret"):
            openssl.refuses_key("multiple of the group order", DERIVE, **files)
        else:
            reason = "small order" if model.decode(peer) else "not the encoding of a point"
            openssl.refuses_key(reason, DERIVE, **files)


def test_known_signatures(openssl):
    for name, (secret, public_key, message), outputs in known_answers("sign"):
        key = private_der("SchnorrQ", secret, version=1, more=b"\x81\x21\0" + public_key)
        command = SIGN if message else "dgst -keyform DER -sign key message"  # 3.5's pkeyutl cannot
        if outputs:
            assert [openssl(command, key=key, message=message)] == outputs, name
        else:
            openssl.refuses_key("does not belong", command, key=key, message=message)


def test_known_verdicts(openssl):
    for name, (public_key, message, signature), outputs in known_answers("verify"):
        command = (
            VERIFY if message else "dgst -keyform DER -verify key -signature signature message"
        )
        key = public_der("SchnorrQ", public_key)
        done = openssl.attempt(command, key=key, message=message, signature=signature)
        assert (done.returncode == 0) == (outputs is not None), name


def test_a_long_message_in_pieces(openssl):
    message = bytes(range(256)) * 4001
    key, signature = private_der("SchnorrQ", SECRET), model.sign("sha512", SECRET, message)
    assert openssl(SIGN, key=key, message=message) == signature
    assert openssl("dgst -keyform DER -sign key message") == signature
    key = public_der("SchnorrQ", model.sign_keygen("sha512", SECRET))
    openssl(
        "dgst -keyform DER -verify key -signature signature message", key=key, signature=signature
    )
    assert "has 64 bytes, not 63" in openssl.refusal(VERIFY, signature=signature[:63])
    assert "does not match" in openssl.refusal(VERIFY, signature=signature, message=message[:-1])


def test_the_pre_hashed_variant_is_a_signature_of_the_digest(openssl):
    _, (secret, _, message), outputs = known_answers("sign_prehashed")[0]
    digest = openssl("dgst -sha512 -binary message", message=message)
    assert [openssl(SIGN, key=private_der("SchnorrQ", secret), message=digest)] == outputs


def test_a_key_serves_only_its_own_use(openssl):
    exchange, signing = (private_der(kind, SECRET) for kind in TYPES)
    peer = model.G.compress()
    openssl(DERIVE, key=exchange, peer=public_der("FourQ", peer))
    openssl.refusal(DERIVE, key=exchange, peer=public_der("SchnorrQ", peer))
    openssl.refusal(DERIVE, key=signing)
    openssl.refusal(SIGN, key=exchange, message=b"hello")
    refusal = openssl.refusal("dgst -sha256 -keyform DER -sign key message", key=signing)
    assert "name no digest" in refusal


def test_the_full_check_of_a_signing_key_asks_for_the_subgroup(openssl):
    cases = known_answers("verify")
    mixed = next(inputs[0] for name, inputs, _ in cases if name == "key of mixed order")
    command = "pkey -pubin -inform DER -in key -pubcheck -noout"
    assert b"Key is valid" in openssl(command, key=public_der("SchnorrQ", model.G.compress()))
    assert "outside the subgroup" in openssl.refusal(command, key=public_der("SchnorrQ", mixed))
