"""The statements of Diffie-Hellman, and of inversion, on one back end."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from limbsmith.contract import BackendClaims, Manifest, api
from limbsmith.model.statements import ladder
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties
from limbsmith.verify.functions.batches import batches
from limbsmith.verify.functions.shapes import STATUS, reduced, size_of
from limbsmith.verify.kernel.functions import (
    Algebra,
    Batch,
    Bits,
    Numbers,
    Statement,
    String,
    Term,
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


def route_of(manifest: Manifest, backend: BackendClaims) -> ladder.Route:
    row, steps = row_of(backend), (api.LADDER_STEP_BASE, api.LADDER_ONCE_BASE)
    symbols = {f"{duties.stem(manifest, backend)}_{step.name}" for step in steps}
    base_step = any(routine.symbol in symbols for routine in backend.routines)
    return ladder.Route(row.across, row.sums, base_step, manifest.table)


def _scalarmult(route: ladder.Route, f: Algebra, *strings: Bits) -> tuple[Bits, Bits]:
    return ladder.scalarmult(f, route, *strings)


def _fractions(route: ladder.Route, f: Algebra, *strings: Bits) -> tuple[list[Term], list[Term]]:
    tops, bottoms = [], []
    for operands in zip(*(x.split(8 * f.target.prime.byte_length) for x in strings), strict=True):
        x, z = f.once(ladder.fraction, route, *(*operands, None)[:2])
        tops.append(f.select(f.is_zero(z), x, 0))
        bottoms.append(f.select(f.is_zero(z), z, 1))
    return tops, bottoms


def statements(manifest: Manifest, backend: BackendClaims) -> Iterator[Statement | Batch]:
    if manifest.target.ladder_curve is None:
        return
    stem, row, route = duties.stem(manifest, backend), row_of(backend), route_of(manifest, backend)
    size = manifest.target.prime.byte_length
    strings = String("out", "out", size), String("u", "in", size)
    yield Statement(f"{stem}_finish", strings, ladder.finish, STATUS, features=row.features)
    for base, inputs in (("", ("scalar", "u")), ("_base", ("scalar",))):
        operands = [String(name, "in", size) for name in inputs]
        single = Statement(
            f"{stem}_scalarmult{base}",
            (String("out", "out", size), *operands),
            partial(_scalarmult, route),
            STATUS,
            ("out", *inputs),
            row.features,
        )
        if not row.batch:
            yield single
            continue
        x, z = (Numbers(n, size_of(e := reduced(backend, n)), writes=e) for n in "xz")
        yield Statement(
            f"{stem}{base}_fractions",
            (x, z, *(replace(operand, size=row.lanes * size) for operand in operands)),
            partial(_fractions, route),
            features=row.features,
        )
        yield from batches(single, f"{stem}{base}_block", row.lanes)
