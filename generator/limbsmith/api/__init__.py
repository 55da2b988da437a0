"""The public functions. Each has one `Function` row, in the module of its family.

Headers, dispatch, the manifest, the checker's duties, the tests and `bench` all derive from the
rows. So do the proofs: a row's statement is written apart from the compiler's driver for it.
"""

from collections.abc import Iterable, Sequence

from limbsmith.api import eddsa, edwards, field, full_point, group, ladder, roots
from limbsmith.api.declarations import Declaration
from limbsmith.api.function import Family, Function, Provider
from limbsmith.spec import Target

__all__ = ["FUNCTIONS", "Declaration", "Family", "Function", "Provider"]

# In the order of the headers. A function's proof may build on those before it.
FUNCTIONS = [
    row
    for module in (ladder, edwards, roots, full_point, group, eddsa, field)
    for row in vars(module).values()
    if isinstance(row, Function)
]


def families(functions: Iterable[Function]) -> list[Family]:
    return list(dict.fromkeys(function.family for function in functions))


def of_target(target: Target) -> list[Function]:
    """Those that some back end may have."""
    present = [family for family in families(FUNCTIONS) if family.is_in(target)]
    return [function for function in FUNCTIONS if function.family in present]


def lacking(target: Target) -> dict[Family, str]:
    """The families that its form of curve may have but this one cannot, each with the reason."""
    fitting = (family for family in families(FUNCTIONS) if family.fits(target))
    return {family: reason for family in fitting if (reason := family.lacks(target))}


def of_backend(target: Target, prefix: str, backend: Provider) -> list[Declaration]:
    offered = (function for function in of_target(target) if function.on(backend))
    return [Declaration(function, target, prefix, backend) for function in offered]


def of_field(target: Target, element: str) -> list[Declaration]:
    """The field API, on the C type `element`."""
    return [Declaration(row, target, element) for row in FUNCTIONS if row.family is field.FAMILY]


def of_dispatch(target: Target, prefix: str, backends: Sequence[Provider]) -> list[Declaration]:
    """One operation and its batch go together: a back end that has either serves both."""
    rows = [function for function in of_target(target) if function.dispatched]
    served = [row.each or row for row in rows if any(map(row.on, backends))]
    return [Declaration(row, target, prefix) for row in rows if (row.each or row) in served]
