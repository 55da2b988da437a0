"""Between limbs and byte strings, which are held in full 64-bit words."""

from collections.abc import Iterable, Sequence

from limbsmith.compiler.arithmetic.unsaturated.radix import Radix
from limbsmith.compiler.ir.builder import Builder
from limbsmith.compiler.ir.word import Word


def unpack(
    builder: Builder, words: Sequence[Word], starts: Sequence[int], widths: Sequence[int]
) -> list[Word]:
    """The fields of bits that start at these places. Bits outside the words are zero."""

    def word(index: int) -> Word:
        return words[index] if 0 <= index < len(words) else builder.zero

    limbs = []
    for start, width in zip(starts, widths, strict=True):
        index, shift = divmod(start, 64)
        above = word(index + 1) if shift + width > 64 else builder.zero
        limbs.append(builder.low(builder.funnel(word(index), above, shift), width))
    return limbs


def pack(builder: Builder, radix: Radix, canonical: Sequence[Word]) -> list[Word]:
    """A least residue in full words."""
    words = [builder.zero] * radix.prime.saturated.kappa
    for limb, weight, width in zip(canonical, radix.weights, radix.widths, strict=True):
        index, shift = divmod(weight, 64)
        words[index] = builder.join(words[index], builder.shl_word(limb, shift))
        if shift + width > 64:
            words[index + 1] = builder.shr(limb, 64 - shift)
    return words


def reaches_p(builder: Builder, radix: Radix, limbs: Sequence[Word]) -> Word:
    """1 or 0, for a number below 2p: x >= p exactly if x + delta reaches 2^m."""
    delta = [builder.constant(digit) for digit in radix.digits(radix.prime.delta)]
    reaches = builder.zero
    for limb, digit, width in zip(limbs, delta, radix.widths, strict=True):
        reaches = builder.shr(builder.add(builder.add(limb, digit), reaches), width)
    return reaches


def least(
    builder: Builder, radix: Radix, limbs: Sequence[Word], guarded: bool = False
) -> list[Word]:
    """The least residue of a number below 2p. From p on, that is the low m bits of x + delta.

    `guarded` is for limbs whose bounds a C compiler can see, and so use to make a branch.
    """
    reaches = reaches_p(builder, radix, limbs)
    delta = [builder.constant(digit) for digit in radix.digits(radix.prime.delta)]
    addends: Iterable[Word] = (builder.mul(reaches, digit) for digit in delta)
    if guarded:
        below = builder.is_zero(reaches)
        addends = [builder.select(below, digit, builder.zero) for digit in delta]
    carry, result = builder.zero, []
    for limb, addend, width in zip(limbs, addends, radix.widths, strict=True):
        total = builder.add(builder.add(limb, addend), carry)
        carry = builder.shr(total, width)
        result.append(builder.low(total, width))
    return result
