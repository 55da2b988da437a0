"""How somebody else's routine holds its numbers, and the contract that follows from that."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith.contract import Argument, Bound, Element, Routine, just_above
from limbsmith.contract.representation import Representation
from limbsmith.errors import InputError
from limbsmith.spec import Prime
from limbsmith.spec.notation import parse_integer
from limbsmith.spec.wording import quoted

FULL_WORDS = (64,)
_SHORT = 1 << 10  # numbers below this are written in digits


@dataclass(frozen=True)
class Op:
    """`meaning` is the model's operation. `twin` is the same in or out of Montgomery form."""

    meaning: str
    operands: tuple[str, ...]
    formula: str
    twin: str | None = None
    montgomery: bool = False


OPS = {
    "mul": Op("mul", ("a", "b"), "a*b", "montmul"),
    "sqr": Op("sqr", ("a",), "a^2", "montsqr"),
    "add": Op("add", ("a", "b"), "a + b"),
    "sub": Op("sub", ("a", "b"), "a - b"),
    "montmul": Op("mul", ("a", "b"), "a*b/R", "mul", montgomery=True),
    "montsqr": Op("sqr", ("a",), "a^2/R", "sqr", montgomery=True),
}


@dataclass(frozen=True)
class Convention:
    """Limb i is `widths[i]` bits below the next, in a word of `word_bits`.

    Input limbs are below 2^`limb_bits`, or else within their widths; inputs are below `limit`.
    """

    op: str
    prime: Prime
    widths: tuple[int, ...]
    word_bits: int = 64
    limb_bits: int | None = None
    limit: int | None = None
    assume_constant: bool = False

    @property
    def radix(self) -> tuple[int, ...]:
        """The shortest run of widths that repeats."""
        widths = self.widths
        period = next(n for n in itertools.count(1) if widths[n:] == widths[:-n])
        return widths[:period]

    @property
    def representation(self) -> Representation:
        return Representation(sum(self.widths) if OPS[self.op].montgomery else 0)

    def bound(self, limb_bits: Sequence[int], limit: int | None) -> Bound:
        weights = tuple(itertools.accumulate(self.widths[:-1], initial=0))
        widest = Bound.of_limbs(weights, ((1 << bits) - 1 for bits in limb_bits))
        most = widest.value if limit is None else min(widest.value, limit - 1)
        limbs = (min(x, most >> w) for x, w in zip(widest.limbs, weights, strict=True))
        return Bound(weights, tuple(limbs), most)

    @property
    def inputs(self) -> Bound:
        count = len(self.widths)
        return self.bound([self.limb_bits] * count if self.limb_bits else self.widths, self.limit)

    def outputs(self, limit: int | None = None, limb_bits: int | None = None) -> Bound:
        return self.bound([limb_bits or self.word_bits] * len(self.widths), limit)

    def contract(self, symbol: str, result: Bound, aliased: bool = False) -> Routine:
        """That of `void symbol(r, a[, b])`."""
        op, width = OPS[self.op], self.word_bits // 8
        size, form = width * len(self.widths), self.representation
        arguments = (Argument("r", "out", size), *(Argument(x, "in", size) for x in op.operands))
        inputs = tuple(Element(x, x, self.inputs, 0, width, width, form) for x in op.operands)
        outputs = (Element("r", "r", result, 0, width, width, form),)
        aliases = ("r", *op.operands) if aliased else ()
        return Routine(
            symbol, op.meaning, "", "assembly", arguments, inputs, outputs, "proved", aliases
        )

    def flags_beyond(self, other: "Convention") -> tuple[str, ...]:
        """The words of a command line that lead from `other` to this."""
        words: list[str] = []
        if self.op != other.op:
            words += "--op", self.op
        if self.widths != other.widths:
            words += "--radix", ",".join(map(str, self.radix))
        if self.limit and self.limit != other.limit:
            words += "--input-bound", limit_text(self.limit, self.prime.p)
        if self.assume_constant and not other.assume_constant:
            words.append("--assume-constant")
        return tuple(words)


def limit_text(limit: int, p: int) -> str:
    """A formula for exactly `limit`, which `read_limit` reads."""
    multiple = (limit + p // 2) // p
    rest = limit - multiple * p
    if not 0 < multiple < _SHORT or abs(rest) >= _SHORT or (rest and limit.bit_count() <= 2):
        return just_above(limit - 1)
    text = "p" if multiple == 1 else f"{multiple}p"
    return f"{text} {'+' if rest > 0 else '-'} {abs(rest)}" if rest else text


def limb_widths(radix: Sequence[int], m: int, at_least: int = 1) -> tuple[int, ...]:
    """The radix, repeated until it holds m bits."""
    widths: list[int] = []
    while sum(widths) < m or len(widths) < at_least:
        widths.append(radix[len(widths) % len(radix)])
    return tuple(widths)


def read_radix(radix: str | int | Sequence[int]) -> tuple[int, ...]:
    text = str(radix) if isinstance(radix, str | int) else ",".join(map(str, radix))
    parts = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch("[0-9]{1,2}", x) and 8 <= int(x) <= 64 for x in parts):
        raise InputError(
            f"--radix takes widths of 8 to 64 bits, such as 51 or 26,25, not {quoted(text)}"
        )
    return tuple(map(int, parts))


def read_limit(bound: str | int, p: int) -> int:
    """The value of `p`, `2p`, `2*p + 1`, `2^255` and the like."""
    try:
        text = re.sub(r"(?<=[0-9)])\s*p", "*p", bound.lower()) if isinstance(bound, str) else None
        limit = int(bound) if text is None else parse_integer(text.replace("p", f"({p:#x})"))
    except InputError:
        raise InputError(
            f"cannot read {quoted(str(bound))} as --input-bound; write it like p, 2*p or 2^255"
        ) from None
    if limit < 3:
        raise InputError("--input-bound is exclusive, and must be at least 3")
    return limit
