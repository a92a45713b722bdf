"""Known answers as NIST publishes them: .rsp, the lightweight competition's .txt, and ACVP."""

import json
import shutil

import pytest
from own_scheme import toys
from own_scheme.sweeping import sweep, write
from small import FAULTS, edit

from fourqbench.errors import InputError
from fourqbench.measure.nist_random import draw
from fourqbench.plan import records
from fourqbench.plan.schemes import load_scheme

CODE = {"crypto_hash": toys.HASH, "crypto_aead": toys.AEAD, "crypto_sign": toys.SIGN}
KEM = {"secret_key": 2, "public_key": 1, "ciphertext": 3, "shared_secret": 3}
LWC = toys.records(toys.aead_answers())


def scheme(folder, api, content, name="answers.txt", **entry):
    (folder / "a.c").write_text(CODE.get(api, ""))
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    sizes = toys.SIZES.get(api, KEM)
    keys = {"api": api, "sizes": sizes, "vectors": [{"file": name, **entry}]}
    return write(folder / "scheme.yaml", {"name": "toy", "sources": "a.c", **keys})


def cases(*arguments, **keywords):
    found = load_scheme(scheme(*arguments, **keywords)).cases
    return [(case.operation, case.inputs, case.outputs) for case in found]


def acvp(*groups, **keys):
    groups = [{"tgId": n, **group} for n, group in enumerate(groups, 1)]
    return json.dumps([{"acvVersion": "1.0"}, {"vsId": 1, **keys, "testGroups": groups}])


def test_nists_generator():
    """The first seeds of every PQC submission's file, which come from the bytes 0 to 47."""
    first, second = draw(bytes(range(48)), [48, 48])
    assert first.hex().upper().startswith("061550234D158C5EC95595FE04EF7A25767F2E24CC2BC479")
    assert second.hex().upper().startswith("D81C4D8D734FCBFBEADE3D3F8A039FAA2A2C9957E835AD55")


@pytest.mark.parametrize("name", ["toy.rsp", "acvp.json"])
def test_a_manifest_maps_the_fields(tmp_path, cli, name):
    folder = tmp_path / "mine"
    cli("init", folder)
    path = shutil.copy(FAULTS / "known-answers" / name, folder)
    check = ("check", "--board", "msp430fr5969", "--scheme", folder, "--json")
    unmapped = cli(*check, "--vectors", path)
    assert unmapped.returncode == 2
    assert "which of its fields" in unmapped.stderr
    mapping = f"vectors: {{file: {name}, operation: dh_keygen, inputs: [sk], outputs: [PK]}}"
    edit(folder / "scheme.yaml", "vectors: vectors.json", mapping)
    for extra in ((), ("--vectors", shutil.copy(path, tmp_path / "copy"))):
        assert json.loads(cli(*check, *extra).stdout)["passed"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + LWC.replace("\n", "\r\n"),
        LWC.lower(),
        LWC.upper(),
        LWC.replace("\n\n", "\n").rstrip(),
        LWC.replace("\n", "  \n\n"),
        LWC.replace(" = ", "=").replace("\n", "\n\t"),
        "Toy cipher, known answers\n\n# made in May\n" + LWC,
        "".join(line for line in LWC.splitlines(True) if "Count" not in line),
    ],
    ids=range(8),
)
def test_a_file_as_people_save_it(tmp_path, text):
    clean = cases(tmp_path, "crypto_aead", LWC)
    assert len(clean) == 30
    assert cases(tmp_path, "crypto_aead", text) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LWC.replace("Key = 0709", "Key = 07O9", 1), r":2: key is not pairs of hex"),
        (LWC.replace("PT = 00\n", "PT = 000\n", 1), r":25: pt is not pairs of hex"),
        (LWC.replace("Key = 0709", "Key = 07"), r":1: no record fits.* has 1 bytes; .* says 2"),
        (LWC.replace("Key = 0709", "Key = 07", 1), r":1: input 1 has 1 bytes"),
        (LWC[: LWC.rindex("CT")], r":99: it has no field 'ct'"),
        (LWC[:-4], r":99: output 1 has 4 bytes"),
        (LWC.replace("AD = 30\n", "AD = 30\nAD = 31\n", 1), r":13: ad comes twice"),
        (LWC.replace("AD = 30\n", "AD = 30\n3132\n", 1), r":13: expected `name = value`"),
        ("Count = 1\n" + "".join(f"f{n} = 00\n" for n in range(200)), "limit of 100 fields"),
        ("Count = 1\n" * 100_001, "limit of 100,000 known answers"),
        ('{"testGroups": [{"tests": 3}]}', "tests must be a list of objects"),
        ('{"testGroups": []}', "no records"),
        ('{"testGroups": ' + "[" * 100_000, "nested far deeper"),
        ("\n", "the file is empty"),
    ],
    ids=range(14),
)
def test_a_damaged_file_names_the_place(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"answers\.txt.*{message}"):
        cases(tmp_path, "crypto_aead", text)


def test_acvp_has_the_same_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORDS", 2)
    with pytest.raises(InputError, match="limit of 2 known answers"):
        cases(tmp_path, "crypto_hash", acvp({"tests": [{"msg": "", "md": "0100"}] * 3}))


def test_sha_files_write_an_empty_message_as_00(tmp_path):
    text = "[L = 2]\n\nLen = 0\nMsg = 00\nMD = 0100\n\nLen = 5\nMsg = 48\nMD = 0000\n"
    text += "\nLen = 8\nMsg = 00\nMD = 2001\n"
    expected = [("hash", (message,), (toys.digest(message),)) for message in (b"", b"\0")]
    assert cases(tmp_path, "crypto_hash", text) == expected


def test_ccm_and_gcm_files_have_groups_and_failures(tmp_path):
    ccm = "Tlen = 1\n[Alen = 0, Plen = 1]\nKey = 0709\n\nCount = 0\nNonce = 10\nAdata = 00\n"
    ccm += "CT = 0102\nResult = Pass\nPayload = 06\n\nCount = 1\nNonce = 11\nAdata = 00\n"
    ccm += "CT = 0103\nResult = Fail\n\n[Alen = 0, Plen = 1]\nKey = 070809\n\nCount = 2\n"
    ccm += "Nonce = 10\nAdata = 00\nCT = 0102\nPayload = 06\n"
    gcm = "[Keylen = 16]\n\nCount = 0\nKey = 0709\nIV = 10\nCT = 01\nAAD = \nTag = 02\nPT = 06\n"
    gcm += "\nCount = 1\nKey = 0709\nIV = 11\nCT = 01\nAAD = \nTag = 03\nFAIL\n"
    key = b"\7\x09"
    for text in (ccm, gcm):
        assert cases(tmp_path, "crypto_aead", text) == [
            ("aead_encrypt", (key, b"\x10", b"", b"\6"), (b"\1\2",)),
            ("aead_decrypt", (key, b"\x10", b"", b"\1\2"), (b"\6",)),
            ("aead_decrypt", (key, b"\x11", b"", b"\1\3"), None),
        ]


def test_acvp_pairs_a_prompt_with_its_results_and_finds_its_parameter_set(tmp_path):
    small = {"parameterSet": "TOY-1", "tests": [{"tcId": 1, "ek": "01", "m": "020304"}]}
    large = {"parameterSet": "TOY-2", "tests": [{"tcId": 2, "ek": "0102", "m": "020304"}]}
    results = [{"tests": [{"tcId": n, "c": "030205", "k": "020304"}]} for n in (1, 2)]
    (tmp_path / "expectedResults.json").write_text(acvp(*results))
    expected = [("kem_encapsulate", (b"\1", b"\2\3\4"), (b"\3\2\5", b"\2\3\4"))]
    assert cases(tmp_path, "crypto_kem", acvp(small, large), "prompt.json") == expected
    alike = acvp(small, large).replace("0102", "01")
    with pytest.raises(InputError, match="toy-1 and toy-2 have the same sizes"):
        cases(tmp_path, "crypto_kem", alike, "prompt.json")
    chosen = {"parameterSet": "TOY-1"}
    assert cases(tmp_path, "crypto_kem", alike, "prompt.json", where=chosen) == expected


def test_acvp_signatures_with_a_context_are_not_the_apis(tmp_path):
    test = {"pk": "01", "message": "05", "signature": "0203", "context": ""}
    tests = [test | {"testPassed": True}, test | {"testPassed": False}, test | {"context": "09"}]
    text = acvp({"signatureInterface": "external", "tests": tests}, mode="sigVer")
    assert [case[2] for case in cases(tmp_path, "crypto_sign", text)] == [(), None]


def test_a_signature_file_is_followed_through_the_seeded_generator(tmp_path):
    answers = list(toys.sign_answers())
    path = scheme(tmp_path, "crypto_sign", toys.records(answers), "toy.rsp")
    rows = sweep(tmp_path, scheme=str(path), boards="msp430fr5969")
    assert [(row.status, row.checked, row.message_bytes) for row in rows] == [
        ("ok", True, length) for length in (66, None, 66)
    ]
    answers[2]["sm"] = answers[2]["sm"][:-1] + b"\xff"  # of another length than is timed
    scheme(tmp_path, "crypto_sign", toys.records(answers), "toy.rsp")
    sign, _, verify = sweep(tmp_path, scheme=str(path), boards="msp430fr5969")
    assert "output 1 byte 99 is 62, not ff (toy.rsp:15)" in sign.reason
    assert "refused a valid input" in verify.reason


def test_a_field_called_result_may_be_an_output(tmp_path):
    text = "Count = 1\nIn = 01\nResult = FA01\n\nCount = 2\nIn = 02\nResult = F (1 - changed)\n"
    found = cases(tmp_path, "crypto_hash", text, operation="hash", inputs="in", outputs="result")
    assert [outputs for _, _, outputs in found] == [(b"\xfa\x01",), None]
