"""The entry points that pick a back end: each must call one that the CPU has, or else refuse.

Back ends take different routes, which `verify.mathematics` shows to give the same bytes. Here
those bytes are only a function with a name.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.contract.family import family_of
from limbsmith.contract.protocols import PROTOCOLS, SUMMARIES
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties
from limbsmith.verify.functions.shapes import STATUS
from limbsmith.verify.kernel.functions import Algebra, Batch, Bits, Public, Statement
from limbsmith.verify.sites import Site

Claim = Statement | Batch
Offered = Sequence[tuple[BackendClaims, Sequence[Claim]]]  # each back end with its statements
Features = tuple[str, ...]
_BATCH = "_batch"


def supported(manifest: Manifest, site: Site) -> Iterator[Statement]:
    """Each says 1 exactly if the CPU has all that its back end may use."""
    for backend in site.backends(manifest):
        meaning = partial(_runs_one_of, (row_of(backend).features,))
        yield Statement(f"{duties.stem(manifest, backend)}_supported", (), meaning, STATUS)


def advice(manifest: Manifest) -> Iterator[Statement]:
    """What the batches ask for the sake of speed. It may answer anything that is no secret."""
    if manifest.target.curve and any(row_of(backend).batch for backend in manifest.backends):
        yield Statement(
            f"{manifest.prefix}_preferred",
            (Public("n", None),),
            lambda f, n: [-1],
            STATUS,
            may_decline=lambda f, n: f.bits(-1, STATUS),
        )


def _runs_one_of(backends: Sequence[Features], f: Algebra) -> list[Bits]:
    return [f.join(*(f.cpu_has(*features) for features in backends)).any()]


def _dispatched(manifest: Manifest, offered: Offered) -> Iterator[tuple[str, Claim]]:
    """The back ends' claims that an entry point builds on, each with the name of one operation."""
    names = {*family_of(manifest.target).functions, *SUMMARIES}
    for backend, claims in offered:
        for claim in claims:
            name = claim.symbol.removeprefix(f"{duties.stem(manifest, backend)}_")
            if name in names:
                yield name.removesuffix(_BATCH), claim


def _named(name: str, shape: Statement, f: Algebra, *values: Any) -> list[Bits]:
    lengths = [8 * buffer.size for buffer in shape.written] + [shape.returns] * bool(shape.returns)
    return [f.named(f"{name} {i}", length, *values) for i, length in enumerate(lengths)]


def abstracted(manifest: Manifest, offered: Offered) -> Iterator[tuple[Claim, Claim]]:
    """Each claim of a back end, and the same with a name in place of its meaning."""
    for name, claim in _dispatched(manifest, offered):
        one = claim.each if isinstance(claim, Batch) else claim
        one = replace(one, meaning=partial(_named, name, one))
        yield claim, replace(claim, each=one) if isinstance(claim, Batch) else one


def _or_refused(
    name: str, shape: Statement, backends: Sequence[Features], fill: int, f: Algebra, *values: Any
) -> list[Bits]:
    refusal = [fill] * len(shape.written) + [-1] * bool(shape.returns)
    return list(f.select(_any_runs(backends, f), refusal, _named(name, shape, f, *values)))


def _any_runs(backends: Sequence[Features], f: Algebra) -> Bits:
    return _runs_one_of(backends, f)[0]


def statements(manifest: Manifest, offered: Offered) -> Iterator[Claim]:
    """A refusal is -1 and bytes of zero, or of all ones for an Edwards point.

    A function that returns nothing cannot refuse, so it is proved where some back end runs.
    """
    variants: dict[Hashable, tuple[str, list[Statement]]] = {}
    for name, claim in _dispatched(manifest, offered):
        one = claim.each if isinstance(claim, Batch) else claim
        variants.setdefault((name, one.parameters, one.aliases), (name, []))[1].append(one)
    family = family_of(manifest.target)
    for name, found in variants.values():
        backends, fill = (
            [one.features for one in found],
            -(family.has_points and name not in SUMMARIES),
        )
        single = replace(
            found[0],
            symbol=f"{manifest.prefix}_{name}",
            meaning=partial(_or_refused, name, found[0], backends, fill),
            features=(),
            premise=None if found[0].returns else partial(_any_runs, backends),
        )
        yield single
        if name + _BATCH in family.functions:
            yield Batch(replace(single, symbol=single.symbol + _BATCH))


def sources(manifest: Manifest) -> list[str]:
    return [f"{manifest.prefix}.c", *(f"{manifest.prefix}_{each.name}.c" for each in PROTOCOLS)]
