"""Square roots of fractions, modulo any odd prime. p - 1 = 2^s*q, and g has order 2^s.

A candidate is an x with v*x^2 = u if there is any, and is 0 for u = 0.
"""

from collections.abc import Sequence
from functools import lru_cache

from limbsmith.api.algebra import Algebra, Bits, Term, status
from limbsmith.api.function import Family, Function, Kind, Lemma, Param, Returns, out
from limbsmith.model import roots
from limbsmith.spec.group import sqrt

_generator = lru_cache(maxsize=8)(roots.root_of_unity)


def candidate(f: Algebra, u: Term, v: Term, is_square: bool = True) -> Term:
    """Unless it takes for granted that u/v `is_square`, a non-square gives v*x^2 = u*g.

    One power gives an x with v*x^2 = u*h. The logarithm of h is found a half of its bits at a time.
    """
    s, power = roots.twos(f.p), (u * v) ** roots.exponent(f.p)
    x, h = u * power, u * v * power**2

    def divided(a: Term, n: int, bits: Sequence[Bits]) -> Term:
        """By the element of order 2^n, to the power of those bits."""
        power = f.constant(pow(_generator(f.p), -(1 << s - n), f.p))
        for bit in bits:
            a, power = f.select(bit, a, a * power), power**2
        return a

    def logarithm(a: Term, n: int) -> list[Bits]:
        if n == 1:
            return [~f.is_zero(a - f.constant(1))]
        low = logarithm(a ** (1 << n - n // 2), n // 2)
        return low + logarithm(divided(a, n, low), n - n // 2)

    if s == 1:
        return x
    return divided(x, s, logarithm(h, s - 1) if is_square else logarithm(h, s)[1:])


def root(f: Algebra, x: Term, u: Term, v: Term, odd: Bits | int) -> tuple[Term, Bits]:
    """The candidate x or its negative, whichever has the low bit `odd`; and whether it is a root.

    If it is none, the first is 0. As p is odd, the two differ in that bit unless both are 0.
    """
    found = f.is_zero(x**2 * v - u)
    return f.select(found, f.constant(0), f.select(f.to_bytes(x)[0] ^ odd, x, -x)), found


def even_root(f: Algebra, u: Term, v: Term) -> tuple[Term, Bits]:
    """Of u/v, and the status."""
    x, found = root(f, f.once(candidate, u, v), u, v, 0)
    return x, status(found)


FAMILY = Family("roots", "square roots", lambda target: not roots.lacks_sqrt(target.prime.p))
LIMBS = Kind("limbs", "element in limbs")

# A scalar back end's own. The field API has one for every prime.
SQRT = Function(
    "sqrt",
    "r = the square root of a whose least residue is even. Returns 0; or -1, with r = 0, if a is "
    "no square. Its time does not depend on which. Bounds and aliasing are as for invert_fermat.",
    (out(LIMBS, "r"), Param("a", LIMBS)),
    Returns.STATUS,
    family=FAMILY,
    sets=frozenset({"kernels"}),
    statement=lambda f, _, a: even_root(f, a, f.constant(1)),
    reference=lambda target, a: sqrt(a, target.prime.p),
    lemmas=(Lemma.ROOT,),
    on=lambda backend: backend.lanes == 1,
    wipes=False,
)
