"""Copies of elements, and choices between two. Any bit that is not 0 counts as 1."""

from limbsmith import api
from limbsmith.compiler.drivers.comparisons import nonzero
from limbsmith.compiler.drivers.language import (
    Element,
    OpaqueField,
    Secret,
    function,
    implements,
    part,
)


@part
def copy(f: OpaqueField, r: Element, a: Element) -> None:
    r.set(a)


@part
def clear(f: OpaqueField, r: Element) -> None:
    zero = f.let(0)
    f.hide(zero)  # or gcc aligns a long fill, whose length then depends on its address
    for i in f.range(f.module.limbs):
        f.set(f.limb(r, i), zero)


@function
def as_bit(f: OpaqueField, word: Secret) -> Secret:
    """0 for 0, and else 1."""
    return nonzero(f, word)


@implements(api.field.SELECT)
def select(f: OpaqueField, r: Element, a: Element, b: Element, bit: Secret) -> None:
    f.select(r, a, b, f.let(nonzero(f, bit)))


@implements(api.field.CSWAP)
def cswap(f: OpaqueField, a: Element, b: Element, bit: Secret) -> None:
    take, keep = f.masks(f.let(nonzero(f, bit)))
    for i in f.range(f.module.limbs, unrolled=True):
        x, y = f.let(f.limb(a, i)), f.let(f.limb(b, i))
        f.set(f.limb(a, i), x & keep | y & take)
        f.set(f.limb(b, i), y & keep | x & take)
