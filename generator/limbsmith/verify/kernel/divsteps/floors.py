"""Signed integers as linear forms in which every floor has one normal form.

Signed code keeps a number in several wrapped words, and carries between them. Written with
floor(x / 2^k), all of that cancels, chiefly by two identities, for integers a, x and y:

    floor((2^k*a + x) / 2^k) = a + floor(x / 2^k)
    floor((floor(x / 2^j) + y) / 2^k) = floor((x + 2^j*y) / 2^(j+k))

So the code and its specification come out as the same form, and no solver is needed.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from limbsmith.verify.kernel.algebra.values import product_range
from limbsmith.verify.kernel.verdict import NotProvedError

Form = dict[int, int]  # the coefficient of each atom; atom 0 is the number 1
PRODUCT_LIMIT = 10_000  # terms in the expansion of one product


@dataclass(frozen=True, eq=False)
class Signed:
    """An integer that equals `form` and lies in [low, high]."""

    form: Form
    low: int
    high: int

    @staticmethod
    def of(number: "Signed | int") -> "Signed":
        if isinstance(number, Signed):
            return number
        return Signed({0: number} if number else {}, number, number)

    @staticmethod
    def sum(terms: Iterable[tuple[int, "Signed | int"]]) -> "Signed":
        scaled = [(factor, Signed.of(term)) for factor, term in terms]
        form = _combine((factor, x.form) for factor, x in scaled)
        low = sum(factor * (x.low if factor > 0 else x.high) for factor, x in scaled)
        high = sum(factor * (x.high if factor > 0 else x.low) for factor, x in scaled)
        return Signed(form, low, high) if any(form) else Signed.of(form.get(0, 0))

    def __add__(self, other: "Signed | int") -> "Signed":
        return Signed.sum([(1, self), (1, other)])

    def __sub__(self, other: "Signed | int") -> "Signed":
        return Signed.sum([(1, self), (-1, other)])

    def __rmul__(self, factor: int) -> "Signed":
        return Signed.sum([(factor, self)])

    @property
    def key(self) -> Hashable:
        return frozenset(self.form.items())

    @property
    def constant(self) -> int | None:
        return self.low if self.low == self.high else None

    def equals(self, other: "Signed | int") -> bool:
        """True only if they are equal for all values of the unknowns."""
        return self.form == Signed.of(other).form

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


class Floors:
    """Makes the atoms: unknowns, products of atoms, and floors."""

    def __init__(self) -> None:
        self._ranges = [(1, 1)]
        self._atoms: dict[Hashable, int] = {}
        self._floors: dict[int, tuple[Form, int]] = {}
        self._factors: dict[int, tuple[int, ...]] = {0: ()}

    def unknown(self, low: int, high: int) -> Signed:
        return self._value({self._atom(len(self._ranges), low, high): 1})

    def product(self, a: Signed, b: Signed) -> Signed:
        if len(a.form) * len(b.form) > PRODUCT_LIMIT:
            raise NotProvedError("a product has too many terms")
        form = _combine(
            (c, {self._monomial(x, y): d}) for x, c in a.form.items() for y, d in b.form.items()
        )
        return self._value(form, product_range((a.low, a.high), (b.low, b.high)))

    def high(self, x: Signed, bits: int) -> Signed:
        """floor(x / 2^bits)."""
        low, high = x.low >> bits, x.high >> bits
        return (
            Signed.of(low) if low == high else self._value(self._floor(x.form, bits), (low, high))
        )

    def low(self, x: Signed, bits: int) -> Signed:
        """x mod 2^bits."""
        rest = x - (1 << bits) * self.high(x, bits)
        return self._value(rest.form, (max(rest.low, 0), min(rest.high, (1 << bits) - 1)))

    def signed(self, x: Signed, bits: int) -> Signed:
        """x mod 2^bits, within [-2^(bits-1), 2^(bits-1))."""
        return self.low(x + (1 << bits - 1), bits) - (1 << bits - 1)

    def cases(self, x: Signed) -> tuple[Signed, int, int] | None:
        """A bit, and x where it is 0 and where it is 1, if x depends on nothing else."""
        atoms = [atom for atom in x.form if atom]
        least, most = self._ranges[atoms[0]] if len(atoms) == 1 else (0, 0)
        if most != least + 1:
            return None
        factor, start = x.form[atoms[0]], x.form.get(0, 0)
        return self._value({atoms[0]: 1}) - least, start + factor * least, start + factor * most

    def _floor(self, form: Form, bits: int) -> Form:
        size, whole, rest = 1 << bits, Form(), Form()
        for atom, c in form.items():
            quotient = -((size // 2 - c) // size)  # leaves -size/2 < c <= size/2
            whole[atom] = quotient
            if c != quotient * size:
                rest[atom] = c - quotient * size
        return _combine([(1, whole), (1, self._small_floor(rest, bits))])

    def _small_floor(self, form: Form, bits: int) -> Form:
        x = self._value(form)
        low, high = x.low >> bits, x.high >> bits
        if low == high:
            return {0: low}
        if cases := self.cases(x):
            bit, if_zero, if_one = cases
            return (((if_one >> bits) - (if_zero >> bits)) * bit + (if_zero >> bits)).form
        zeros = {atom: trailing_zeros(c) for atom, c in form.items() if atom}
        for shift in sorted(set(zeros.values()) - {0}, reverse=True):
            # Terms that cannot carry into bit `shift` do not matter.
            upper = {atom: form[atom] >> shift for atom in zeros if zeros[atom] >= shift}
            lower = self._value({atom: c for atom, c in form.items() if atom not in upper})
            if lower.low >> shift == lower.high >> shift:
                return self._floor(upper | {0: lower.low >> shift}, bits - shift)
        if nested := [atom for atom, c in form.items() if c == 1 and atom in self._floors]:
            inner, more = self._floors[max(nested)]
            outer = {atom: c for atom, c in form.items() if atom != max(nested)}
            return self._floor(_combine([(1, inner), (1 << more, outer)]), bits + more)
        if (low, high) == (-1, 0):  # the sign of x, whatever `bits` is
            return {self._atom(("sign", x.key), low, high): 1}
        atom = self._atom(("floor", x.key, bits), low, high)
        self._floors[atom] = form, bits
        return {atom: 1}

    def _monomial(self, a: int, b: int) -> int:
        if not a or not b:
            return a or b
        factors = tuple(sorted(self._factors.get(a, (a,)) + self._factors.get(b, (b,))))
        atom = self._atom(("product", factors), *product_range(self._ranges[a], self._ranges[b]))
        self._factors[atom] = factors
        return atom

    def _atom(self, key: Hashable, low: int, high: int) -> int:
        if key not in self._atoms:
            self._atoms[key] = len(self._ranges)
            self._ranges.append((low, high))
        return self._atoms[key]

    def _value(self, form: Form, known: tuple[int, int] | None = None) -> Signed:
        """`form`, within the range that its atoms allow and within `known`."""
        low = sum(c * self._ranges[atom][c < 0] for atom, c in form.items())
        high = sum(c * self._ranges[atom][c > 0] for atom, c in form.items())
        if known:
            low, high = max(low, known[0]), min(high, known[1])
        return Signed.of(low) if low == high else Signed(form, low, high)


def trailing_zeros(number: int) -> int:
    return (number & -number).bit_length() - 1


def _combine(terms: Iterable[tuple[int, Form]]) -> Form:
    total: Form = {}
    for factor, form in terms:
        for atom, c in form.items():
            total[atom] = total.get(atom, 0) + factor * c
    return {atom: c for atom, c in total.items() if c}
