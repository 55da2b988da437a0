"""The statements of the parts of Diffie-Hellman, and of inversion, on one back end."""

import math
from collections.abc import Iterator
from functools import partial

from limbsmith.api import ladder
from limbsmith.api.algebra import Algebra, Bits, Term
from limbsmith.api.function import Route
from limbsmith.contract import BackendClaims, Manifest, api
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties
from limbsmith.verify.functions import rows
from limbsmith.verify.functions.shapes import STATUS, elements, reduced, size_of
from limbsmith.verify.kernel.functions import (
    Batch,
    Numbers,
    Statement,
    String,
    parameters_of,
)


def _through_product(f: Algebra, lanes: list[Term]) -> list[list[Term]]:
    """These are the inverses, unless a lane is zero."""
    inverse = f.invert(math.prod(lanes, start=f.constant(1)))
    return [[math.prod(lanes[:i] + lanes[i + 1 :], start=inverse) for i in range(len(lanes))]]


def inversion(manifest: Manifest, backend: BackendClaims) -> Iterator[Statement]:
    """The contract of an `invert` that is more than a chain of calls, after that of its part."""
    symbol = f"{duties.stem(manifest, backend)}_{api.INVERT.name}"
    if row_of(backend).lanes > 1:
        lanes = reduced(backend, "a")
        shared = (Numbers("a", size_of(lanes), lanes, lanes),)
        features = row_of(backend).features
        yield Statement(f"{symbol}_nonzero", shared, _through_product, features=features)
    for routine in backend.routines:
        if routine.symbol == symbol and not duties.is_provable(
            manifest.target, backend, api.INVERT
        ):
            yield Statement(
                symbol,
                parameters_of(routine),
                lambda f, lanes: [[f.invert(a) for a in lanes]],
                aliases=routine.aliases,
                overlapping=routine.overlapping,
                features=row_of(backend).features,
            )


def _fractions(route: Route, f: Algebra, *strings: Bits) -> tuple[list[Term], list[Term]]:
    tops, bottoms = [], []
    for operands in zip(*(x.split(8 * f.target.prime.byte_length) for x in strings), strict=True):
        x, z = f.once(ladder.fraction, route, *(*operands, None)[:2])
        tops.append(f.select(f.is_zero(z), x, f.constant(0)))
        bottoms.append(f.select(f.is_zero(z), z, f.constant(1)))
    return tops, bottoms


def parts(manifest: Manifest, backend: BackendClaims) -> Iterator[Statement | Batch]:
    if manifest.target.ladder_curve is None:
        return
    stem, row = duties.stem(manifest, backend), row_of(backend)
    size = manifest.target.prime.byte_length
    strings = String("out", "out", size), String("u", "in", size)
    yield Statement(f"{stem}_finish", strings, ladder.finish, STATUS, features=row.features)
    if not row.batch:
        return
    x, z = (elements(backend, name, "out", 1) for name in "xz")
    for start, function in (("", ladder.SCALARMULT), ("base_", ladder.SCALARMULT_BASE)):
        operands = (String(param.name, "in", row.lanes * size) for param in function.inputs)
        meaning = partial(_fractions, rows.route_of(manifest, backend))
        symbol = f"{stem}_{start}fractions"
        yield Statement(symbol, (x, z, *operands), meaning, features=row.features)
        yield from rows.blocks(manifest, backend, function, f"{start}block")
