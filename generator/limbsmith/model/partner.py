"""The Edwards form of a Montgomery curve, and the Montgomery forms of an Edwards curve."""

from dataclasses import dataclass, replace

from limbsmith.model.edwards import NEUTRAL
from limbsmith.spec import Edwards, Montgomery, Prime, Target
from limbsmith.spec.group import is_square, sqrt
from limbsmith.spec.names import MAX_NAME_LENGTH
from limbsmith.spec.soundness import base_fault, with_coordinate


@dataclass(frozen=True)
class Partner:
    """A complete Edwards curve with the same group as a Montgomery curve.

    The Montgomery point (u, v) is the Edwards point x = scale*u/v, y = (u - sign)/(u + sign).
    `curve.base` is the image of the Montgomery base point, with even x. Like that point, it may
    have a small factor in its order, so reduce scalars modulo the whole order only.
    """

    p: int
    curve: Edwards
    sign: int  # 1 or -1
    scale: int


def partner(prime: Prime, curve: Montgomery) -> Partner | str:
    """The birationally equivalent complete Edwards curve, or the reason why there is none.

    It has a = -1, whose formulas are the faster, where -1 is a square, and else a = 1.
    """
    p = prime.p
    if is_square(curve.A**2 - 4, p):
        return "A^2 - 4 is a square, so none of the curve's Edwards forms is complete"
    if fault := base_fault(p, curve):
        return f"the base point {fault}"
    sign = 1 if is_square(curve.A + 2, p) else -1
    a = p - 1 if p % 4 == 1 else 1
    d = a * (curve.A - 2 * sign) * pow(curve.A + 2 * sign, -1, p) % p
    scale = sqrt(a * (curve.A + 2 * sign), p)
    assert scale is not None  # both factors are squares
    y = (curve.base - sign) * pow(curve.base + sign, -1, p) % p
    edwards = with_coordinate(p, Edwards(a, d, curve.cofactor, NEUTRAL, curve.order), y)
    return Partner(p, edwards, sign, scale)


def _birational(p: int, curve: Edwards) -> Montgomery | str:
    """The curve is B*v^2 = u^3 + A*u^2 + u with B = 4/(a - d); negating u negates A and B."""
    gap, y = curve.a - curve.d, curve.base[1]
    sign = next((sign for sign in (1, -1) if is_square(sign * gap, p)), None)
    if sign is None:
        return "neither a - d nor d - a is a square, so it is the twist of its Montgomery form"
    coefficient = sign * 2 * (curve.a + curve.d) * pow(gap, -1, p) % p
    base = sign * (1 + y) * pow(1 - y, -1, p) % p
    return Montgomery(coefficient, curve.cofactor, base, curve.order)


def _isogenous(p: int, curve: Edwards) -> Montgomery | str:
    """The isogeny of RFC 7748, section 4.2, for any square a: u = y^2/(a*x^2)."""
    if not is_square(curve.a, p):
        return "a is not a square, so the 4-isogeny leads to the twist of a Montgomery curve"
    x, y = curve.base
    coefficient = (2 - 4 * curve.d * pow(curve.a, -1, p)) % p
    base = y * y * pow(curve.a * x * x, -1, p) % p
    return Montgomery(coefficient, curve.cofactor, base, curve.order)


def montgomery_forms(target: Target) -> dict[str, Target | str]:
    """The "birational" and the "4-isogenous" Montgomery curve of an Edwards target.

    Each is a target whose base point is the image of the Edwards one, or the reason for none.
    """
    p, curve = target.prime.p, target.edwards_curve
    if curve is None:
        raise ValueError(f"{target.name} is not an Edwards curve")
    fault = base_fault(p, curve)
    forms: dict[str, Target | str] = {}
    for kind, derive in (("birational", _birational), ("4-isogenous", _isogenous)):
        form = f"the base point {fault}" if fault else derive(p, curve)
        suffix = f"_{kind.removeprefix('4-')}"
        name = target.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        forms[kind] = (
            form if isinstance(form, str) else replace(target, name=name, title=name, curve=form)
        )
    return forms
