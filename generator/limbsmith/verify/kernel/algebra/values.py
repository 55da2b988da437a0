"""Integers held as two linear forms and an interval.

Splitting x into r + 2^k*q makes one new atom. In a value's `exact` form, whose coefficients are
integers, that atom stands for q: a carry that is added in the right place cancels there, which
proves congruences. In its `real` form, whose coefficients are rational, the atom stands for r: a
carry chain telescopes there, which proves bounds. An atom may also be an unknown, or a product of
atoms. Atom 0 is the number 1.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gmpy2 import mpq

from limbsmith.verify.kernel.verdict import NotProvedError

Rational = Any
Form = dict[int, Rational]

PRODUCT_LIMIT = 40_000  # terms in the expansion of one product
SHORT_FORM = 32  # terms; the optional rules pass over longer forms, which cost too much


class Value:
    """An integer in [low, high], congruent to `low` modulo `step`.

    `parts` is (r, k, q) if the value is known to be r + 2^k*q with 0 <= r < 2^k. `unwrapped` is
    (u, k) if it is congruent modulo 2^k to u, which is what it would be had no sum wrapped.
    """

    __slots__ = ("exact", "high", "low", "parts", "real", "step", "tight", "unwrapped")

    def __init__(self, exact: dict[int, int], real: Form, low: int, high: int) -> None:
        self.exact, self.real, self.low, self.high = exact, real, low, high
        self.step = math.gcd(*(c for atom, c in exact.items() if atom))
        self.parts: tuple[Value, int, Value] | None = None
        self.unwrapped: tuple[Value, int] | None = None
        self.tight = 0
        self.narrow(low, high)

    def narrow(self, low: int, high: int) -> None:
        low, high, start = max(self.low, low), min(self.high, high), self.exact.get(0, 0)
        if self.step:
            self.low, self.high = low + (start - low) % self.step, high - (high - start) % self.step
        else:
            self.low = self.high = start

    @property
    def constant(self) -> int | None:
        return self.low if self.low == self.high else None

    @property
    def zeros(self) -> int:
        """How many low bits are seen to be zero."""
        divisor = math.gcd(self.step, self.exact.get(0, 0))
        return (divisor & -divisor).bit_length() - 1 if divisor else 0

    @property
    def age(self) -> int:
        """Its newest atom. Values of a similar age come from nearby instructions."""
        return max(self.exact, default=0)


@dataclass(frozen=True)
class Inequality:
    """value <= most, which the limbs' own bounds do not imply. `pivot` is its heaviest atom."""

    value: Value
    most: int
    pivot: int
    partial: bool


def _accumulate(total: Form, factor: Rational, form: Mapping[int, Rational]) -> None:
    if not total and factor == 1:
        total.update(form)
        return
    for atom, coefficient in form.items():
        if updated := total.get(atom, 0) + factor * coefficient:
            total[atom] = updated
        else:
            del total[atom]


def frozen(form: Mapping[int, int]) -> tuple[int, ...]:
    """A form as a key: its atoms, then their coefficients. A set of pairs is six times the size."""
    atoms = sorted(form)
    return (*atoms, *map(form.__getitem__, atoms))


def product_range(a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    products = [x * y for x in a for y in b]
    return min(products), max(products)


class IntegerAlgebra:
    """Makes values; those with the same exact form are one object.

    `ranges` has each atom's range as the real forms read it.
    """

    def __init__(self) -> None:
        self.ranges: list[tuple[int, int]] = [(1, 1)]
        self.facts: list[Inequality] = []
        self.quotients: dict[int, Value] = {}  # by their atoms
        self._values: dict[tuple[int, ...], Value] = {}
        self._meanings: dict[int, Value] = {}
        self._factors: dict[int, tuple[int, ...]] = {}
        self._monomials: dict[tuple[int, ...], int] = {}
        self._unknowns: set[int] = set()
        self._wholes: dict[Value, Sequence[Value]] = {}
        self.zero, self.one = self.constant(0), self.constant(1)
        self._meanings[0] = self.one

    def _value(self, exact: dict[int, int], real: Form, low: int, high: int) -> Value:
        key = frozen(exact)
        value = self._values.get(key)
        if value is None:
            value = self._values[key] = Value(exact, real, low, high)
        else:
            value.narrow(low, high)
        return value

    def constant(self, number: int) -> Value:
        form = {0: number} if number else {}
        return self._value(form, dict(form), number, number)

    def unknown(self, low: int, high: int) -> Value:
        if low == high:
            return self.constant(low)
        atom = len(self.ranges)
        self.ranges.append((low, high))
        self._unknowns.add(atom)
        self._meanings[atom] = self._value({atom: 1}, {atom: 1}, low, high)
        return self._meanings[atom]

    def is_plain(self, x: Value) -> bool:
        """Whether x is linear in the unknowns."""
        return all(atom in self._unknowns for atom in x.exact if atom)

    def is_square_modulo(self, x: Value, modulus: int, factor: int) -> bool:
        """Whether x is seen to be congruent to `factor` times a square."""
        terms = [(atom, c % modulus) for atom, c in x.exact.items() if c % modulus]
        if len(terms) != 1 or terms[0][1] != factor:
            return False
        factors = self._factors.get(terms[0][0], ())
        return len(factors) == 2 and factors[0] == factors[1]

    def factors(self, atom: int) -> tuple[int, ...]:
        return self._factors.get(atom, (atom,))

    def meaning(self, atom: int) -> Value:
        """The value of an atom of an exact form."""
        if atom not in self._meanings:
            value = self.one
            for factor in self._factors[atom]:
                value = self.product(value, self._meanings[factor])
            self._meanings[atom] = value
        return self._meanings[atom]

    def combine(self, terms: Iterable[tuple[int, Value]], constant: int = 0) -> Value:
        """The sum of factor*value over the terms, plus the constant."""
        exact: dict[int, int] = {}
        real: Form = {}
        low = high = 0
        for factor, x in (*terms, (constant, self.one)):
            if factor:
                _accumulate(exact, factor, x.exact)
                _accumulate(real, factor, x.real)
                low += factor * (x.low if factor > 0 else x.high)
                high += factor * (x.high if factor > 0 else x.low)
        return self._value(exact, real, low, high)

    def divide(self, x: Value, divisor: int) -> Value:
        """`divisor` is positive and divides every coefficient of x's exact form."""
        assert all(c % divisor == 0 for c in x.exact.values())
        scale = mpq(1, divisor)
        exact = {atom: c // divisor for atom, c in x.exact.items()}
        real = {atom: c * scale for atom, c in x.real.items()}
        return self._value(exact, real, -(-x.low // divisor), x.high // divisor)

    def cut(self, x: Value, bits: int) -> tuple[Value, Value]:
        """(x mod 2^bits, floor(x / 2^bits)), from a new atom."""
        atom, size, scale = len(self.ranges), 1 << bits, mpq(1, 1 << bits)
        self.ranges.append((0, size - 1))
        real = {a: c * scale for a, c in x.real.items()} | {atom: -scale}
        quotient = self._meanings[atom] = self._value(
            {atom: 1}, real, x.low >> bits, x.high >> bits
        )
        self.quotients[atom] = quotient
        remainder = self._value(x.exact | {atom: -size}, {atom: 1}, 0, size - 1)
        self.ranges[atom] = remainder.low, remainder.high
        return remainder, quotient

    def _monomial(self, a: int, b: int) -> int:
        if not a or not b or (a == b and a in self._unknowns and self.ranges[a] == (0, 1)):
            return a or b
        factors = tuple(sorted(self.factors(a) + self.factors(b)))
        atom = self._monomials.get(factors)
        if atom is None:
            atom = self._monomials[factors] = len(self.ranges)
            self._factors[atom] = factors
            self.ranges.append(product_range(self.ranges[a], self.ranges[b]))
        return atom

    def _expand(self, a: Form, b: Form) -> Form:
        if len(a) * len(b) > PRODUCT_LIMIT:
            raise NotProvedError("a product has too many terms")
        total: Form = {}
        for x, c in a.items():
            for y, d in b.items():
                atom = self._monomial(x, y)
                total[atom] = total.get(atom, 0) + c * d
        return {atom: c for atom, c in total.items() if c}

    def product(self, a: Value, b: Value) -> Value:
        if a.constant is not None:
            return self.combine([(a.constant, b)])
        if b.constant is not None:
            return self.combine([(b.constant, a)])
        self.tighten(a)
        self.tighten(b)
        low, high = product_range((a.low, a.high), (b.low, b.high))
        exact, real = self._expand(a.exact, b.exact), self._expand(a.real, b.real)
        result = self._value(exact, real, low, high)
        if a in self._wholes and b in self._wholes:
            self._note(result, partial=False)
            for whole, other in [(a, b)] if a is b else [(a, b), (b, a)]:
                # A number may be its own only limb, or the only one that is not zero.
                for limb in reversed([x for x in self._wholes[other] if x is not other]):
                    self._note(self.product(whole, limb), partial=True)
        return result

    def assume(self, whole: Value, most: int, limbs: Sequence[Value]) -> None:
        """Take it as given that `whole`, a weighted sum of these limbs, is at most `most`."""
        whole.narrow(whole.low, most)
        self._wholes[whole] = limbs
        self._note(whole, partial=False)

    def _note(self, x: Value, partial: bool) -> None:
        """Keeps x's upper bound as a fact, if the ranges of its atoms do not imply it."""
        if x.step and x.high < self._box(x.real)[1]:
            pivot = max((atom for atom in x.real if atom), key=x.real.__getitem__)
            self.facts.append(Inequality(x, x.high, pivot, partial))

    def _box(self, form: Form) -> tuple[Rational, Rational]:
        """The least and the greatest value of a real form, if its atoms are independent."""
        low = high = 0
        ranges = self.ranges
        for atom, c in form.items():
            least, most = ranges[atom]
            if c < 0:
                least, most = most, least
            if least:
                low += c * least
            if most:
                high += c * most
        return low, high

    def _gain(self, form: Form, sign: int, facts: Sequence[Inequality]) -> Rational:
        """How far the facts bring the greatest value of sign*form below that of its box."""
        if not any(sign * form.get(fact.pivot, 0) > 0 for fact in facts):
            return 0
        form, gain = {atom: sign * c for atom, c in form.items()}, 0
        for fact in facts:
            factor = mpq(form.get(fact.pivot, 0)) / fact.value.real[fact.pivot]
            if factor > 0:
                old = {atom: form.get(atom, 0) for atom in fact.value.real}
                new = {atom: old[atom] - factor * c for atom, c in fact.value.real.items()}
                change = self._box(old)[1] - self._box(new)[1] - factor * fact.most
                if change > 0:
                    form.update(new)
                    gain += change
        return gain

    def tighten(self, x: Value, with_facts: bool = False) -> None:
        """Narrow x's interval to the range of its real form."""
        if x.tight > with_facts or x.low == x.high:
            return
        x.tight = 1 + with_facts
        low, high = self._box(x.real)
        if with_facts:
            low += self._gain(x.real, -1, self.facts)
            high -= self._gain(x.real, 1, self.facts)
        x.narrow(-int(-low // 1), int(high // 1))

    def raise_floor(self, x: Value, words: Mapping[int, Value]) -> None:
        """Narrow x from below, by the least values of the short quotients that it has.

        The real form of a product's high word is the product less its low word, and the box of
        that reaches below zero. `words` has, by atom, a value to try before its quotient.
        """
        facts = [
            Inequality(self.combine([(-1, q)]), -q.low, atom, partial=False)
            for atom in sorted(x.real, reverse=True)
            if x.real[atom] < 0
            for q in (words.get(atom), self.quotients.get(atom))
            if q and len(q.real) <= SHORT_FORM
        ]
        facts = [fact for fact in facts if fact.value.real.get(fact.pivot, 0) > 0]
        low = self._box(x.real)[0] + self._gain(x.real, -1, facts)
        x.narrow(-int(-low // 1), x.high)
