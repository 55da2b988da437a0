"""Decaf's and Ristretto's encodings and maps: RFC 9496's formulas, for any square a and any p.

Each takes one square root. An element is even if its least residue is.
"""

from limbsmith.compiler.drivers.comparisons import equal, is_odd, is_zero
from limbsmith.compiler.drivers.language import Element, Field, Integer, Point, function
from limbsmith.compiler.drivers.roots import estimate
from limbsmith.compiler.formulas.recovery import scaled
from limbsmith.model.prime_order import Decaf, Ristretto


@function
def make_even(f: Field, a: Element) -> None:
    """a = whichever of a and -a has an even least residue."""
    f.cswap(a, -a, is_odd(f, a))


@function
def some_root(f: Field, r: Element, u: Element, v: Element) -> None:
    """v*r^2 is u, or else u times the fixed non-square. r is 0 if v is."""
    estimate(f, r, u, v, is_square=False)


def _inverse_root(f: Field, square: Element) -> Element:
    root = f.element()
    some_root(f, root, f.lift(1), square)
    return root


def _root(f: Field, u: Element | int, v: Element) -> tuple[Integer, Element]:
    """Whether it is a root of u/v itself, and `some_root`."""
    root = f.element()
    some_root(f, root, f.lift(u), v)
    return equal(f, root**2 * v, f.lift(u)), root


def _even(f: Field, a: Element) -> Element:
    make_even(f, a)
    return a


def _affine(p: Point, x: Element, y: Element) -> None:
    for place, value in zip(p, (x, y, p.tape.lift(1), x * y), strict=True):
        place.set(value)


def _fractions(p: Point, e: Element, g: Element, h: Element, f: Element) -> None:
    """p = (e/g, h/f)."""
    p[0].set(e * f)
    p[1].set(h * g)
    p[2].set(g * f)
    p[3].set(e * h)


def decaf_point(f: Field, group: Decaf, p: Point, s: Element) -> Integer:
    ss = s**2
    u1 = 1 + ss
    u2 = u1**2 + -4 * group.unit_d * ss
    square, inverse_root = _root(f, 1, u2 * u1**2)
    inverse_t = inverse_root * u1
    u3 = _even(f, 2 * group.twist * s * inverse_t)
    x = scaled(group.over(1, group.twist * group.root_a), u3 * inverse_root * u2)
    _affine(p, x, (1 - ss) * inverse_t)
    return square


def decaf_abscissa(f: Field, group: Decaf, p: Point) -> Element:
    x, t = scaled(group.root_a, p[0]), scaled(group.root_a, p[3])
    u1, xd = (x + t) * (x - t), (1 - group.unit_d) * x
    inverse_root = _inverse_root(f, u1 * xd * x)
    ratio = _even(f, scaled(group.twist, inverse_root * u1))
    u2 = scaled(group.over(1, group.twist), ratio * p[2]) - t
    return _even(f, inverse_root * xd * u2)


def decaf_map(f: Field, group: Decaf, p: Point, t: Element) -> None:
    d, r = group.unit_d, group.non_square * t**2
    above, below = r + 1, r - 1
    u0 = d * below
    square, v = _root(f, (1 - 2 * d) % group.p, above * (u0 + 1) * (u0 - r))
    sign = f.copy(-1)
    f.cswap(sign, f.copy(1), square)
    f.cswap(v, t * v, square ^ 1)
    s = v * above
    ss, w3 = s**2, (1 - 2 * d) * (v * s * below) + sign
    _fractions(p, group.over(2, group.root_a) * _even(f, s), ss + 1, ss - 1, w3)


def ristretto_point(f: Field, group: Ristretto, p: Point, s: Element) -> Integer:
    ss = s**2
    u1, u2 = 1 - ss, 1 + ss
    uu = u2**2
    v = scaled(group.curve.a, uu) - group.curve.d * u1**2
    square, inverse_root = _root(f, 1, v * uu)
    inverse_t = inverse_root * u2
    _affine(p, _even(f, (s + s) * inverse_t), u1 * inverse_root * inverse_t * v)
    flat = is_zero(f, p[1])
    return square & ((is_odd(f, p[3]) | flat) ^ 1)


def ristretto_abscissa(f: Field, group: Ristretto, p: Point) -> Element:
    x, y, z = f.copy(p[0]), f.copy(p[1]), p[2]
    u1, u2 = (z + y) * (z - y), x * y
    inverse_root = _inverse_root(f, u1 * u2**2)
    turned, bottom = inverse_root * u1, inverse_root * u2
    inverse_z = turned * bottom * p[3]
    f.note("Adding a point of order 4 negates x*y, which must be even.")
    turn = is_odd(f, p[3] * inverse_z)
    f.cswap(x, scaled(group.over(1, group.root_a), f.copy(p[1])), turn)
    f.cswap(y, -group.root_a * p[0], turn)
    f.cswap(bottom, group.over(1, group.root_gap) * turned, turn)
    f.cswap(y, -y, is_odd(f, x * inverse_z))
    return _even(f, bottom * (z - y))


def ristretto_map(f: Field, group: Ristretto, p: Point, t: Element) -> None:
    d, r = -group.unit_d % group.p, group.non_square * t**2
    v = (-1 - d * r) * (r + d)
    square, s = _root(f, (1 - d * d) * (r + 1), v)
    f.cswap(_even(f, s), -_even(f, s * t), square ^ 1)
    c = f.copy(r)
    f.cswap(c, f.copy(-1), square)
    ss, n = s**2, (d - 1) ** 2 * (c * (r - 1)) - v
    _fractions(p, (s + s) * v, group.root_gap * n, 1 - ss, 1 + ss)
