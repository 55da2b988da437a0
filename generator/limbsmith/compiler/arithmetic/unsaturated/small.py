"""Halves, and the bits that answer questions, on unsaturated limbs in any representation."""

from collections.abc import Sequence
from functools import reduce

from limbsmith.compiler.arithmetic.base import Number
from limbsmith.compiler.arithmetic.unsaturated.encoding import reaches_p, unpack
from limbsmith.compiler.arithmetic.unsaturated.radix import Radix
from limbsmith.compiler.ir.builder import Builder
from limbsmith.compiler.ir.word import Word
from limbsmith.contract import BIT


def halved(builder: Builder, radix: Radix, limbs: Sequence[Word]) -> tuple[list[Word], list[Word]]:
    """The limbs of (p + 1)/2 if x is odd, or else of 0; and the columns of those plus x >> 1."""
    even = builder.is_zero(builder.low(limbs[0], 1))
    digits = map(builder.constant, radix.digits((radix.prime.p + 1) // 2))
    added = [builder.select(even, digit, builder.zero) for digit in digits]
    columns = [builder.add(builder.shr(x, 1), y) for x, y in zip(limbs, added, strict=True)]
    for i, above in enumerate(limbs[1:]):
        moved = builder.shl(builder.low(above, 1), radix.widths[i] - 1)
        columns[i] = builder.add(columns[i], moved)
    return added, columns


def answer(builder: Builder, question: str, radix: Radix, words: Sequence[Word]) -> Number:
    """One of `QUESTIONS`. Sums take the place of ORs, which the prover follows less well."""
    if question == "low_bit":
        return Number((builder.low(words[0], 1),), BIT)
    if question == "is_zero":
        return _is_zero(builder, reduce(builder.add, words))
    # The bits from m on are all in one word, as a string has at most seven.
    starts, widths = (*radix.weights, radix.prime.m), (*radix.widths, 8)
    *limbs, excess = unpack(builder, words, starts, widths)
    return _is_zero(builder, builder.add(excess, reaches_p(builder, radix, limbs)))


def _is_zero(builder: Builder, word: Word) -> Number:
    bits = word.high.bit_length()
    nonzero = builder.shr(builder.add(word, builder.constant((1 << bits) - 1)), bits)
    return Number((builder.sub(builder.constant(1), nonzero),), BIT)
