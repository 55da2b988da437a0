"""A normal form for formulas whose polynomials are far too large to expand.

A value is a sum of products of factors. A factor is a variable, or a whole sum that was multiplied
by something other than a constant; it is scaled so that its first coefficient is 1, and numbered.
So equal forms are equal polynomials, and the form does not change with the order or grouping of
sums and products, with where a constant factor or a sign is applied, or with sharing. Products of
sums are not multiplied out, so unequal forms show nothing.
"""

from collections import Counter
from collections.abc import Hashable

Product = tuple[tuple[int, int], ...]  # the number and exponent of each factor, in order


class Circuits:
    """The factors that have been met, modulo the prime p."""

    def __init__(self, p: int) -> None:
        self.p = p
        self._numbers: dict[Hashable, int] = {}
        self.zero = Circuit(self, {})

    def factor(self, key: Hashable) -> Product:
        return ((self._numbers.setdefault(key, len(self._numbers)), 1),)

    def variable(self, name: Hashable) -> "Circuit":
        return Circuit(self, {self.factor(("variable", name)): 1})


class Circuit:
    def __init__(self, ring: Circuits, terms: dict[Product, int]) -> None:
        self.ring = ring
        self.terms = {product: rest for product, c in terms.items() if (rest := c % ring.p)}

    def _terms_of(self, other: "Circuit | int") -> dict[Product, int]:
        return other.terms if isinstance(other, Circuit) else {(): other}

    def __add__(self, other: "Circuit | int") -> "Circuit":
        terms = dict(self.terms)
        for product, c in self._terms_of(other).items():
            terms[product] = terms.get(product, 0) + c
        return Circuit(self.ring, terms)

    def __mul__(self, other: "Circuit | int") -> "Circuit":
        other = self.ring.zero + other
        for a, b in ((self, other), (other, self)):
            if a.terms.keys() <= {()}:
                scale = a.terms.get((), 0)
                return Circuit(self.ring, {product: scale * c for product, c in b.terms.items()})
        (left, c), (right, d) = self._as_product(), other._as_product()
        exponents = Counter(dict(left)) + Counter(dict(right))
        return Circuit(self.ring, {tuple(sorted(exponents.items())): c * d})

    __radd__, __rmul__ = __add__, __mul__

    def _as_product(self) -> tuple[Product, int]:
        first, p = min(self.terms), self.ring.p
        lead = self.terms[first]
        if len(self.terms) == 1:
            return first, lead
        inverse = pow(lead, -1, p)
        scaled = frozenset((product, c * inverse % p) for product, c in self.terms.items())
        return self.ring.factor(scaled), lead

    def __neg__(self) -> "Circuit":
        return self * -1

    def __sub__(self, other: "Circuit | int") -> "Circuit":
        return self + -other

    def __rsub__(self, other: int) -> "Circuit":
        return -self + other

    def __pow__(self, exponent: int, modulus: int | None = None) -> "Circuit":
        if exponent < 0 or modulus not in (None, self.ring.p):
            raise ValueError("this power is no polynomial modulo p")
        result = self.ring.zero + 1
        for digit in f"{exponent:b}":
            result = result * result * self if digit == "1" else result * result
        return result

    def __bool__(self) -> bool:
        raise TypeError("only a selector can be tested")

    def __eq__(self, other: object) -> bool:
        raise TypeError("only a selector can be compared")
