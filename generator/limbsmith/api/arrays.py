"""The field API on whole arrays of elements. A curve's scalars have these functions too."""

from collections.abc import Callable
from functools import partial
from math import prod
from operator import add, mul, sub
from typing import Any

from limbsmith.api.field import ELEMENT, FAMILY
from limbsmith.api.field_parts import LANES
from limbsmith.api.function import Function, Kind, N, Param, Returns, Total, out
from limbsmith.spec import Prime

ARRAY = Kind("element", "array")

_SHORT = 4  # words; for longer elements, groups are half as large
_R = Param("r", ARRAY, "out", repeats="n")
_A, _B = (Param(name, ARRAY, repeats="n") for name in "ab")
_row = partial(
    Function,
    returns=Returns.NOTHING,
    family=FAMILY,
    sets=frozenset({"arrays"}),
    on=lambda _: False,
)


def _by_element(name: str, sign: str, value: Callable[[Any, Any], Any]) -> Function:
    return _row(
        f"{name}_array",
        f"r[i] = a[i]{sign}b[i], for each i below n. r is an input, or overlaps neither.",
        (_R, _A, _B, N),
        statement=lambda f, _, a, b: value(a, b),
        reference=lambda target, a, b: [x % target.prime.p for x in map(value, a, b)],
    )


ADD_ARRAY = _by_element("add", " + ", add)
SUB_ARRAY = _by_element("sub", " - ", sub)
MUL_ARRAY = _by_element("mul", "*", mul)
SCALE_ARRAY = _row(
    "scale_array",
    "r[i] = a[i]*k, for each i below n. r is a, or does not overlap it. k is one element.",
    (_R, _A, Param("k", ELEMENT), N),
    statement=lambda f, _, a, k: a * k,
    reference=lambda target, a, k: [x * k % target.prime.p for x in a],
)
SUM = _row(
    "sum",
    "r = the sum of the n elements at a.",
    (out(ELEMENT, "r"), _A, N),
    statement=Total(0, lambda _, total, a: total + a[0]),
    reference=lambda target, a: sum(a) % target.prime.p,
)
DOT = _row(
    "dot",
    "r = the sum of the n products a[i]*b[i].",
    (out(ELEMENT, "r"), _A, _B, N),
    statement=Total(0, lambda _, total, a, b: total + a[0] * b[0]),
    reference=lambda target, a, b: sum(map(prod, zip(a, b, strict=True))) % target.prime.p,
)
ROWS = (ADD_ARRAY, SUB_ARRAY, MUL_ARRAY, SCALE_ARRAY, SUM, DOT)
IN_LANES = (MUL_ARRAY, SCALE_ARRAY, SUM, DOT)  # those that have kernels for IFMA


def stem(row: Function) -> str:
    """What the names of its parts start with."""
    return row.name.removesuffix("_array")


def group(row: Function, prime: Prime) -> int:
    """How many items it does for each look at the back end and the CPU."""
    vectors = 8 if isinstance(row.statement, Total) else 2
    return LANES * (vectors if prime.saturated.kappa <= _SHORT else vectors // 2)
