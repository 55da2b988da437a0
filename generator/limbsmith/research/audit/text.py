"""An audit as a table for people."""

from math import log2

from limbsmith.model.partner import Partner
from limbsmith.research.audit.factoring import Range
from limbsmith.research.audit.findings import Audit, Place, Side
from limbsmith.research.families import STUDIES
from limbsmith.spec import Curve
from limbsmith.spec.entries import CONSTANTS
from limbsmith.spec.writer import shortest

_SHORT = 1 << 40


def _size(number: int) -> str:
    return str(number) if number < _SHORT else f"2^{log2(number):.1f}"


def _equation(p: int, curve: Curve) -> str:
    constants = (f"{key} = {shortest(getattr(curve, key), p)}" for key in CONSTANTS[curve.form])
    return ", ".join([STUDIES[curve.form].label, *constants])


def _degree(degree: Range, subgroup: int, symbol: str) -> str:
    index = (subgroup - 1) // degree.most
    most = f"({symbol} - 1)/{index}" if index > 1 else f"{symbol} - 1"
    if degree.most < index or index >= _SHORT:
        most = _size(degree.most)
    return most if degree.exact else f"at least {_size(degree.least)}; it divides {most} *"


def _side_rows(prefix: str, symbol: str, side: Side) -> list[tuple[str, str]]:
    rows = [(f"{prefix}order", str(side.order))]
    if side.subgroup and side.embedding_degree:
        return [
            *rows,
            (f"{prefix}cofactor", str(side.cofactor)),
            (f"{prefix}subgroup {symbol}", f"a prime of {side.subgroup.bit_length()} bits"),
            (f"{prefix}embedding degree", _degree(side.embedding_degree, side.subgroup, symbol)),
        ]
    powers = [f"{q}^{e}" if e > 1 else str(q) for q, e in side.factors.primes.items()]
    rest = f"a composite of {side.factors.rest.bit_length()} bits *"
    return [*rows, (f"{prefix}factors", " x ".join([*powers, rest]))]


def _place(audit: Audit, place: Place) -> str:
    side, symbol = (audit.curve, "l") if place.on_curve else (audit.twist, "l'")
    where = "on the curve" if place.on_curve else "on the twist"
    if place.order is None or side.subgroup is None:
        return f"{where}, of unknown order *"
    multiple, remainder = divmod(place.order, side.subgroup)
    order = place.order if remainder else f"{multiple if multiple > 1 else ''}{symbol}"
    return f"{where}, of order {order}"


def _base_rows(audit: Audit, curve: Curve) -> list[tuple[str, str]]:
    if audit.base is None:
        return [("base point", "not on the curve")]
    p, letter = audit.target.prime.p, STUDIES[curve.form].coordinate
    lines = [
        f"{letter} = {shortest(place.coordinate, p)} is {_place(audit, place)}"
        for place in (audit.base, *audit.below_base)
    ]
    return list(zip(["base point", "smaller u", *[""] * len(lines)], lines, strict=False))


def _partner_row(audit: Audit) -> tuple[str, str]:
    found = audit.partner
    if found is None:
        return "addition law", "complete" if audit.complete else "not complete"
    if not isinstance(found, Partner):
        return "Edwards partner", f"none: {found}"
    a, d, y = (shortest(v, found.p) for v in (found.curve.a, found.curve.d, found.curve.base[1]))
    return "Edwards partner", f"a = {a}, d = {d}, complete; base y = {y}"


def render(audit: Audit) -> str:
    """The table, then a line for each warning."""
    target, size = audit.target, audit.discriminant
    assert target.curve is not None
    known = audit.curve.subgroup and audit.twist.subgroup
    rows = [
        ("prime", str(target.prime)),
        ("curve", _equation(target.prime.p, target.curve)),
        ("points", "counted" if audit.counted else "as stated; confirmed without counting"),
        *_side_rows("", "l", audit.curve),
        *_side_rows("twist ", "l'", audit.twist),
        ("trace", str(audit.trace)),
        (
            "CM discriminant",
            f"-{_size(size.most)}"
            if size.exact
            else f"-{_size(size.most)} unless a square hides in it; |D| >= {_size(size.least)} *",
        ),
        ("security", f"{'' if known else 'at most '}{audit.security_bits:.1f} bits"),
        *_base_rows(audit, target.curve),
        _partner_row(audit),
    ]
    width = max(len(label) for label, _ in rows)
    lines = [target.title, *(f"  {label:{width}}  {value}" for label, value in rows)]
    if any(value.endswith("*") for _, value in rows):
        lines.append(
            "* A bound: a factorisation ran past its budget. Raise --budget; it needs PARI."
        )
    lines += [f"WARNING: {warning}" for warning in audit.warnings] or ["No weakness found."]
    return "\n".join(lines)
