"""Proves a field's API: the choice of a host, what runs on each host, and then all the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from limbsmith.api.field_parts import blocks
from limbsmith.contract import BackendClaims, Manifest
from limbsmith.verify.claims.elements import hosts as candidates
from limbsmith.verify.functions import field_api, hosts
from limbsmith.verify.functions.elements import Elements
from limbsmith.verify.functions.folds import field_folds, invert_block
from limbsmith.verify.kernel.facts import Fact
from limbsmith.verify.kernel.functions import Fold, FunctionProver, Statement
from limbsmith.verify.kernel.verdict import Verdict


def prove_field_api(
    field: Manifest, prover: FunctionProver, built: Sequence[BackendClaims]
) -> Iterator[Verdict]:
    """A symbol may have several verdicts, and needs them all.

    `prover` must know the routines of the back ends that are `built`, and the shared helpers.
    """
    opaque, known = Elements.on(field, None), dict(prover.summaries)
    order = _order(prover, opaque, [host for host in candidates(field) if host in built])
    on_hosts: dict[str, list[Fact]] = defaultdict(list)
    for host in (*order, None):
        f = prover.algebra(exact=False)
        if not any((hosts.picks(f, host, order) & f.cpu_has(*prover.baseline)).row):
            continue
        prover.summaries, own = dict(known), Elements.on(field, host)
        yield from _in_turn(prover, hosts.choice(own, host, order))
        if host:
            yield from _of_one_length(prover, opaque, field_api.outlined(own))
            statements = list(hosts.on_host(own, host, order))
            yield from _in_turn(prover, statements)
            for statement in statements:
                on_hosts[statement.symbol].append(prover.fact(statement))
    # An opaque element may have the shape of some back end's, and yet be another host's.
    routines = {routine.symbol for backend in built for routine in backend.routines}
    prover.summaries = {symbol: known[symbol] for symbol in known.keys() - routines}
    for statement in hosts.arithmetic(opaque):  # by cases, as every CPU picks one of those hosts
        yield prover.deduce(statement, on_hosts[statement.symbol])
        prover.trust([statement])
    yield from _of_one_length(prover, opaque, field_api.outlined(opaque))
    statements = list(field_api.statements(opaque))
    prover.trust(statements)  # in any order: proofs that rest on one another in a circle are void
    yield from _in_turn(prover, statements)
    yield from _in_turn(prover, field_folds(opaque, _block(prover, opaque)))


def _block(prover: FunctionProver, e: Elements) -> int:
    """How many elements this build inverts at a time. That is a guess, on which nothing rests."""
    usual, small = blocks(e.size)
    if prover.prove([invert_block(e, usual)]).proved:
        return usual
    return small if prover.prove([invert_block(e, small)]).proved else usual


def _of_one_length(
    prover: FunctionProver, opaque: Elements, statements: Iterable[Statement]
) -> Iterator[Verdict]:
    """Each is what its fold, which holds for every length, comes to for one of them."""
    folds = {fold.symbol: fold for fold in field_folds(opaque)}
    for statement in statements:
        yield prover.deduce(statement, [prover.fact(folds[statement.symbol])])
        prover.trust([statement])


def _in_turn(prover: FunctionProver, statements: Iterable[Statement | Fold]) -> Iterator[Verdict]:
    for _, group in groupby(statements, key=lambda statement: statement.symbol):
        yield prover.prove(claims := list(group))
        prover.trust(claims)


def _order(
    prover: FunctionProver, e: Elements, usual: Sequence[BackendClaims]
) -> Sequence[BackendClaims]:
    """A build may put any host first. Which one is only a guess, on which nothing rests."""
    for first in usual:
        order = [first, *(host for host in usual if host is not first)]
        if prover.prove([next(hosts.choice(e, first, order))]).proved:
            return order
    return usual
