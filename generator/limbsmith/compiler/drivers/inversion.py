"""Inverses: of one element, of all lanes at once, and of several groups of lanes at once."""

from limbsmith.compiler.drivers.comparisons import zero_lanes
from limbsmith.compiler.drivers.language import (
    Callee,
    Count,
    Element,
    Elements,
    Field,
    function,
    part,
    public,
)
from limbsmith.contract import api

DIVSTEPS = Callee("divsteps_invert", ("out", "in"), shared=True)


def invert_one(f: Field, r: Element, a: Element) -> None:
    if f.target.inversion == "fermat":
        f.call(api.INVERT_FERMAT, r, a)
        return
    string, size = f.to_bytes(a), f.prime.byte_length
    f.call(DIVSTEPS, string, string)
    for j in f.range(1, f.lanes):
        string.at(j * size).set(string, size)
    r.set(f.from_bytes(string))


@function
def invert_first(f: Field, r: Element, a: Element) -> None:
    """In the first lane, r = 1/a, or 0 for a = 0. If all lanes were equal, they stay equal."""
    invert_one(f, r, a)


def inverse(f: Field, a: Element) -> Element:
    """Of the first lane."""
    reciprocal = f.element()
    (invert if f.lanes == 1 else invert_first)(f, reciprocal, a)
    return reciprocal


@part
def invert_nonzero(f: Field, a: Element) -> None:
    """Inverts every lane, through the inverse of their product. None may be zero."""
    others = []
    for level in range(f.lanes.bit_length() - 1):
        others.append(a.exchanged(1 << level))
        a *= others[-1]
    (invert if f.lanes == 1 else invert_first)(f, a, a)
    for other in reversed(others):
        a *= other


@public(api.INVERT)
def invert(f: Field, r: Element, a: Element) -> None:
    if f.lanes == 1:
        invert_one(f, r, a)
        return
    r.set(a)
    zeros = zero_lanes(f, r)
    f.replace_if(r, 1, zeros)
    invert_nonzero(f, r)
    f.replace_if(r, 0, zeros)


@function
def divide(f: Field, x: Elements, z: Elements, each: Count, groups: Count) -> None:
    """Divides `each` elements of x by one of z, for 1 or more groups, with one inversion.

    No z may be zero.
    """
    product = f.copy(z[0])
    f.note("Each x is multiplied by the z before it; then the inverse sheds those after it.")
    for g in f.range(1, groups):
        for i in f.range(each):
            x[g * each + i] *= product
        product *= z[g]
    invert_nonzero(f, product)
    for g in f.countdown(groups):
        for i in f.range(each):
            x[g * each + i] *= product
        with f.when(g):
            product *= z[g]
