"""The curves of a search, numbered from least to greatest, and the test that one must pass."""

from dataclasses import dataclass
from math import gcd, isqrt
from typing import Literal

import gmpy2

from limbsmith.research.pari import Pari
from limbsmith.spec import Curve, Edwards, Kummer, Montgomery, is_prime
from limbsmith.spec.group import group_of, is_square
from limbsmith.spec.soundness import is_complete, is_smooth

Form = Literal["montgomery", "edwards", "kummer"]

MAX_COFACTOR_LIMIT = 128
_LOW_EMBEDDING_DEGREE = 100
_LOW_DISCRIMINANT = 163  # no curve over the rationals has complex multiplication by a larger one


@dataclass(frozen=True)
class Query:
    """What is sought. With a candidate's number, it is all that a worker needs."""

    p: int
    form: Form
    max_cofactor: int
    complete: bool

    @property
    def batch_size(self) -> int:
        """How many candidates make one task of about a second, or a few counts if that is more."""
        return max(8, 4096 // self.p.bit_length())


@dataclass(frozen=True, order=True)
class Hit:
    """The number of a candidate that passed, and its order."""

    index: int
    order: int


def least_cofactor_limit(p: int, form: Form) -> int:
    """The least limit that a curve and its twist can both meet: their orders add up to 2p + 2.

    Both orders are multiples of 4, and of 8 for a Kummer line when p is 3 mod 4.
    """
    unit = 8 if form == "kummer" and p % 4 == 3 else 4
    return unit if (2 * p + 2) % (2 * unit) == 0 else 2 * unit


def candidate(query: Query, index: int) -> Curve:
    """Candidate `index`, counted from 0, with a stand-in for its cofactor and base point."""
    if query.form == "montgomery":
        return Montgomery((4 * (index + 1) - 2) % query.p, 4, 0)
    if query.form == "edwards":
        size, negative = divmod(index, 2)
        return Edwards(1, (-1) ** negative * (size + 1) % query.p, 4, (0, 1))
    row = (isqrt(8 * index + 1) + 1) // 2  # (2, 1), (3, 1), (3, 2), (4, 1), ...
    return Kummer(row + 1, index - row * (row - 1) // 2 + 1, 4, 0)


def describe(query: Query, index: int) -> str:
    curve = candidate(query, index)
    if isinstance(curve, Montgomery):
        return f"A = {curve.A}"
    if isinstance(curve, Edwards):
        return f"|d| = {min(curve.d, query.p - curve.d)}"
    return f"a2 = {curve.a2}"


def passes_filters(query: Query, curve: Curve) -> bool:
    """The tests that cost only a few square roots.

    For cofactors (4, 4), the last one leaves just the A with A - 2 square and A + 2 non-square.
    """
    p = query.p
    if not is_smooth(p, curve):
        return False
    if isinstance(curve, Kummer) and gcd(curve.a2, curve.b2) > 1:
        return False  # the same line as a smaller pair
    if isinstance(curve, Edwards) and not is_complete(p, curve):
        return False
    if isinstance(curve, Montgomery) and query.complete and is_square(curve.A**2 - 4, p):
        return False
    group, limit = group_of(p, curve), query.max_cofactor
    return all(side.two_part(limit) <= limit for side in (group, group.twist()))


def cofactor_within(order: int, limit: int) -> int | None:
    """The h <= limit for which order/h is prime, if there is one."""
    return next(
        (h for h in range(4, limit + 1, 4) if order % h == 0 and is_prime(order // h)), None
    )


def is_acceptable(query: Query, order: int) -> bool:
    """Whether curve and twist have small cofactors, and neither has a special structure."""
    p = query.p
    for points in (order, 2 * p + 2 - order):
        cofactor = cofactor_within(points, query.max_cofactor)
        if cofactor is None:
            return False
        if any(pow(p, k, points // cofactor) == 1 for k in range(1, _LOW_EMBEDDING_DEGREE + 1)):
            return False
    gap = 4 * p - (p + 1 - order) ** 2
    return not any(gmpy2.is_square(gap * low) for low in range(1, _LOW_DISCRIMINANT + 1))


def examine(pari: Pari, query: Query, batch: int) -> Hit | None:
    """The first candidate of a batch that passes."""
    allowed_primes = int(gmpy2.primorial(max(2, query.max_cofactor // 4)))
    for index in range(batch * query.batch_size, (batch + 1) * query.batch_size):
        curve = candidate(query, index)
        if passes_filters(query, curve):
            group = group_of(query.p, curve)
            order = pari.count_points(group, allowed_primes)
            if order and is_acceptable(query, order):
                return Hit(index, order)
    return None
