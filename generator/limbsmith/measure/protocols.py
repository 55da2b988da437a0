"""Full points, the prime-order group and signatures, to time beside libsodium and libdecaf."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from limbsmith import toolchain
from limbsmith.contract.protocols import GROUP, POINT, SIGN
from limbsmith.errors import CheckError, ToolError
from limbsmith.measure.stopwatch import Arguments, Candidate, Stopwatch
from limbsmith.measure.subject import DISPATCH, PROTOCOL_OPERATIONS, Entry, Subject
from limbsmith.model import edwards, full_point
from limbsmith.model.eddsa import Hash, Scheme, scheme_of, stand_in_hash
from limbsmith.model.prime_order import Quotient, quotient_of
from limbsmith.model.protocols import protocols_of
from limbsmith.spec import Target, packaged_catalog
from limbsmith.spec.group import group_of

_ADAPTERS = Path(__file__).with_name("adapters")
_MESSAGE_BYTES, _SIGNATURES = 32, 64

# An operation's arguments after its output, and how that output starts.
_Trials = Iterator[tuple[str, Arguments, bytes]]


@dataclass(frozen=True)
class Standard:
    """A library that has the group and the signatures of a packaged curve, and their hash."""

    name: str
    curve: str
    adapter: str
    link: str
    digest: Hash

    def covers(self, target: Target) -> bool:
        standard = packaged_catalog().resolve(self.curve)
        return (target.prime.p, target.curve) == (standard.prime.p, standard.curve)

    def build(self, work: Path) -> Path:
        """A shared library with `peer_sign` and the rest. `ToolError` if it is not installed."""
        out, flags = work / f"{self.name}-protocols.so", ["-shared", self.link]
        return toolchain.build_program([_ADAPTERS / self.adapter], out, flags)


def _sha512(data: bytes, _: int) -> bytes:
    return hashlib.sha512(data).digest()


def _shake256(data: bytes, size: int) -> bytes:
    return hashlib.shake_256(data).digest(size)


STANDARDS = (
    Standard("libsodium", "ed25519", "sodium_protocols.c", "-lsodium", _sha512),
    Standard("libdecaf", "ed448", "decaf_protocols.c", "-ldecaf", _shake256),
)


def entries(
    subject: Subject,
    stopwatch: Stopwatch,
    operations: Collection[str],
    dispatch: bool,
    notes: list[str],
) -> Iterator[Entry]:
    """Each of `operations` on each back end, and on any peer. `CheckError` for a wrong answer."""
    target, manifest = subject.target, subject.manifest
    known = {function.symbol for function in manifest.functions}
    offered = (name for name in PROTOCOL_OPERATIONS if f"{manifest.prefix}_{name}" in known)
    wanted = [name for name in offered if name in operations]
    if not wanted:
        return
    work, subjects = Path(mkdtemp(dir=subject.library.parent)), []
    for backend in subject.runnable:
        stem = f"{manifest.prefix}_{backend.name}"
        if any(function.symbol == f"{stem}_{wanted[0]}" for function in backend.functions):
            subjects.append((backend.name, stem, subject.library, not backend.is_vector))
    if dispatch and subjects and len(subject.runnable) > 1:
        subjects.append((DISPATCH, manifest.prefix, subject.library, False))
    standard, peer = _installed(target, work, notes)
    if standard and peer:
        subjects.append((standard.name, "peer", peer, False))
    hashed = {entry.name for entry in SIGN.entries}.intersection(wanted)
    if hashed and not standard:
        notes.append(f"{target.name}: signatures are timed with a stand-in for the hash")
    trials = list(_trials(target, wanted, standard.digest if standard else stand_in_hash))
    for name, stem, library, scalar in subjects:
        doors = _doors(target, stem, library, peer, work) if hashed else library
        for operation, arguments, result in trials:
            file, start = (doors, "door") if operation in hashed else (library, stem)
            out = bytes(len(result))
            candidate = Candidate(file, f"{start}_{operation}", (out, *arguments), scalar=scalar)
            if stopwatch.call([candidate]) != [result]:
                raise CheckError(
                    f"{name}'s {operation} disagrees with the model, and was not timed"
                )
            yield Entry(target.name, name, operation, candidate, peer=library == peer)


def _installed(
    target: Target, work: Path, notes: list[str]
) -> tuple[Standard, Path] | tuple[None, None]:
    for standard in (each for each in STANDARDS if each.covers(target)):
        try:
            return standard, standard.build(work)
        except ToolError:
            notes.append(f"{standard.name} is not installed with its headers")
    return None, None


def _doors(target: Target, stem: str, library: Path, peer: Path | None, work: Path) -> Path:
    size, digest = edwards.encoded_length(target.prime), "peer_hash" if peer else "stand_in_hash"
    flags = ["-shared", f"-DSTEM={stem}", f"-DSIZE={size}", f"-DHASH={digest}"]
    inputs = [_ADAPTERS / "signing.c", *dict.fromkeys(filter(None, (library, peer)))]
    return toolchain.build_program(inputs, work / f"{stem}-doors.so", flags)


def _trials(target: Target, wanted: Collection[str], digest: Hash) -> _Trials:
    makers = {POINT: _point(target), GROUP: _group(target), SIGN: _sign(target, digest, wanted)}
    for protocol in protocols_of(target):
        if any(entry.name in wanted for entry in protocol.entries):
            yield from (trial for trial in makers[protocol] if trial[0] in wanted)


def _point(target: Target) -> _Trials:
    prime, curve, random = target.prime, target.ladder_curve, Random(0)
    assert curve
    tries = (
        full_point.lift(group_of(prime.p, curve), random.randrange(prime.p)) for _ in range(99)
    )
    point = full_point.encode(prime, next(filter(None, tries)))
    scalar = random.randbytes(prime.byte_length)
    result = full_point.scalarmult_point(prime, curve, scalar, point)
    assert result
    yield "scalarmult_point", (scalar, point), result


def _group(target: Target) -> _Trials:
    group, random = quotient_of(target), Random(0)
    assert isinstance(group, Quotient)
    uniform, k = random.randbytes(2 * group.prime.byte_length), random.randrange(group.scalars.p)
    scalar, on = k.to_bytes(group.scalars.byte_length, "little"), (group.p, group.curve)
    a, b = group.from_uniform(uniform), edwards.multiply(*on, k, group.generator)
    first, second = group.encode(a), group.encode(b)
    yield "group_add", (first, second), group.encode(edwards.add(*on, a, b))
    yield "group_scalarmult", (scalar, first), group.encode(edwards.multiply(*on, k, a))
    yield "group_scalarmult_base", (scalar,), second
    yield "group_from_uniform", (uniform,), first


def _sign(target: Target, digest: Hash, wanted: Collection[str]) -> _Trials:
    scheme, random = scheme_of(target), Random(0)
    assert isinstance(scheme, Scheme)
    seed = random.randbytes(scheme.size)
    key, secret_key = scheme.keypair(seed, digest)
    yield "keypair", (seed,), key + secret_key
    messages = [random.randbytes(_MESSAGE_BYTES) for _ in range(_SIGNATURES)]
    signatures = [
        scheme.sign(secret_key, message, digest)
        for message in (messages if "verify" in wanted else messages[:1])
    ]
    yield "sign", (secret_key, messages[0], _MESSAGE_BYTES), signatures[0]
    yield "signer_sign", (seed, messages[0], _MESSAGE_BYTES), signatures[0]
    rows = b"".join(s + key + message for s, message in zip(signatures, messages, strict=False))
    yield "verify", (rows, len(signatures), _MESSAGE_BYTES), b"\1"
