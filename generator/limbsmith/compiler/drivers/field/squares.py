"""Square roots, and whether there is one."""

from limbsmith import api
from limbsmith.compiler.drivers import roots
from limbsmith.compiler.drivers.comparisons import is_zero
from limbsmith.compiler.drivers.language import Answer, Element, Field, Status, implements
from limbsmith.contract.api import SQRT_POWER
from limbsmith.model.roots import twos


@implements(api.field.SQRT)
def sqrt(f: Field, r: Element, a: Element) -> Status:
    found = roots.root(f, r, a, f.lift(1), 0)
    return found - 1


@implements(api.field.SQRT_RATIO)
def sqrt_ratio(f: Field, r: Element, u: Element, v: Element) -> Status:
    found = roots.root(f, r, u, v, 0)
    return found - 1


@implements(api.field.IS_SQUARE)
def is_square(f: Field, a: Element) -> Answer:
    f.note("Euler's criterion: a^((p - 1)/2) is -1 for a non-square, and only then.")
    power = f.apply(SQRT_POWER, a)
    power *= power
    power *= a
    if (squarings := twos(f.prime.p) - 1) > 0:
        power = f.squared(power, squarings)
    return is_zero(f, power + 1) ^ 1
