"""The lemmas that a folder's proofs rest on. None depends on its code."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from limbsmith.contract import Manifest
from limbsmith.contract.family import family_of
from limbsmith.contract.protocols import GROUP
from limbsmith.errors import CheckError
from limbsmith.model import extended
from limbsmith.model.protocols import protocols_of
from limbsmith.model.statements.ladder import partner_of
from limbsmith.spec import Montgomery
from limbsmith.verify.backends import row_of
from limbsmith.verify.report import Report

Lemma = Callable[[], None]  # raises CheckError unless it holds


def check_lemmas(manifest: Manifest, statements: bool) -> Report:
    """Those of the formulas, and with `statements` those of the whole functions."""
    try:
        for lemma in (*_of_formulas(manifest), *(_of_statements(manifest) if statements else ())):
            lemma()
    except CheckError as error:
        return Report(failures=[str(error)])
    return Report()


def _of_formulas(manifest: Manifest) -> Iterator[Lemma]:
    target, p = manifest.target, manifest.target.prime.p
    if target.curve is None:
        return
    # SymPy loads slowly.
    from limbsmith.verify.mathematics import exceptions, group_law, point_formulas, protocols

    yield partial(group_law.check_group_law, target)
    yield partial(protocols.check_protocols, target)
    if target.ladder_curve:
        yield partial(exceptions.check_every_u, target.prime, target.ladder_curve)
    if manifest.table and target.ladder_curve:
        curve = cast(Montgomery, target.ladder_curve)
        yield partial(exceptions.check_partner, p, curve, partner_of(target))
    if manifest.table or family_of(target).has_points:
        yield partial(point_formulas.check_point_formulas, p, extended.curve_of(target))


def _of_statements(manifest: Manifest) -> Iterator[Lemma]:
    from limbsmith.verify.functions.exchange import route_of  # not loaded for --no-prove
    from limbsmith.verify.mathematics import exponents, multiples

    target = manifest.target
    for field in manifest.by_field:
        yield partial(exponents.check_root, field.target, is_square=True)
    if GROUP in protocols_of(target):
        yield partial(exponents.check_root, target, is_square=False)
    if target.ladder_curve:
        routes = dict.fromkeys(route_of(manifest, backend) for backend in manifest.backends)
        yield from (partial(multiples.check_ladder, target, route) for route in routes)
    if manifest.table:
        yield partial(multiples.check_comb, target, manifest.table)
    if target.edwards_curve:
        in_lanes = any(row_of(backend).batch for backend in manifest.backends)
        yield partial(multiples.check_edwards, target, in_lanes and not manifest.table)
