"""Every curve form as y^2 = x^3 + a*x^2 + b*x, where points and orders are checked on x alone.

This shares no formula with the ladders of the model, so each is a test of the other.
"""

from dataclasses import dataclass
from itertools import count

import gmpy2

from limbsmith.spec.target import Curve, Edwards, Kummer, Montgomery


def is_square(value: int, p: int) -> bool:
    """Whether `value` has a square root modulo the odd prime p; zero has."""
    return bool(gmpy2.jacobi(value % p, p) >= 0)


def sqrt(value: int, p: int) -> int | None:
    """The even square root of `value` modulo the odd prime p, or None if there is none."""
    value %= p
    if value == 0 or not is_square(value, p):
        return None if value else 0
    # Cipolla's root, as a Lucas sequence: its cost does not grow with the 2s in p - 1.
    if p % 4 == 3:
        root = int(gmpy2.powmod(value, (p + 1) // 4, p))
    else:
        trace = next(t for t in range(1, p) if not is_square(t * t - 4 * value, p))
        root = int(gmpy2.lucasv_mod(trace, value, (p + 1) // 2, p)) * ((p + 1) // 2) % p
    return p - root if root & 1 else root


@dataclass(frozen=True)
class Group:
    """y^2 = x^3 + a*x^2 + b*x over F_p, with its twist. The x of the neutral element is None."""

    p: int
    a: int
    b: int

    def on_curve(self, x: int | None) -> bool:
        """False if x belongs only to the twist."""
        return x is None or is_square(x * (x * x + self.a * x + self.b), self.p)

    def kills(self, k: int, x: int | None) -> bool:
        """Whether k times the point is the neutral element."""
        if x is None or x == 0:
            return x is None or k % 2 == 0
        p, a, b = gmpy2.mpz(self.p), self.a, self.b
        x2, z2, x3, z3 = (gmpy2.mpz(value) for value in (1, 0, x, 1))
        for bit in bin(k)[2:]:
            if bit == "1":
                x2, z2, x3, z3 = x3, z3, x2, z2
            x3, z3 = (x2 * x3 - b * z2 * z3) ** 2 % p, x * (x2 * z3 - x3 * z2) ** 2 % p
            xx, xz, bzz = x2 * x2, x2 * z2, b * z2 * z2
            x2, z2 = (xx - bzz) ** 2 % p, 4 * xz * (xx + a * xz + bzz) % p
            if bit == "1":
                x2, z2, x3, z3 = x3, z3, x2, z2
        return bool(z2 == 0)

    def twist(self) -> "Group":
        scale = next(z for z in count(2) if not is_square(z, self.p))
        return Group(self.p, self.a * scale % self.p, self.b * scale * scale % self.p)


def group_of(p: int, curve: Curve) -> Group:
    """The curve itself, the Legendre curve of a Kummer line, or an Edwards curve's equivalent."""
    if isinstance(curve, Montgomery):
        return Group(p, curve.A, 1)
    if isinstance(curve, Kummer):
        mu = curve.a2**2 * pow(curve.a2**2 - curve.b2**2, -1, p) % p
        return Group(p, -(1 + mu) % p, mu)
    return Group(p, 2 * (curve.a + curve.d) % p, (curve.a - curve.d) ** 2 % p)


def abscissa(p: int, curve: Curve, coordinate: int) -> int | None:
    """The x in `group_of` of the point with this u, or with this y on an Edwards curve."""
    if isinstance(curve, Montgomery):
        return coordinate % p
    if isinstance(curve, Kummer):
        top, bottom = curve.a2, curve.a2 - curve.b2 * coordinate
    else:
        top, bottom = (curve.a - curve.d) * (1 + coordinate), 1 - coordinate
    return top * pow(bottom, -1, p) % p if bottom % p else None


def base_coordinate(curve: Curve) -> int:
    """The base point's u, or its y on an Edwards curve."""
    return curve.base[1] if isinstance(curve, Edwards) else curve.base


def edwards_x(p: int, curve: Edwards, y: int) -> int | None:
    """The even x that goes with y, or None if no point has this y."""
    bottom = (curve.a - curve.d * y * y) % p
    return sqrt((1 - y * y) * pow(bottom, -1, p), p) if bottom else None
