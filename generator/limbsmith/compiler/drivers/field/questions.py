"""The comparisons. Each leaves a least residue on the stack, and so wipes it."""

from limbsmith import api
from limbsmith.compiler.drivers import comparisons
from limbsmith.compiler.drivers.language import Answer, Element, Field, implements


@implements(api.field.IS_ZERO)
def is_zero(f: Field, a: Element) -> Answer:
    return comparisons.is_zero(f, a)


@implements(api.field.EQUAL)
def equal(f: Field, a: Element, b: Element) -> Answer:
    return comparisons.equal(f, a, b)


@implements(api.field.IS_ODD)
def is_odd(f: Field, a: Element) -> Answer:
    return comparisons.is_odd(f, a)
