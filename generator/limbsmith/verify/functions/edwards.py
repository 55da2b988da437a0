"""The statements of an Edwards curve's functions, and of the square root, on one back end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.model.edwards import encoded_length
from limbsmith.model.statements import edwards, roots, status
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties
from limbsmith.verify.functions.batches import batches
from limbsmith.verify.functions.elements import stated
from limbsmith.verify.functions.shapes import STATUS, reduced, size_of
from limbsmith.verify.kernel.functions import (
    Algebra,
    Batch,
    Bits,
    Numbers,
    Secret,
    Statement,
    String,
    Term,
)
from limbsmith.verify.kernel.functions.statement import Direction, Parameter
from limbsmith.verify.testing import roots as tested

_COORDINATES = 4
_WORD = 64  # bits
# Where not every buffer may be every other: each set of those that may.
_ALIASES: dict[str, list[tuple[str, ...]]] = {
    "signed_multiple": [()],
    "point_decode": [("x", "point"), ("y", "point")],
}

Row = tuple[str, Sequence[Parameter], Callable[..., Any], int]  # with the bits of its result


def elements(backend: BackendClaims, name: str, kind: Direction, count: int) -> Numbers:
    own = reduced(backend, name, count)
    return Numbers(name, size_of(own), own * (kind != "out"), own * (kind != "in"))


def _on(manifest: Manifest, backend: BackendClaims, row: Row) -> Statement:
    name, parameters, meaning, returns = row
    symbol, features = f"{duties.stem(manifest, backend)}_{name}", row_of(backend).features
    return stated(symbol, parameters, meaning, returns=returns, features=features)


def square_root(manifest: Manifest, backend: BackendClaims) -> Iterator[Statement]:
    def meaning(f: Algebra, a: Term) -> tuple[Term, Bits]:
        one = f.constant(1)
        x, found = roots.root(f, roots.candidate(f, a, one), a, one, 0)
        return x, status(f, found)

    if tested.scripts(manifest, backend):
        r, a = elements(backend, "r", "out", 1), elements(backend, "a", "in", 1)
        a = replace(a, reads=tuple(replace(e, bound=backend.accepted) for e in a.reads))
        yield _on(manifest, backend, ("sqrt", (r, a), meaning, STATUS))


def statements(manifest: Manifest, backend: BackendClaims) -> Iterator[Statement | Batch]:
    if manifest.target.edwards_curve is None:
        return
    if row_of(backend).batch:
        yield from _batches(manifest, backend)
        return
    for row in (*_extended(manifest, backend), *encoded(manifest)):
        statement = _on(manifest, backend, row)
        for aliases in _ALIASES.get(row[0], [statement.aliases]):
            yield replace(statement, aliases=aliases)


def _string(manifest: Manifest, name: str, kind: Direction = "in") -> String:
    prime = manifest.target.prime
    return String(name, kind, prime.byte_length if name in ("x", "y") else encoded_length(prime))


def _base(manifest: Manifest, f: Algebra, scalar: Bits, in_lanes: bool = False) -> list[Term]:
    return list(f.once(edwards.multiply_base, manifest.table, in_lanes, scalar))


def _extended(manifest: Manifest, backend: BackendClaims) -> Iterator[Row]:
    """The parts come first, as the public functions call them."""
    point = partial(elements, backend, count=_COORDINATES)
    r, p = point("r", "out"), point("p", "in")
    scalar, string = _string(manifest, "scalar"), _string(manifest, "point")
    out, window = _string(manifest, "out", "out"), edwards.window_of(manifest.target.prime)

    def signed(f: Algebra, terms: list[Term], bits: Bits) -> edwards.Point:
        starts = range(0, len(terms), _COORDINATES)
        return edwards.signed_multiple(f, [terms[i : i + _COORDINATES] for i in starts], bits)

    def decode(f: Algebra, string: Bits) -> tuple[edwards.Point, Bits]:
        decoded, valid = edwards.decode(f, string)
        return decoded, status(f, valid)

    multiples = elements(backend, "multiples", "in", _COORDINATES * ((1 << window - 1) + 1))
    yield "signed_multiple", (r, multiples, Secret("bits", window + 1)), signed, 0
    yield "multiply", (r, scalar, p), edwards.multiply, 0
    yield "decode", (r, string), edwards.decode, _WORD
    yield "extended_decode", (r, string), decode, STATUS
    yield "extended_encode", (out, p), edwards.encode, 0
    yield "extended_negate", (point("p", "inout"),), edwards.negate, 0
    yield "extended_scalarmult", (r, scalar, p), edwards.multiply, 0
    yield "extended_scalarmult_base", (r, scalar), partial(_base, manifest), 0


def encoded(manifest: Manifest) -> Iterator[Row]:
    """The functions from bytes to bytes, which dispatch has too."""
    given, out = partial(_string, manifest), _string(manifest, "out", "out")
    scalar, point = given("scalar"), given("point")

    def base(f: Algebra, scalar: Bits) -> tuple[Bits, int]:
        return edwards.encode(f, _base(manifest, f, scalar)), 0

    yield "scalarmult_base", (out, scalar), base, STATUS
    yield "scalarmult", (out, scalar, point), edwards.scalarmult, STATUS
    yield "point_add", (out, given("first"), given("second")), edwards.point_add, STATUS
    yield "point_negate", (out, point), edwards.point_negate, STATUS
    yield (
        "point_decode",
        (given("x", "out"), given("y", "out"), point),
        edwards.point_decode,
        STATUS,
    )
    yield "point_encode", (out, given("x"), given("y")), edwards.point_encode, STATUS


def _batches(manifest: Manifest, backend: BackendClaims) -> Iterator[Statement | Batch]:
    lanes, scalar = row_of(backend).lanes, _string(manifest, "scalar")

    def point(f: Algebra, scalar: Bits) -> list[Term]:
        """The formulas are complete, so Z is never zero."""
        x, y, z, t = _base(manifest, f, scalar, in_lanes=True)
        return [x, y, f.nonzero(z), t]

    def fractions(f: Algebra, scalars: Bits) -> tuple[list[Term], list[Term]]:
        points = [point(f, each) for each in scalars.split(8 * scalar.size)]
        return [x for p in points for x in p[:2]], [p[2] for p in points]

    def single(f: Algebra, scalar: Bits) -> tuple[Bits, int]:
        return edwards.encode(f, point(f, scalar)), 0

    outputs = elements(backend, "xy", "out", 2), elements(backend, "z", "out", 1)
    parameters = *outputs, replace(scalar, size=lanes * scalar.size)
    yield replace(_on(manifest, backend, ("base_fractions", parameters, fractions, 0)), aliases=())
    row = "scalarmult_base", (_string(manifest, "out", "out"), scalar), single, STATUS
    yield from batches(
        _on(manifest, backend, row), f"{duties.stem(manifest, backend)}_base_block", lanes
    )
