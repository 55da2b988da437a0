"""Integers that depend on unknown bits, as polynomials in which no bit is squared.

Two such polynomials are equal for all values of the bits only if they are the same polynomial.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith.errors import CheckError
from limbsmith.spec import Target
from limbsmith.verify.kernel.algebra.logic import FALSE, TRUE
from limbsmith.verify.kernel.functions.algebra import Algebra
from limbsmith.verify.kernel.functions.bits import Bits


@dataclass(frozen=True)
class Count:
    """`parts` has the coefficient of each product of bits. A product is a mask of their numbers."""

    parts: dict[int, int]

    @staticmethod
    def of(value: "Count | int") -> "Count":
        return value if isinstance(value, Count) else Count({0: value} if value else {})

    def __add__(self, other: "Count | int") -> "Count":
        parts = dict(self.parts)
        for product, factor in Count.of(other).parts.items():
            if total := parts.pop(product, 0) + factor:
                parts[product] = total
        return Count(parts)

    def __mul__(self, other: "Count | int") -> "Count":
        parts: dict[int, int] = {}
        for theirs, c in Count.of(other).parts.items():
            for ours, d in self.parts.items():
                parts[ours | theirs] = parts.get(ours | theirs, 0) + c * d
        return Count({product: c for product, c in parts.items() if c})

    def __sub__(self, other: "Count | int") -> "Count":
        return self + other * -1

    def __mod__(self, modulus: int) -> "Count":
        return Count({product: c % modulus for product, c in self.parts.items() if c % modulus})


def require(holds: object, what: str) -> None:
    if not holds:
        raise CheckError(f"the model's statement is not shown to be right: {what}")


class Counting(Algebra):
    """An algebra that can also say what number its bits are."""

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._counts = {FALSE: Count.of(0), TRUE: Count.of(1)}
        self._variables: list[int] = []

    def count(self, bits: Bits) -> Count:
        return sum((self._bit(bit) * (1 << i) for i, bit in enumerate(bits.row)), Count.of(0))

    def _bit(self, bit: int) -> Count:
        if bit not in self._counts:
            variable, if_clear, if_set = self.logic.branches(bit)
            if variable not in self._counts:
                self._counts[variable] = Count({1 << len(self._variables): 1})
                self._variables.append(variable)
            low, high = self._bit(if_clear), self._bit(if_set)
            self._counts[bit] = low + (high - low) * self._counts[variable]
        return self._counts[bit]

    def parity(self, count: Count) -> Bits:
        """Its lowest bit."""
        total = self.bits(0, 1)
        for product in (count % 2).parts:
            factors = (x for i, x in enumerate(self._variables) if product >> i & 1)
            total ^= ~Bits(self.logic, [x ^ 1 for x in factors]).any()
        return total

    def chosen(self, index: Bits, options: Sequence[Count]) -> Count:
        """options[index], which must exist."""
        require(index.below(len(options)).row == (TRUE,), "an index may be too large")
        options = list(options)
        for bit in index[: (len(options) - 1).bit_length()]:
            pairs = zip(options[::2], [*options[1::2], options[-1]], strict=False)
            options = [low + (high - low) * self.count(bit) for low, high in pairs]
        return options[0]
