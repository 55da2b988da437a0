"""Polynomials modulo p, on which the model's formulas and the code's can be compared."""

from collections.abc import Hashable

from limbsmith.verify.kernel.verdict import NotProvedError

Monomial = frozenset[tuple[Hashable, int]]  # (variable, exponent) pairs
TERM_LIMIT = 1_000_000  # pairs of terms in one product


def _times(a: Monomial, b: Monomial) -> Monomial:
    exponents = dict(a)
    for variable, exponent in b:
        exponents[variable] = exponents.get(variable, 0) + exponent
    return frozenset(exponents.items())


class Polynomial:
    def __init__(self, modulus: int, terms: dict[Monomial, int]) -> None:
        self.modulus = modulus
        self.terms = {monomial: c % modulus for monomial, c in terms.items() if c % modulus}

    @classmethod
    def variable(cls, modulus: int, name: Hashable) -> "Polynomial":
        return cls(modulus, {frozenset([(name, 1)]): 1})

    def _terms_of(self, other: "Polynomial | int") -> dict[Monomial, int]:
        return other.terms if isinstance(other, Polynomial) else {frozenset(): other}

    def __add__(self, other: "Polynomial | int") -> "Polynomial":
        terms = dict(self.terms)
        for monomial, c in self._terms_of(other).items():
            terms[monomial] = terms.get(monomial, 0) + c
        return Polynomial(self.modulus, terms)

    def __mul__(self, other: "Polynomial | int") -> "Polynomial":
        theirs = self._terms_of(other)
        if len(self.terms) * len(theirs) > TERM_LIMIT:
            raise NotProvedError("the formula has too many terms")
        terms: dict[Monomial, int] = {}
        for a, c in self.terms.items():
            for b, d in theirs.items():
                monomial = _times(a, b)
                terms[monomial] = terms.get(monomial, 0) + c * d
        return Polynomial(self.modulus, terms)

    __radd__, __rmul__ = __add__, __mul__

    def __bool__(self) -> bool:
        raise TypeError("only a selector can be tested")

    def __eq__(self, other: object) -> bool:
        raise TypeError("only a selector can be compared")

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __sub__(self, other: "Polynomial | int") -> "Polynomial":
        return self + -other

    def __rsub__(self, other: int) -> "Polynomial":
        return -self + other

    def __pow__(self, exponent: int, modulus: int | None = None) -> "Polynomial":
        if exponent < 0 or modulus not in (None, self.modulus):
            raise NotProvedError("the model takes a power that the prover cannot express")
        result = self * 0 + 1
        for digit in bin(exponent)[2:]:
            result = result * result * self if digit == "1" else result * result
        return result


def congruent(a: Polynomial | int, b: Polynomial | int, modulus: int) -> bool:
    return not (Polynomial(modulus, {}) + a - b).terms
