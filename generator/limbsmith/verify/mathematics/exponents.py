"""Shows that the statements of square roots are right.

They are run on the exponents of their operands, which depend on unknown bits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from limbsmith.api import roots
from limbsmith.model import roots as numbers
from limbsmith.spec import Target
from limbsmith.verify.kernel.functions.bits import Bits
from limbsmith.verify.mathematics.counts import Count, Counting, require


@dataclass(frozen=True)
class _Power:
    """u^i * v^j * g^k, where g has that order."""

    i: Count
    j: Count
    k: Count
    order: int

    def __mul__(self, other: "_Power") -> "_Power":
        return _Power(
            self.i + other.i, self.j + other.j, (self.k + other.k) % self.order, self.order
        )

    def __pow__(self, exponent: int) -> "_Power":
        return _Power(
            self.i * exponent, self.j * exponent, self.k * exponent % self.order, self.order
        )

    def __sub__(self, other: "_Power") -> "_Power":
        """Only for `is_zero`, which is told the quotient instead."""
        return self * other**-1


class _Powers(Counting):
    """u/v is not zero, so (u*v)^q = g^`logarithm`. That is odd only for a non-square."""

    def __init__(self, target: Target, is_square: bool) -> None:
        super().__init__(target)
        p, twos = self.p, numbers.twos(self.p)
        self.order, self.q, g = 1 << twos, p >> twos, numbers.root_of_unity(p)
        require(pow(g, self.order // 2, p) == p - 1, "g does not have order 2^s")
        self.is_odd = self.bits(0, 1) if is_square else self.unknown("is odd", 1)
        self.logarithm = self.count(self.join(self.is_odd, self.unknown("logarithm", twos - 1)))
        self._logarithms = {1: 0}
        for root, k in ((g, 1), (pow(g, -1, p), -1)):
            for i in range(twos):
                self._logarithms[root], root = k << i, root * root % p
        self.u, self.v = self.power(1, 0, 0), self.power(0, 1, 0)

    def power(self, i: Count | int, j: Count | int, k: Count | int) -> _Power:
        return _Power(Count.of(i), Count.of(j), Count.of(k) % self.order, self.order)

    def constant(self, value: int) -> Any:
        require(value in self._logarithms, "a constant is no known power of g")
        return self.power(0, 0, self._logarithms[value])

    def select(self, bit: Bits, if_clear: _Power, if_set: _Power) -> _Power:
        return self.choose(bit, [if_clear, if_set])

    def choose(self, index: Bits, options: Sequence[_Power]) -> _Power:
        columns = zip(*((x.i, x.j, x.k) for x in options), strict=True)
        return self.power(*(self.chosen(index, column) for column in columns))

    def is_zero(self, value: Any) -> Bits:
        """Whether a quotient is 1. It must be 1 or -1."""
        times, rest = divmod(value.i.parts.get(0, 0), self.q)
        require(value.i == value.j == Count.of(times * self.q) and not rest, "a test is undecided")
        half, k = self.order // 2, value.k + self.logarithm * times
        require(not (k % half).parts, "a test is not of a sign")
        return ~self.parity(Count({bits: c // half for bits, c in k.parts.items()}))


def check_root(target: Target, is_square: bool) -> None:
    """Raises `CheckError` unless a candidate is what `roots` says, and 0 for u = 0."""
    f: Any = _Powers(target, is_square)
    x: Any = roots.candidate(f, f.u, f.v, is_square)
    wanted = f.select(f.is_odd, f.u, f.u * f.power(0, 0, 1))
    require(f.is_zero(x**2 * f.v - wanted) == f.bits(1, 1), "a square root")
    require(x.i.parts.keys() == {0} and x.i.parts[0] > 0, "the root of zero")
