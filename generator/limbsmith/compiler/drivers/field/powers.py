"""A power whose exponent may be secret, by fixed windows."""

from limbsmith.compiler.drivers.field.selection import copy
from limbsmith.compiler.drivers.language import (
    Bytes,
    Count,
    Element,
    Elements,
    Field,
    OpaqueField,
    part,
    public,
)
from limbsmith.model.statements.field_api import WINDOW

_ENTRIES = 1 << WINDOW


@part
def pow_start(f: Field, product: Element, powers: Elements, a: Element) -> None:
    powers[0] = 1
    for i in f.range(1, _ENTRIES):
        powers[i] = powers[i - 1] * a
    product.set(powers[0])


@part
def pow_byte(f: OpaqueField, product: Element, powers: Elements, e: Bytes) -> None:
    """Each window reads every power in the table, and multiplies even by 1."""
    for window in f.countdown(8 // WINDOW):
        digit, factor = f.let(e[0] >> window * WINDOW & _ENTRIES - 1), f.copy(powers[0])
        for i in f.range(1, _ENTRIES):
            gap = f.hide(i ^ digit)  # or the compiler may count the loop from the digit
            f.replace_if(factor, powers[i], f.let((gap - 1) >> 63))
        for _ in f.range(WINDOW):
            product *= product
        product *= factor


@public(wipes=True, name="pow")
def power(f: Field, r: Element, a: Element, e: Bytes, n: Count) -> None:
    product, powers = f.element(), f.elements(_ENTRIES)
    pow_start(f, product, powers, a)
    for _ in f.consume(n):
        pow_byte(f, product, powers, e.at(n))
    copy(f, r, product)
