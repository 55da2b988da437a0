"""The model's own statement of each whole function, written apart from the compiler's drivers.

A statement takes an algebra `f`. The prover runs it on terms, to compare it with the machine code.
`verify.mathematics` runs it on multiples of a point and on exponents, to show what it means.
"""

from functools import reduce
from operator import or_
from typing import Any

Algebra = Any  # as `verify.kernel.functions.algebra.Algebra`
Bits = Any  # a little-endian string of bits, which is also a number modulo 2 to their count
Term = Any  # a field element


def status(f: Algebra, succeeded: Bits) -> Bits:
    """The C int that is 0, or else -1."""
    return (~succeeded).extended(32)


def alike(f: Algebra, a: Bits, b: Bits) -> Bits:
    """Whether two strings are the same. Their difference is folded to the field's length first."""
    return f.is_zero(reduce(or_, (a ^ b).split(8 * f.target.prime.byte_length)))
