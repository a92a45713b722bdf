"""From the records of a published file to cases, by the manifest's mapping or a standard API's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from fourqbench.errors import InputError, choose
from fourqbench.plan.cases import Case
from fourqbench.plan.manifest import Manifest, VectorFile
from fourqbench.plan.records import Record

_SEED_BYTES = 48  # of NIST's generator
_SET = "parameterset"

# These files write an empty field as 00, and give its real length elsewhere: in bits or in bytes.
_LENGTHS = {
    "msg": ("len", 1),
    "adata": ("alen", 8),
    "payload": ("plen", 8),
    "pt": ("payloadlen", 1),
    "ad": ("adlen", 1),
    "aad": ("aadlen", 1),
}


@dataclass(frozen=True)
class _Mapping:
    """Each buffer is fields joined by `+`. In the standard ones, `|` gives other spellings."""

    operation: str
    inputs: Sequence[str]
    outputs: Sequence[str]
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)
    unless_absent: Mapping[str, str] = field(default_factory=dict)  # like `where`
    seeded: bool = False  # the record's `seed` starts NIST's generator
    written: str = ""  # the field that is the first output whole
    message: str = ""  # the field that gives the length, if the inputs do not


_AEAD = ["key", "nonce|iv", "ad|aad|adata"]
_SEALED, _OPEN = "ct+tag|ct", "pt|payload"
_PURE = {"signatureinterface": "external", "prehash": "pure", "context": ""}
_STANDARD = {
    "crypto_hash": [_Mapping("hash", ["msg"], ["md"], unless_absent={"testtype": "aft"})],
    "crypto_aead": [
        _Mapping("aead_encrypt", [*_AEAD, _OPEN], [_SEALED]),
        _Mapping("aead_decrypt", [*_AEAD, _SEALED], [_OPEN]),
    ],
    "crypto_kem": [
        _Mapping("kem_keygen", ["0x"], ["pk", "sk"], seeded=True),
        _Mapping("kem_keygen", ["d+z"], ["ek|pk", "dk|sk"]),
        _Mapping("kem_encapsulate", ["pk", "0x"], ["ct", "ss"], seeded=True),
        _Mapping("kem_encapsulate", ["ek", "m"], ["c", "k"]),
        _Mapping("kem_decapsulate", ["sk|dk", "ct|c"], ["ss|k"]),
    ],
    "crypto_sign": [
        _Mapping("sign_keygen", ["0x"], ["pk", "sk"], seeded=True),
        _Mapping("sign_keygen", ["seed|skseed+skprf+pkseed"], ["pk", "sk"], {"mode": ["keygen"]}),
        _Mapping("sign", ["sk", "msg", "0x"], [], seeded=True, written="sm"),
        _Mapping("sign", ["sk", "message", "rnd|additionalrandomness"], ["signature"], {}, _PURE),
        _Mapping("verify", ["pk", "sm"], [], message="msg"),
        _Mapping("verify", ["pk", "signature+message"], [], {}, _PURE, message="message"),
    ],
}


@dataclass
class _UnusableError(Exception):
    """The record is not one for this mapping."""

    text: str
    ordinary: bool = False  # sound files have such records, so it is no sign of damage
    of_size: bool = False  # the record had the right fields, so this reason tells the most


def published_cases(
    path: Path, records: Sequence[Record], manifest: Manifest, entries: Sequence[VectorFile] | None
) -> list[Case]:
    """Records for other sizes or operations are passed over, as long as some others fit."""
    cases: list[Case] = []
    for mappings in _groups(path, manifest, entries):
        cases += _cases(path, records, manifest, mappings)
    return cases


def _groups(
    path: Path, manifest: Manifest, entries: Sequence[VectorFile] | None
) -> list[list[_Mapping]]:
    """Each group must find some case in the file."""

    def mappings(entry: VectorFile) -> list[_Mapping]:
        where = {name.lower(): [v.lower() for v in values] for name, values in entry.where.items()}
        if not entry.operation:
            return [replace(m, where={**m.where, **where}) for m in _STANDARD.get(manifest.api, ())]
        operation = choose("operation", entry.operation, manifest.operations)
        return [_Mapping(operation, entry.inputs, entry.outputs, where)]

    if entries is not None:
        return [mappings(entry) for entry in entries]
    named = [entry for entry in manifest.vectors if Path(entry.file).name == path.name]
    mapped = [entry for entry in manifest.vectors if entry.operation]
    found = [m for entry in named or (*mapped, VectorFile(file="")) for m in mappings(entry)]
    return [[m for index, m in enumerate(found) if m not in found[:index]]]


def _cases(
    path: Path, records: Sequence[Record], manifest: Manifest, mappings: Sequence[_Mapping]
) -> list[Case]:
    if not records:
        raise InputError(f"{path}:1: it has no records of known answers.")
    if not mappings:
        raise InputError(
            f"{path}: say under the manifest's `vectors` which operation it is for, and which of "
            f"its fields are the inputs and outputs. It has {', '.join(records[0].fields)}."
        )
    cases, sets, reasons = [], set(), []
    for record in records:
        found, why = [], []
        for mapping in mappings:
            try:
                found.append(_case(path, record, manifest, mapping))
            except _UnusableError as error:
                why.append(replace(error))  # without its traceback, which is large
        cases += found
        sets |= {record.fields.get(_SET)} if found else set()
        reasons.append((record, bool(found), why))
    if len(sets) > 1:
        names = " and ".join(sorted(map(str, sets)))
        raise InputError(f"{path}: {names} have the same sizes. Choose one with `where`.")
    _check_whole(path, reasons)
    return cases


def _check_whole(path: Path, reasons: Sequence[tuple[Record, bool, list[_UnusableError]]]) -> None:
    """A file with no headings is of one kind throughout, so a record unlike the rest is damaged."""
    if not any(used for _, used, _ in reasons):
        faults = ((record, fault) for record, _, why in reasons for fault in why)
        record, fault = max(faults, key=lambda pair: pair[1].of_size)
        raise InputError(f"{path}{record.place}: no record fits the scheme: {fault.text}.")
    if any(record.fields.keys() != record.lines.keys() for record, _, _ in reasons):
        return
    usual = min((why for _, _, why in reasons), key=len)
    for record, _, why in reasons:
        odd = [fault.text for fault in why if fault not in usual and not fault.ordinary]
        if odd and len(why) > len(usual) and not record.refused:
            raise InputError(f"{path}{record.place}: {odd[0]}.")


def _case(path: Path, record: Record, manifest: Manifest, mapping: _Mapping) -> Case:
    for name, values in mapping.where.items():
        if record.fields.get(name) not in values:
            raise _UnusableError(f"its {name} is not {' or '.join(values)}", ordinary=True)
    for name, value in mapping.unless_absent.items():
        if record.fields.get(name, value) != value:
            raise _UnusableError(f"its {name} is not {value or 'empty'}", ordinary=True)

    def read(expression: str) -> bytes:
        return _value(path, record, expression)

    spec = manifest.operations[mapping.operation]
    seed = read("seed") if mapping.seeded else b""
    if mapping.seeded and len(seed) != _SEED_BYTES:
        problem = f"the seed is not one of NIST's generator, of {_SEED_BYTES} bytes"
        raise _UnusableError(problem, of_size=True)
    if record.refused and mapping.operation in ("aead_encrypt", "sign") and manifest.api:
        raise _UnusableError("its inputs are invalid", ordinary=True)
    inputs = tuple(map(read, mapping.inputs))
    outputs = None if record.refused else tuple(map(read, mapping.outputs))
    written = read(mapping.written) if mapping.written else None
    if problem := spec.misfit(inputs, None if written else outputs):
        raise _UnusableError(problem, ordinary=spec.is_past_limit(inputs), of_size=True)
    length = len(read(mapping.message)) if mapping.message else spec.length_of(inputs)
    place = f"{path.name}{record.place}"
    return Case(
        mapping.operation,
        inputs,
        outputs,
        place=place,
        length=length,
        published=True,
        written=written,
        seed=seed,
    )


def _value(path: Path, record: Record, expression: str) -> bytes:
    spellings = [text.lower().split("+") for text in expression.split("|")]
    for parts in ([part.strip() for part in spelling] for spelling in spellings):
        if all(part in record.fields or part.startswith("0x") for part in parts):
            return b"".join(_parts(path, record, parts))
    missing = next(part for part in spellings[-1] if part.strip() not in record.fields)
    raise _UnusableError(f"it has no field {missing[:40]!r}, only {', '.join(record.fields)}")


def _parts(path: Path, record: Record, names: Sequence[str]) -> Iterator[bytes]:
    for name in names:
        try:
            data = bytes.fromhex(record.fields.get(name, name).removeprefix("0x"))
            length, unit = _LENGTHS.get(name, ("", 0))
            if length in record.fields:
                data = _cut(data, unit * int(record.fields[length]))
        except ValueError:
            place = f":{record.lines[name]}" if name in record.lines else record.place
            problem = "is not pairs of hex digits, or not as long as the record says"
            raise InputError(f"{path}{place}: {name[:40]} {problem}.") from None
        yield data


def _cut(data: bytes, bits: int) -> bytes:
    if bits % 8:
        raise _UnusableError(
            "no whole number of bytes is in its message", ordinary=True, of_size=True
        )
    if len(data) != bits // 8 and (bits or data != b"\0"):
        raise ValueError(bits)
    return data[: bits // 8]
