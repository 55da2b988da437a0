"""Halves, and the bits that answer questions, on saturated limbs in any representation."""

from limbsmith.compiler.arithmetic.base import Number
from limbsmith.compiler.arithmetic.saturated.numbers import Big, add, bit_field, constant, subtract
from limbsmith.compiler.ir.builder import Builder
from limbsmith.contract import BIT


def halved(builder: Builder, x: Big, p: int, shift: str) -> Big:
    """(x + p)/2 if x is odd, and else x/2."""
    half = bit_field(builder, x, 1, None, 0, shift)
    even = builder.is_zero(builder.low(x.words[0], 1))
    added = [builder.select(even, w, builder.zero) for w in constant(builder, (p + 1) // 2).words]
    return add(builder, half, Big.of(added), (x.high + p) // 2)


def answer(builder: Builder, question: str, x: Big, p: int) -> Number:
    """One of `QUESTIONS`."""
    if question == "low_bit":
        return Number((builder.low(x.words[0], 1),), BIT)
    limit = constant(builder, 1 if question == "is_zero" else p)
    _, borrow = subtract(builder, x, limit, len(x.words))
    assert borrow is not None
    return Number((builder.select(borrow, builder.zero, builder.constant(1)),), BIT)
