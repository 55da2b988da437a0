"""The comparisons. Each leaves a least residue on the stack, and so wipes it."""

from limbsmith.compiler.drivers import comparisons
from limbsmith.compiler.drivers.language import Answer, Element, Field, public


@public(wipes=True)
def is_zero(f: Field, a: Element) -> Answer:
    return comparisons.is_zero(f, a)


@public(wipes=True)
def equal(f: Field, a: Element, b: Element) -> Answer:
    return comparisons.equal(f, a, b)


@public(wipes=True)
def is_odd(f: Field, a: Element) -> Answer:
    return comparisons.is_odd(f, a)
