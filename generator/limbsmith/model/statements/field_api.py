"""The field API. Its elements are opaque, so what is stated here holds on every back end."""

from collections.abc import Sequence

from limbsmith.contract.frames import ARRAY_BYTES
from limbsmith.model.statements import Algebra, Bits, Term, status
from limbsmith.spec import Prime

WINDOW = 4  # the bits of an exponent that `pow` takes at a time
_BLOCK_BYTES = 3072


def chunk(prime: Prime) -> int:
    """The most bytes that `append` takes: 256 to that power is below 2^m."""
    return (prime.m - 1) // 8


def blocks(size: int) -> tuple[int, int]:
    """How many elements of that size share an inversion: as a rule, and where frames are small."""
    return _BLOCK_BYTES // size, (ARRAY_BYTES - size) // (size + 1)


def reverse(f: Algebra, s: Bits) -> Bits:
    return f.join(*s.split(8)[::-1]) if len(s) else s


def decode(f: Algebra, s: Bits) -> tuple[Term, Bits]:
    """Its callers need to know no more of the comparison than what it is made from."""
    valid = s.below(f.p) if f.exact else f.named("below p", 1, s)
    return f.select(valid, f.constant(0), f.from_bytes(s)), status(f, valid)


def append(f: Algebra, total: Term, s: Bits) -> Term:
    return total * (1 << len(s)) + f.number(s)


def is_square(f: Algebra, a: Term) -> Bits:
    """By Euler's criterion."""
    return ~f.is_zero(a ** (f.p // 2) + 1)


def pow_start(f: Algebra, a: Term) -> tuple[Term, list[Term]]:
    return f.constant(1), [f.constant(1), *(a**i for i in range(1, 1 << WINDOW))]


def pow_byte(f: Algebra, product: Term, powers: Sequence[Term], e: Bits) -> Term:
    for digit in reversed(e.split(WINDOW)):
        product = product ** (1 << WINDOW) * f.choose(digit, powers)
    return product


def gather(f: Algebra, product: Term, a: Term) -> tuple[Term, Term, Bits]:
    """The product with a, unless that is zero; the product before; and whether it is."""
    zero = f.is_zero(a)
    return f.select(zero, product * a, product), product, zero


def scatter(f: Algebra, inverse: Term, before: Term, zero: Bits, a: Term) -> tuple[Term, Term]:
    """From the inverse of what `gather` gave: those of what it took, the product and a."""
    return f.select(zero, inverse * a, inverse), f.select(zero, inverse * before, f.constant(0))


def horner(f: Algebra, number: Term, byte: Bits) -> Term:
    """A number, with one more digit in base 256."""
    return number * 256 + f.number(byte)


def horner_power(power: Term, a: Term, byte: int) -> Term:
    """From a^e to a^(256*e + byte)."""
    return power**256 * a**byte


def nonzero_product(f: Algebra, product: Term, a: Term) -> Term:
    return f.select(f.is_zero(a), product * a, product)
