"""A power whose exponent may be secret, by fixed windows."""

from limbsmith import api
from limbsmith.api.field_parts import WINDOW
from limbsmith.compiler.drivers.field.selection import copy
from limbsmith.compiler.drivers.language import (
    Bytes,
    Count,
    Element,
    Field,
    OpaqueField,
    Table,
    implements,
    part,
)

_ENTRIES = 1 << WINDOW


@part
def pow_start(f: Field, product: Element, powers: Table[Element], a: Element) -> None:
    powers.first.set(1)
    product.set(powers.first)
    for _, place in powers.each(1):
        product *= a
        place.set(product)
    product.set(powers.first)


@part
def pow_byte(f: OpaqueField, product: Element, powers: Table[Element], e: Bytes) -> None:
    """Each window reads every power in the table, and multiplies even by 1."""
    for window in f.countdown(8 // WINDOW):
        digit, factor = f.let(e[0] >> window * WINDOW & _ENTRIES - 1), f.copy(powers.first)
        for i, entry in powers.each(1):
            gap = f.hide(i ^ digit)  # or the compiler may count the loop from the digit
            f.replace_if(factor, entry, f.let((gap - 1) >> 63))
        for _ in f.range(WINDOW):
            product *= product
        product *= factor


@implements(api.field.POW)
def power(f: Field, r: Element, a: Element, e: Bytes, n: Count) -> None:
    product, powers = f.element(), Table.of(f, Element, _ENTRIES, "powers")
    pow_start(f, product, powers, a)
    for _ in f.consume(n):
        pow_byte(f, product, powers, e.at(n))
    copy(f, r, product)
