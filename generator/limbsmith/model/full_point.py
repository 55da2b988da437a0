"""Both coordinates, on a Montgomery curve or on the Legendre curve of a Kummer line.

This is the chord and tangent rule in affine coordinates, and shares nothing with the ladder.
"""

import gmpy2

from limbsmith.spec import Prime
from limbsmith.spec.group import Group, group_of, sqrt
from limbsmith.spec.target import LadderCurve

Point = tuple[int, int] | None  # None is the neutral element


def lift(group: Group, x: int) -> Point:
    """The point with this x and an even y; None if there is none."""
    y = sqrt(x * (x * x + group.a * x + group.b), group.p)
    return None if y is None else (x, y)


def add(group: Group, first: Point, second: Point) -> Point:
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2), p = first, second, group.p
    if x1 != x2:
        slope = (y2 - y1) * int(gmpy2.invert(x2 - x1, p))
    elif (y1 + y2) % p:
        slope = (3 * x1 * x1 + 2 * group.a * x1 + group.b) * int(gmpy2.invert(2 * y1, p))
    else:
        return None
    x = (slope * slope - group.a - x1 - x2) % p
    return x, (slope * (x1 - x) - y1) % p


def multiply(group: Group, k: int, point: Point) -> Point:
    result = None
    for bit in bin(k)[2:]:
        result = add(group, add(group, result, result), point if bit == "1" else None)
    return result


def encode(prime: Prime, point: tuple[int, int]) -> bytes:
    return b"".join(value.to_bytes(prime.byte_length, "little") for value in point)


def multiply_encoded(prime: Prime, curve: LadderCurve, scalar: bytes, point: bytes) -> bytes | None:
    """None if the string is no point of the curve, or the result is the neutral element."""
    group, size, p = group_of(prime.p, curve), prime.byte_length, prime.p
    x, y = (int.from_bytes(half, "little") for half in (point[:size], point[size:]))
    if max(x, y) >= p or (y * y - x * (x * x + group.a * x + group.b)) % p:
        return None
    result = multiply(group, int.from_bytes(scalar, "little"), (x, y))
    return result and encode(prime, result)
