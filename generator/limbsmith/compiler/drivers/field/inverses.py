"""The inverse of one element, and those of many by Montgomery's trick."""

from limbsmith import api
from limbsmith.api.field_parts import blocks
from limbsmith.compiler.drivers.comparisons import is_zero
from limbsmith.compiler.drivers.field.small import from_u64
from limbsmith.compiler.drivers.inversion import give_back, invert_one, take_in
from limbsmith.compiler.drivers.language import (
    Bytes,
    Count,
    Element,
    Elements,
    Field,
    implements,
    lift,
    part,
)

_BLOCK = "block"  # the setting that is one of `blocks`


@implements(api.field.INVERT)
def invert(f: Field, r: Element, a: Element) -> None:
    invert_one(f, r, a)


@part
def gather(f: Field, product: Element, before: Element, skipped: Bytes, a: Element) -> None:
    """`product` is that of the elements so far, but for those that are zero."""
    vanishes = is_zero(f, a)
    skipped[0] = vanishes
    take_in(f, product, before, a, vanishes)


@part
def scatter(
    f: Field, inverse: Element, r: Element, before: Element, skipped: Bytes, a: Element
) -> None:
    """On the way back, `inverse` is that of the product."""
    give_back(f, inverse, r, before, a, f.let(skipped[0]))


@part
def invert_block(f: Field, r: Elements, a: Elements, n: Count) -> None:
    """As many elements as have room on the stack for their running products."""
    most = max(blocks(8 * f.module.limbs))
    product, before, skipped, i = f.element(), f.elements(most), f.bytes(most), f.let(lift(0))
    before.buffer.setting = skipped.buffer.setting = _BLOCK
    from_u64(f, product, 1)
    for _ in f.consume(n):
        gather(f, product, before[i], skipped.at(i), a[i])
        f.set(i, i + 1)
    invert(f, product, product)
    for _ in f.consume(i):
        scatter(f, product, r[i], before[i], skipped.at(i), a[i])


@implements(api.field.INVERT_BATCH)
def invert_batch(f: Field, r: Elements, a: Elements, n: Count) -> None:
    most, done = f.setting(_BLOCK), f.let(lift(0))
    for _ in f.consume(n, most, keep=most):
        invert_block(f, r[done], a[done], most)
        f.set(done, done + most)
    invert_block(f, r[done], a[done], n)
