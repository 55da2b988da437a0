"""The Diffie-Hellman function of a Montgomery curve or a Kummer line, as in RFC 7748.

The steps use only +, - and *, so they also run on polynomials and on SymPy symbols.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from limbsmith.spec import Kummer, Montgomery, Prime
from limbsmith.spec.target import LadderCurve

Ring = Any
Scalar = TypeVar("Scalar", bound=Any)  # an integer, or a statement's bits
Pair = tuple[Ring, Ring]
Step = tuple[Ring, Ring, Ring, Ring]


@dataclass(frozen=True)
class Clamp:
    """k = multiplier * (bits `low` to `high` of the scalar, with bit `top` set)."""

    low: int
    high: int
    top: int
    multiplier: int

    @property
    def bits(self) -> int:
        """The length of every k."""
        return (self.multiplier << self.top).bit_length()

    @property
    def zero_bits(self) -> int:
        """How many low bits of every k are zero."""
        return self.low + (self.multiplier & -self.multiplier).bit_length() - 1

    def __call__(self, scalar: Scalar) -> Scalar:
        kept = scalar & ((2 << self.high) - (1 << self.low))
        k: Scalar = (kept | 1 << self.top) * self.multiplier
        return k


def clamp(prime: Prime, cofactor: int) -> Clamp:
    """The rule that makes every scalar a multiple of the cofactor, of one fixed length."""
    if cofactor & (cofactor - 1) == 0:
        return Clamp(cofactor.bit_length() - 1, prime.m - 2, prime.m - 1, 1)
    bits = (prime.m + 1) // 8 * 8
    top = bits - cofactor.bit_length()
    high = top - 1
    while (cofactor * ((1 << top) + (2 << high) - 1)).bit_length() > bits:
        high -= 1
    return Clamp(0, high, top, cofactor)


def _montgomery_double(p: int, curve: Montgomery, a: Ring, b: Ring) -> Pair:
    half = (p + 1) // 2
    a24 = (curve.A - 2) * half * half % p
    aa, bb = a * a, b * b
    e = aa - bb
    return aa * bb, e * (aa + a24 * e)


def _kummer_cross(curve: Kummer, a: Ring, b: Ring, c: Ring, d: Ring) -> Pair:
    return (curve.a2 - curve.b2) * a * c, (curve.a2 + curve.b2) * b * d


def _kummer_double(_: int, curve: Kummer, a: Ring, b: Ring) -> Pair:
    e, f = _kummer_cross(curve, a, b, a, b)
    return curve.b2 * (e + f) * (e + f), curve.a2 * (e - f) * (e - f)


@dataclass(frozen=True)
class _Line:
    """A family's neutral element, its doubling, and the two products of its addition.

    They take the sums and differences of (x : z).
    """

    neutral: Callable[[Any], tuple[int, int]]
    double: Callable[..., Pair]
    cross: Callable[..., Pair]


_LINES: dict[str, _Line] = {
    Montgomery.form: _Line(
        lambda _: (1, 0), _montgomery_double, lambda _, a, b, c, d: (d * a, c * b)
    ),
    Kummer.form: _Line(lambda curve: (curve.a2, curve.b2), _kummer_double, _kummer_cross),
}


def neutral(curve: LadderCurve) -> tuple[int, int]:
    return _LINES[curve.form].neutral(curve)


def step(p: int, curve: LadderCurve, x2: Ring, z2: Ring, x3: Ring, z3: Ring, x1: Ring) -> Step:
    """(P, Q) -> (2P, P + Q), where x1 is the coordinate of P - Q. Nothing is reduced."""
    line, a, b = _LINES[curve.form], x2 + z2, x2 - z2
    g, h = line.cross(curve, a, b, x3 + z3, x3 - z3)
    return *line.double(p, curve, a, b), (g + h) * (g + h), x1 * (g - h) * (g - h)


def sums(x2: Ring, z2: Ring, x3: Ring, z3: Ring, x1: Ring) -> tuple[Ring, ...]:
    """A ladder's state as `sums_step` takes it."""
    return x2 + z2, x2 - z2, x3 + z3, x3 - z3, x1 * (x3 + z3), x1 * (x3 - z3)


def sums_step(p: int, curve: LadderCurve, state: Sequence[Ring], swap: int) -> tuple[Ring, ...]:
    """The `sums` of (2P, P + Q), or of (2Q, P + Q) if `swap`, from those of (P, Q).

    x1 is in the state already, so no product by it has to follow the squares.
    """
    line, (a, b, c, d, cx, dx) = _LINES[curve.form], state
    x4, z4 = line.double(p, curve, *((c, d) if swap else (a, b)))
    (g, h), (gx, hx) = line.cross(curve, a, b, c, d), line.cross(curve, a, b, cx, dx)
    x5, z5 = (g + h) * (g + h), (g - h) * (gx - hx)
    x5x, z5x = (g + h) * (gx + hx), (gx - hx) * (gx - hx)
    return x4 + z4, x4 - z4, x5 + z5, x5 - z5, x5x + z5x, x5x - z5x


def multiply(p: int, curve: LadderCurve, k: int, u: int) -> tuple[int, int]:
    """k times the point with coordinate u, as (x : z)."""
    (x2, z2), (x3, z3) = neutral(curve), (u, 1)
    for position in reversed(range(k.bit_length())):
        if k >> position & 1:
            x3, z3, x2, z2 = (value % p for value in step(p, curve, x3, z3, x2, z2, u))
        else:
            x2, z2, x3, z3 = (value % p for value in step(p, curve, x2, z2, x3, z3, u))
    return x2, z2


def scalarmult(prime: Prime, curve: LadderCurve, scalar: bytes, u: bytes) -> bytes:
    """The bytes that every back end must return; all zero for the neutral element."""
    p = prime.p
    k = clamp(prime, curve.cofactor)(int.from_bytes(scalar, "little"))
    x, z = multiply(p, curve, k, int.from_bytes(u, "little") % (1 << prime.m) % p)
    neutral_x, neutral_z = neutral(curve)
    result = 0 if (x * neutral_z - z * neutral_x) % p == 0 else x * pow(z, p - 2, p) % p
    return result.to_bytes(prime.byte_length, "little")
