"""The group of an Edwards curve, on encoded points and on extended ones."""

from collections.abc import Sequence
from typing import Any

from limbsmith.contract.comb import Comb
from limbsmith.model import edwards, extended
from limbsmith.model.statements import Algebra, Bits, Term, alike, comb, roots, status
from limbsmith.spec import Edwards, Prime

Point = Any  # a sequence of the terms X, Y, Z and T


def neutral(f: Algebra) -> Point:
    return affine(f, edwards.NEUTRAL)


def affine(f: Algebra, point: edwards.Point) -> Point:
    x, y = point
    return [f.constant(value) for value in (x, y, 1, x * y)]


def negate(_: Algebra, p: Point) -> Point:
    x, y, z, t = p
    return -x, y, z, -t


def x_squared(curve: Edwards, y: Term) -> tuple[Term, Term]:
    """As a fraction. Its denominator is never zero, as a/d is no square."""
    return 1 - y**2, curve.a - curve.d * y**2


def join(f: Algebra, x: Bits, y: Bits) -> Bits:
    """The string y, with the low bit of the string x ORed into the very last bit of an encoding."""
    length = 8 * edwards.encoded_length(f.target.prime)
    return y.resized(length) | x[0].resized(length) << length - 1


def encode(f: Algebra, p: Point) -> Bits:
    scale = f.invert(p[2])
    return join(f, f.to_bytes(p[0] * scale), f.to_bytes(p[1] * scale))


def decode(f: Algebra, string: Bits) -> tuple[Point, Bits]:
    """A point, and whether the string is its encoding. If no point's is, it is the neutral one."""
    y = f.from_bytes(string)
    u, v = x_squared(extended.curve_of(f.target), y)
    x, on_curve = roots.root(f, roots.candidate(f, u, v), u, v, string[-1])
    valid = on_curve & alike(f, join(f, f.to_bytes(x), f.to_bytes(y)), string)
    return f.select(valid, neutral(f), [x, y, f.constant(1), x * y]), valid


def window_of(prime: Prime) -> int:
    return 4 if prime.m <= 320 else 5


def signed_multiple(f: Algebra, multiples: Sequence[Point], bits: Bits) -> Point:
    """Of a window and the bit below it. The top bit counts negatively, and the lowest as 1."""
    term = f.choose((bits ^ bits[-1].extended(len(bits))) + 1 >> 1, multiples)
    return f.select(bits[-1], term, negate(f, term))


def multiply(f: Algebra, scalar: Bits, p: Point) -> Point:
    """By signed windows."""
    window, multiples, total = window_of(f.target.prime), [neutral(f), p], neutral(f)
    for i in range(2, (1 << window - 1) + 1):
        if i % 2:
            multiples.append(f.apply("extended_add", *multiples[-1], *p))
        else:
            multiples.append(f.apply("extended_double", *multiples[i // 2][:3]))
    padded = f.join(f.bits(0, 1), scalar, f.bits(0, window))
    for i in reversed(range(len(scalar) // window + 1)):
        term = signed_multiple(f, multiples, padded[i * window : (i + 1) * window + 1])
        total = f.apply("extended_add", *total, *term)
        for _ in range(window if i else 0):
            total = f.apply("extended_double", *total[:3])
    return total


def bit_by_bit(f: Algebra, scalar: Bits) -> Point:
    """Each bit adds the base point or the neutral element."""
    curve, total = extended.curve_of(f.target), neutral(f)
    points = (edwards.NEUTRAL, curve.base)
    entries = [[*map(f.constant, extended.entry(f.p, curve, point))] for point in points]
    for bit in reversed(scalar.split(1)):
        total = f.apply("extended_double", *total[:3])
        total = f.apply("extended_add_mixed", *total, *f.select(bit, *entries), f.bits(0, 1))
    return total


def multiply_base(f: Algebra, table: Comb | None, in_lanes: bool, scalar: Bits) -> Point:
    if table:
        return comb.walk(f, table, scalar)
    if in_lanes:
        return bit_by_bit(f, scalar)
    return multiply(f, scalar, affine(f, extended.curve_of(f.target).base))


def _given(f: Algebra, valid: Bits, *strings: Bits) -> tuple[Bits, ...]:
    """The strings and the status. Unless `valid`, every byte is 0xff."""
    return *(f.select(valid, f.bits(-1, len(s)), s) for s in strings), status(f, valid)


def scalarmult(f: Algebra, scalar: Bits, string: Bits) -> tuple[Bits, ...]:
    p, valid = decode(f, string)
    return _given(f, valid, encode(f, multiply(f, scalar, p)))


def point_add(f: Algebra, first: Bits, second: Bits) -> tuple[Bits, ...]:
    (p, one), (q, other) = decode(f, first), decode(f, second)
    return _given(f, one & other, encode(f, f.apply("extended_add", *p, *q)))


def point_negate(f: Algebra, string: Bits) -> tuple[Bits, ...]:
    p, valid = decode(f, string)
    return _given(f, valid, encode(f, negate(f, p)))


def point_decode(f: Algebra, string: Bits) -> tuple[Bits, ...]:
    """Z is 1 in a decoded point."""
    p, valid = decode(f, string)
    return _given(f, valid, f.to_bytes(p[0]), f.to_bytes(p[1]))


def point_encode(f: Algebra, x: Bits, y: Bits) -> tuple[Bits, ...]:
    """The strings are a point's coordinates if and only if decoding gives them back."""
    string = join(f, x, y)
    x_again, y_again, failed = point_decode(f, string)
    return _given(f, ~failed[0] & alike(f, x_again, x) & alike(f, y_again, y), string)
