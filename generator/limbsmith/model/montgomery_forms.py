"""The Montgomery forms of an Edwards curve."""

from dataclasses import replace

from limbsmith.spec import Edwards, Montgomery, Target
from limbsmith.spec.base_point import base_fault
from limbsmith.spec.group import is_square
from limbsmith.spec.names import MAX_NAME_LENGTH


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
