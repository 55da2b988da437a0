"""Little-endian strings of Boolean functions, which are also numbers modulo 2 to their length."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from limbsmith.verify.kernel.algebra.logic import FALSE, TRUE, Logic
from limbsmith.verify.kernel.verdict import NotProvedError

Row = tuple[int, ...]


@lru_cache(maxsize=4096)
def row_of(value: int, length: int) -> Row:
    """The constant bits of an integer modulo 2^length."""
    return tuple(map(int, bin(value % (1 << length) | 1 << length)[:2:-1]))


def value_of(row: Sequence[int]) -> int | None:
    if max(row, default=FALSE) > TRUE:
        return None
    return int("".join(map(str, reversed(row))) or "0", 2)


def fitted(row: Row, length: int) -> Row:
    return row[:length] + (FALSE,) * (length - len(row))


def add(logic: Logic, a: Row, b: Row, carry: int = FALSE) -> Row:
    total, last = list[int](), None
    for column in zip(a, b, strict=True):
        if (column, carry) != last:  # the high bits of a word are often all alike
            last, odd = (column, carry), logic.differ(*column)
            bit, following = logic.differ(odd, carry), logic.select(odd, column[0], carry)
        total.append(bit)
        carry = following
    return tuple(total)


def add_multiple(logic: Logic, total: Row, factor: int, row: Row) -> Row:
    """total + factor*row, by the factor's non-adjacent form."""
    while factor and (shift := (factor & -factor).bit_length() - 1) < len(total):
        minus = factor >> shift & 3 == 3
        shifted = fitted(row, len(total) - shift)
        moved = tuple(bit ^ 1 for bit in shifted) if minus else shifted
        total = total[:shift] + add(logic, total[shift:], moved, int(minus))
        factor += 1 << shift if minus else -1 << shift
    return total


def multiply(logic: Logic, a: Row, b: Row) -> Row:
    total = (FALSE,) * len(a)
    if (factor := value_of(b)) is not None:
        return add_multiple(logic, total, factor, a)
    for shift, bit in enumerate(a):
        if bit != FALSE:
            total = add_multiple(logic, total, 1 << shift, tuple(logic.both(bit, x) for x in b))
    return total


class Bits:
    """A string of bits. Indices count bits.

    An integer operand takes the length of the string, and of two strings the shorter is padded.
    """

    __slots__ = ("logic", "row")

    def __init__(self, logic: Logic, row: Iterable[int]) -> None:
        self.logic, self.row = logic, tuple(row)

    def __len__(self) -> int:
        return len(self.row)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits) and self.row == other.row

    def __hash__(self) -> int:
        return hash(self.row)

    def __int__(self) -> int:
        if (value := value_of(self.row)) is None:
            raise NotProvedError("its statement needs a number where there is an unknown")
        return value

    def __bool__(self) -> bool:
        return bool(int(self))

    def __getitem__(self, at: int | slice) -> "Bits":
        return Bits(self.logic, self.row[at] if isinstance(at, slice) else (self.row[at],))

    def __iter__(self) -> Iterator["Bits"]:
        return iter(self.split(1))

    def split(self, length: int) -> list["Bits"]:
        return [self[start : start + length] for start in range(0, len(self), length)]

    def resized(self, length: int) -> "Bits":
        return Bits(self.logic, fitted(self.row, length))

    def extended(self, length: int) -> "Bits":
        """Sign-extended to that length."""
        return Bits(self.logic, self.row[:length] + self.row[-1:] * (length - len(self)))

    def _rows(self, other: "Bits | int") -> tuple[Row, Row]:
        if isinstance(other, int):
            return self.row, row_of(other, len(self))
        length = max(len(self), len(other))
        return fitted(self.row, length), fitted(other.row, length)

    def _each(self, operation: Callable[[int, int], int], other: "Bits | int") -> "Bits":
        return Bits(self.logic, map(operation, *self._rows(other)))

    def __and__(self, other: "Bits | int") -> "Bits":
        return self._each(self.logic.both, other)

    def __or__(self, other: "Bits | int") -> "Bits":
        return self._each(self.logic.either, other)

    def __xor__(self, other: "Bits | int") -> "Bits":
        return self._each(self.logic.differ, other)

    def __invert__(self) -> "Bits":
        return Bits(self.logic, (bit ^ 1 for bit in self.row))

    def __add__(self, other: "Bits | int") -> "Bits":
        return Bits(self.logic, add(self.logic, *self._rows(other)))

    def __sub__(self, other: "Bits | int") -> "Bits":
        a, b = self._rows(other)
        return Bits(self.logic, add_multiple(self.logic, a, -1, b))

    def __neg__(self) -> "Bits":
        return self * 0 - self

    def __rsub__(self, other: int) -> "Bits":
        return -self + other

    def __mul__(self, other: "Bits | int") -> "Bits":
        return Bits(self.logic, multiply(self.logic, *self._rows(other)))

    __rand__, __ror__, __rxor__, __radd__, __rmul__ = __and__, __or__, __xor__, __add__, __mul__

    def __lshift__(self, count: int) -> "Bits":
        return Bits(self.logic, fitted((FALSE,) * count + self.row, len(self)))

    def __rshift__(self, count: int) -> "Bits":
        return self[count:].resized(len(self))

    def any(self) -> "Bits":
        return Bits(self.logic, (self.logic.any(self.row),))

    def _wide_enough(self, other: "Bits | int") -> "Bits":
        return self.resized(max(len(self), other.bit_length())) if isinstance(other, int) else self

    def equals(self, other: "Bits | int") -> "Bits":
        return ~(self._wide_enough(other) ^ other).any()

    def below(self, other: "Bits | int") -> "Bits":
        """One bit: whether it is less than the other, as unsigned numbers."""
        less = FALSE
        for x, y in zip(*self._wide_enough(other)._rows(other), strict=True):
            less = self.logic.select(self.logic.differ(x, y), less, y)
        return Bits(self.logic, (less,))
