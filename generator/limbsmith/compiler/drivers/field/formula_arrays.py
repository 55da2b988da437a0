"""A formula on each of n sets of elements. The drivers' parameters are the formula's ports."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Any

from limbsmith.api.field_parts import LANES
from limbsmith.compiler.drivers.language import (
    Callee,
    Count,
    Driver,
    Elements,
    Field,
    Integer,
    Words,
    lift,
)
from limbsmith.contract.operation import Operation

# Starts the names of these drivers and of what they call, as a formula may be named like a driver.
FORMULA = "formula_"
GROUP = f"group_{FORMULA}"


def over_arrays(formula: Operation, in_groups: bool) -> Driver:
    """A function with a length touches no buffer itself, so a part reads any bits.

    If it goes `in_groups` of eight sets, the frame has the function for a group.
    """
    single = Callee(FORMULA + formula.name, tuple(port.kind for port in formula.ports))

    def one(f: Field, *places: Any) -> None:
        f.call(single, *(x[0] if isinstance(x, Words) else x for x in places))

    with_bits = Driver(_on_ports(formula, one), f"one_{single.name}", part=True)

    def each(f: Field, *arguments: Any) -> None:
        (*places, n), i = arguments, f.let(lift(0))
        for _ in f.consume(n):
            if "word" in single.kinds:
                with_bits(f, *_sets(formula, places, i))
            else:
                f.call(single, *_sets(formula, places, i))
            f.set(i, i + 1)

    rest = Driver(_on_ports(formula, each, "n"), f"each_{single.name}", part=True)
    kinds = ("in" if kind == "word" else kind for kind in single.kinds)
    group = Callee(GROUP + formula.name, tuple(kinds))

    def groups(f: Field, *arguments: Any) -> None:
        (*places, n), done = arguments, f.let(lift(0))
        for _ in f.consume(n, LANES, keep=LANES - 1):
            f.call(group, *_sets(formula, places, done))
            f.set(done, done + LANES)
        with f.when(n > 0):
            rest(f, *_sets(formula, places, done), n)

    body = _on_ports(formula, groups if in_groups else each, "n")
    return Driver(body, f"{single.name}_array", public=True, wipes=True)


def _sets(formula: Operation, places: Sequence[Any], i: Integer) -> list[Any]:
    pairs = zip(formula.ports, places, strict=True)
    return [x.at(i) if isinstance(x, Words) else x[i * port.values] for port, x in pairs]


def _on_ports(formula: Operation, body: Callable[..., None], *counts: str) -> Callable[..., None]:
    ports = [(port.name, Words if port.kind == "word" else Elements) for port in formula.ports]
    named = [("f", Field), *ports, *((name, Count) for name in counts)]
    parameters = [Parameter(n, Parameter.POSITIONAL_ONLY, annotation=kind) for n, kind in named]
    body.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return body
