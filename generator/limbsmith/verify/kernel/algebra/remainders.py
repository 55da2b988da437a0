"""Recognises a remainder as an earlier word: congruent numbers in [0, 2^bits) are equal.

Montgomery reduction may drop the low half of a product, because it knows what that is.
"""

from typing import NamedTuple

from limbsmith.verify.kernel.algebra.values import IntegerAlgebra, Value, frozen

Coefficients = dict[int, int]  # a coefficient for each atom


class Residue(NamedTuple):
    """A value is 2^zeros * (terms + start), modulo 2^(zeros + bits)."""

    zeros: int
    bits: int
    terms: Coefficients
    start: int


def residue(x: Value, bits: int) -> Residue:
    zeros, mask = min(x.zeros, bits), (1 << bits) - 1
    terms = {atom: rest >> zeros for atom, c in x.exact.items() if atom and (rest := c & mask)}
    return Residue(zeros, bits - zeros, terms, (x.exact.get(0, 0) & mask) >> zeros)


class Remainders:
    """Words are kept without their low zeros, as a compiler may merge a shift into a product."""

    def __init__(self, algebra: IntegerAlgebra) -> None:
        self.algebra = algebra
        self._words: dict[tuple[int, tuple[int, ...], int], Value] = {}

    def add(self, key: Residue, word: Value) -> None:
        """`word` has this residue, and is the least that has it and is not negative."""
        place = key.bits, frozen(key.terms), key.start
        if place not in self._words:
            self._words[place] = self.algebra.divide(word, 1 << key.zeros) if key.zeros else word

    def find(self, key: Residue) -> Value | None:
        """That least number, if it is a constant, an earlier word, or the complement of one."""
        algebra, (zeros, bits, terms, start) = self.algebra, key
        if not terms:
            return algebra.constant(start << zeros)
        if word := self._word(bits, terms, start):
            return algebra.combine([(1 << zeros, word)])
        size = 1 << bits
        word = self._word(bits, {a: size - c for a, c in terms.items()}, size - 1 - start)
        return word and algebra.combine([(-1 << zeros, word)], size - 1 << zeros)

    def _word(self, bits: int, terms: Coefficients, start: int) -> Value | None:
        if len(terms) == 1 and start == 0:
            ((atom, c),) = terms.items()
            x = self.algebra.meaning(atom)
            if x.exact == {atom: c} and x.low >= 0 and x.high >> bits == 0:
                return x
        return self._words.get((bits, frozen(terms), start))
