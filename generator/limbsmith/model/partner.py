"""The Edwards form of a Montgomery curve."""

from dataclasses import dataclass

from limbsmith.model.edwards import NEUTRAL
from limbsmith.spec import Edwards, Montgomery, Prime
from limbsmith.spec.base_point import base_fault, with_coordinate
from limbsmith.spec.group import is_square, sqrt


@dataclass(frozen=True)
class Partner:
    """A complete Edwards curve with the same group as a Montgomery curve.

    The Montgomery point (u, v) is the Edwards point x = scale*u/v, y = (u - sign)/(u + sign).
    `curve.base` is the image of the Montgomery base point, with even x. Like that point, it may
    have a small factor in its order, so reduce scalars modulo the whole order only.
    """

    p: int
    curve: Edwards
    sign: int  # 1 or -1
    scale: int


def partner(prime: Prime, curve: Montgomery) -> Partner | str:
    """The birationally equivalent complete Edwards curve, or the reason why there is none.

    It has a = -1, whose formulas are the faster, where -1 is a square, and else a = 1.
    """
    p = prime.p
    if is_square(curve.A**2 - 4, p):
        return "A^2 - 4 is a square, so none of the curve's Edwards forms is complete"
    if fault := base_fault(p, curve):
        return f"the base point {fault}"
    sign = 1 if is_square(curve.A + 2, p) else -1
    a = p - 1 if p % 4 == 1 else 1
    d = a * (curve.A - 2 * sign) * pow(curve.A + 2 * sign, -1, p) % p
    scale = sqrt(a * (curve.A + 2 * sign), p)
    assert scale is not None  # both factors are squares
    y = (curve.base - sign) * pow(curve.base + sign, -1, p) % p
    edwards = with_coordinate(p, Edwards(a, d, curve.cofactor, NEUTRAL, curve.order), y)
    return Partner(p, edwards, sign, scale)
