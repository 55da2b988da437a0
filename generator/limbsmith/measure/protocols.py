"""Times the whole functions that `api` declares, beside libsodium's and libdecaf's."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

from limbsmith import api, toolchain
from limbsmith.api import Declaration
from limbsmith.api.declarations import typedef
from limbsmith.api.function import Kind
from limbsmith.cases import Case, Cases
from limbsmith.cases.samples import stand_in_hash
from limbsmith.compiler.bundle.render import render
from limbsmith.errors import CheckError, ToolError
from limbsmith.measure.answers import FIXED, VARIABLE
from limbsmith.measure.stopwatch import Candidate, Stopwatch
from limbsmith.measure.subject import DISPATCH, Entry, Subject
from limbsmith.model.eddsa import Hash
from limbsmith.spec import Target
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.claims import duties

_ADAPTERS = Path(__file__).with_name("adapters")
_VARIED = 64  # cases of a function whose time depends on its inputs
_PEER = "peer"  # the prefix of an adapter's functions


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

    def has(self, function: api.Function) -> bool:
        return f" {_PEER}_{function.name}(" in (_ADAPTERS / self.adapter).read_text()

    def build(self, work: Path) -> Path:
        """A shared library with its adapter's functions. `ToolError` if it is not installed."""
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


@dataclass(frozen=True)
class _Wrapper:
    """Calls a function on `cases` in turn. Its results are its status byte and then its outputs."""

    implementation: str
    declared: Declaration
    cases: Sequence[Case]
    scalar: bool = False

    @property
    def is_peer(self) -> bool:
        return self.declared.prefix == _PEER

    @property
    def stride(self) -> int:
        return len(self.inputs({})) // len(self.cases)

    def inputs(self, opaque: Mapping[Kind, bytes]) -> bytes:
        """`opaque` has this implementation's own values of such kinds."""
        strings = [param for param in self.declared.function.inputs if param.kind.form == "string"]
        return b"".join(
            opaque.get(param.kind, case.inputs[param.name])
            for case in self.cases
            for param in strings
        )

    def arguments(self, hash: str) -> Iterator[str]:
        case, read, written = self.cases[0], 0, 1
        for param in self.declared.function.params:
            if param.kind.form == "hash":
                yield hash
            elif param.kind.form == "length":
                yield str(case.inputs[param.name])
            elif param.direction == "out":
                yield f"(void *)(results + {written})"
                written += len(case.outputs[param.name])
            else:
                yield f"(void *)(inputs + {read})"
                read += len(case.inputs[param.name])

    @property
    def results(self) -> bytes:
        case = self.cases[0]
        return bytes([(case.result or 0) % 256]) + b"".join(case.outputs.values())


def entries(
    subject: Subject,
    stopwatch: Stopwatch,
    operations: Collection[str],
    dispatch: bool,
    notes: list[str],
) -> Iterator[Entry]:
    """Each of `operations` on each back end, and on any peer. `CheckError` for a wrong answer.

    The scalar multiplications are left to `Subject`, as their peers may have any convention.
    """
    target = subject.target
    rows = _needed(subject, set(operations) - {VARIABLE, FIXED})
    if not rows:
        return
    work = Path(mkdtemp(dir=subject.library.parent))
    standard, peer = _installed(target, work, notes)
    if not standard and any(api.eddsa.HASH in row.params for row in rows):
        notes.append(f"{target.name}: signatures are timed with a stand-in for the hash")
    wrappers = list(_wrappers(subject, rows, standard, dispatch))
    library = _built(wrappers, subject, peer, work)
    opaque: dict[str, dict[Kind, bytes]] = {wrapper.implementation: {} for wrapper in wrappers}
    for wrapper in wrappers:
        name, function = wrapper.implementation, wrapper.declared.function
        buffers = bytes(len(wrapper.results)), wrapper.inputs(opaque[name])
        call = Candidate(library, f"timed_{wrapper.declared.symbol}", buffers, 1, wrapper.scalar)
        (results,) = stopwatch.call([call])
        if wrapper.is_peer and (kind := _opaque_output(function)):
            opaque[name][kind] = results[1:]  # in the peer's own layout, which its users check
        elif results != wrapper.results:
            raise CheckError(
                f"{name}'s {function.name} disagrees with the model, and was not timed"
            )
        if function.name in operations:
            yield Entry(target.name, name, function.name, call, wrapper.is_peer)


def _opaque_output(function: api.Function) -> Kind | None:
    return next((param.kind for param in function.outputs if param.kind.struct), None)


def _needed(subject: Subject, operations: Collection[str]) -> list[api.Function]:
    """Those that are asked for, after any that make their opaque inputs."""
    listed = {function.symbol for function in subject.manifest.functions}  # an old folder has fewer
    declarations = duties.functions(subject.manifest, None)
    rows = [each.function for each in declarations if each.symbol in listed]
    taken = {param.kind for row in rows if row.name in operations for param in row.inputs}
    return [row for row in rows if row.name in operations or _opaque_output(row) in taken]


def _wrappers(
    subject: Subject, rows: Sequence[api.Function], standard: Standard | None, dispatch: bool
) -> Iterator[_Wrapper]:
    manifest, hash = subject.manifest, standard.digest if standard else stand_in_hash
    for row in rows:
        cases = Cases(row, subject.target, hash).ordinary(1 if row.constant_time else _VARIED)
        own = [
            _Wrapper(backend.name, declared, cases, scalar=not backend.is_vector)
            for backend in subject.runnable
            for declared in duties.functions(manifest, backend)
            if declared.function == row
        ]
        yield from own
        dispatched = Declaration(row, subject.target, manifest.prefix)
        if dispatch and own and len(subject.runnable) > 1:
            yield _Wrapper(DISPATCH, dispatched, cases)
        if standard and standard.has(row):
            yield _Wrapper(standard.name, replace(dispatched, prefix=_PEER), cases)


def _built(wrappers: Sequence[_Wrapper], subject: Subject, peer: Path | None, work: Path) -> Path:
    typedefs = (
        typedef(param.kind, subject.target, wrapper.declared.prefix)
        for wrapper in wrappers
        for param in wrapper.declared.function.params
    )
    text = render(
        "bench/timed.c.j2",
        wrappers=wrappers,
        typedefs=dict.fromkeys(filter(None, typedefs)),
        peer_hashes=bool(peer),
        digest_bytes=api.eddsa.HASH.kind.size(subject.target),
    )
    (work / "timed.c").write_text(text)
    inputs = [work / "timed.c", *filter(None, (subject.library, peer))]
    return toolchain.build_program(inputs, work / "timed.so", ["-shared"])


def _installed(
    target: Target, work: Path, notes: list[str]
) -> tuple[Standard, Path] | tuple[None, None]:
    for standard in (each for each in STANDARDS if each.covers(target)):
        try:
            return standard, standard.build(work)
        except ToolError:
            notes.append(f"{standard.name} is not installed with its headers")
    return None, None
