"""Halves points, and finds the small factors of their orders."""

from collections.abc import Iterable

import gmpy2

from limbsmith.spec.group import Group, sqrt


def halves(group: Group, x: int) -> set[int]:
    """The x of each point of the curve whose double has this x."""
    p = group.p
    root = sqrt(x * x + group.a * x + group.b, p)
    found = set()
    # A half h solves h + b/h = 2w, where w is one of these two.
    for w in () if root is None else (x + root, x - root):
        offset = sqrt(w * w - group.b, p)
        if offset is not None:
            found |= {(w + offset) % p, (w - offset) % p}
    return set(filter(group.on_curve, found))


def is_multiple(group: Group, x: int, twos: int) -> bool:
    """Whether the point is 2^twos times a point of the curve."""
    points = {x}
    for _ in range(twos):
        points = {half for point in points for half in halves(group, point)}
    return bool(points)


def two_part(group: Group, limit: int) -> int:
    """The power of two in the order, or some number past `limit` if it is past it."""
    p, root = group.p, sqrt(group.a**2 - 4 * group.b, group.p)
    signs = () if root is None else (root, -root)
    level = {0, *((sign - group.a) * ((p + 1) // 2) % p for sign in signs)}
    points = 1 + len(level)
    while level and points <= limit:
        level = {half for x in level for half in halves(group, x)}
        points += 2 * len(level)
    return points


def known_order(group: Group, x: int | None, multiple: int, primes: Iterable[int]) -> int:
    """The part of the point's order that is made of `primes`; `multiple` kills the point."""
    part = 1
    for prime in primes:
        k = int(gmpy2.remove(multiple, prime)[0])
        while k < multiple and not group.kills(k, x):
            k, part = k * prime, part * prime
    return part
