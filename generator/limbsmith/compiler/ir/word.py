"""The word IR: machine-level operations in SSA form. Each word knows its largest value.

load -> x, store x      at `cell`; every load sees memory as it was on entry
argument -> x           the word or selector named by `cell`
add, sub, mul           modulo 2^bits of the result; operands are zero-extended or truncated
and, or, shl, shr       likewise; shifts are by `amount`
funnel lo, hi           the low word of (hi:lo) >> amount
mul_wide a, b -> lo, hi a is the operand that neighbouring products share
mul_low, mul_high       the product modulo 2^amount, and the rest of it
add_carry a, b[, carry] -> sum, carry
sub_borrow a, b[, borrow] -> difference, borrow
clear -> carry, carry   two zero carries, to start two interleaved chains
add_first, add_second   add_carry on one of those chains, leaving the other alone
swap_bytes a            a with its eight bytes in the other order
opaque a                a, of which a C compiler then knows nothing
is_zero bit -> carry
top_bit a -> rest, carry  splits off bit 63
select carry, a, b      b if the carry is set, else a
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

WORD_MAX = (1 << 64) - 1


@dataclass(eq=False, slots=True)
class Word:
    """A carry (1 bit), a word (64) or a double word (128). A constant has no defining op."""

    index: int
    high: int
    bits: int = 64
    constant: int | None = None

    def __str__(self) -> str:
        return f"w{self.index}" if self.constant is None else hex(self.constant)

    def __hash__(self) -> int:
        return self.index  # keeps set order, and so the output, the same in every run


@dataclass(frozen=True)
class Cell:
    argument: str
    offset: int = 0
    width: int = 8


@dataclass(eq=False, slots=True)
class Op:
    kind: str
    results: tuple[Word, ...]
    operands: tuple[Word, ...]
    amount: int = 0
    cell: Cell | None = None
    node: str = ""  # the field value that this op helps to compute
    note: str = ""  # its part in that, for a comment; {0} and {1} are the value's operands

    def __str__(self) -> str:
        extra = [f"{self.cell.argument}+{self.cell.offset}"] if self.cell else []
        parts = [*map(str, self.operands), *extra, *([str(self.amount)] if self.amount else [])]
        results = ", ".join(map(str, self.results))
        return f"{results + ' = ' if results else ''}{self.kind} {', '.join(parts)}"


def scratch_words(ops: Sequence[Op]) -> Iterator[int]:
    """Indices that no word of `ops` has."""
    return count(
        1 + max((word.index for op in ops for word in op.results + op.operands), default=0)
    )


def without_dead(ops: Sequence[Op], keep: Iterable[Word] = ()) -> list[Op]:
    """The ops that a store or a word in `keep` depends on."""
    live, kept = set(keep), []
    for op in reversed(ops):
        if op.kind == "store" or not live.isdisjoint(op.results):
            live.update(op.operands)
            kept.append(op)
    return kept[::-1]


def interpret(ops: Iterable[Op], memory: Mapping[Cell, int]) -> dict[Cell, int]:
    """The cells that `ops` store. Raises AssertionError if a word exceeds its stated maximum."""
    values: dict[Word, int] = {}
    stored: dict[Cell, int] = {}
    for op in ops:
        operands = [values[w] if w.constant is None else w.constant for w in op.operands]
        if op.cell and op.kind == "store":
            stored[op.cell] = operands[0] % (1 << 8 * op.cell.width)
            continue
        results = (memory[op.cell],) if op.cell else _apply(op, *operands)
        for word, result in zip(op.results, results, strict=True):
            values[word] = result % (1 << word.bits)
            if values[word] > word.high:
                raise AssertionError(f"{op}: {values[word]:#x} exceeds {word.high:#x}")
    return stored


def _apply(op: Op, a: int = 0, b: int = 0, c: int = 0) -> tuple[int, ...]:
    match op.kind:
        case "add_carry" | "add_first" | "add_second":
            return a + b + c, (a + b + c) >> 64
        case "sub_borrow":
            return a - b - c, int(a < b + c)
        case "mul_wide":
            return a * b, a * b >> 64
        case "top_bit":
            return a % (1 << 63), a >> 63
        case "clear":
            return 0, 0
        case "swap_bytes":
            return (int.from_bytes(a.to_bytes(8, "little"), "big"),)
    single = {
        "add": a + b,
        "sub": a - b,
        "mul": a * b,
        "mul_low": a * b % (1 << op.amount),
        "mul_high": a * b >> op.amount,
        "and": a & b,
        "or": a | b,
        "shl": a << op.amount,
        "shr": a >> op.amount,
        "funnel": (b << 64 | a) >> op.amount,
        "opaque": a,
        "is_zero": int(a == 0),
        "select": c if a else b,
    }
    return (single[op.kind],)
