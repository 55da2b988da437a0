"""What the compiler itself says of a prime: its plans and its instructions, with nothing run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from limbsmith.compiler import backends as table
from limbsmith.compiler.arithmetic.base import SKIPPED
from limbsmith.compiler.arithmetic.datapath import SCALAR
from limbsmith.compiler.arithmetic.unsaturated import layouts
from limbsmith.compiler.backends.assembly import AssemblyBackend
from limbsmith.compiler.backends.inventory import Inventory
from limbsmith.compiler.backends.vector import VectorBackend
from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.kernels.field import field_kernels
from limbsmith.compiler.kernels.ladder import typical_curve
from limbsmith.research.evaluate.findings import Findings
from limbsmith.spec import Prime, Target
from limbsmith.spec.formula.constants import settled
from limbsmith.spec.formula.declaration import GIVEN, Formula
from limbsmith.spec.names import field_title

COUNTED = ("mul", "sqr", "ladder_step")
_UNCOUNTED = ("constant", "nsqr")  # a formula uses nsqr only to copy


def stand_in(prime: Prime, formulas: Sequence[Formula] = ()) -> Target:
    """The same typical curve over every prime, so that only the prime differs.

    Its order is unknown, which does not change the time of a ladder. With `formulas` there is no
    curve, and each constant that a target would give has the prime's full length.
    """
    field = Target(prime.name, field_title(prime), prime, table_bytes=0)
    if formulas:
        open_ = [name for each in formulas for name, value in each.constants if value == GIVEN]
        given = {name: str(pow(3, prime.m + i, prime.p)) for i, name in enumerate(open_)}
        return replace(field, formulas=settled(formulas, prime.p, given))
    return replace(field, curve=typical_curve(field))


def examine(prime: Prime, backends: Sequence[str], formulas: Sequence[Formula] = ()) -> Findings:
    """The reductions are those of the preferred saturated back end, whatever `backends` are.

    The last of `formulas` is counted, and may call the others.
    """
    target, chosen = stand_in(prime), [table.named(name) for name in backends]
    declined = {b.name: reason for b in chosen if (reason := b.declines(target))}
    taken = [backend for backend in chosen if backend.name not in declined]
    saturated = next(b for b in table.BACKENDS if isinstance(b, AssemblyBackend) and b.rows)
    plan = saturated.variable_step(target).plan
    reduced = {step.node.operation for step in plan.steps if step.reduction != SKIPPED}

    weights = {"saturated": prime.saturated.weights}
    if found := layouts(prime, SCALAR):
        weights["unsaturated"] = found[0].reduced.weights
    for backend in taken:
        if isinstance(backend, VectorBackend):
            weights[backend.name] = backend.arithmetic(target).reduced.weights
    widths = {
        name: tuple(b - a for a, b in pairwise((*starts, prime.m)))
        for name, starts in weights.items()
    }
    counts = {b.name: _instructions(b, target) for b in taken if isinstance(b, AssemblyBackend)}
    for backend in (b for b in taken if isinstance(b, AssemblyBackend) and formulas):
        counts[backend.name] |= _formula_instructions(backend, stand_in(prime, formulas))
    return Findings(prime, widths, "add" in reduced, "sub" in reduced, counts, declined)


def _formula_instructions(backend: AssemblyBackend, target: Target) -> dict[str, int]:
    """For a formula that is calls, those of the kernels that it calls."""
    inventory = Inventory(backend, Request(target, target.name))
    kernels = {kernel.signature.name: kernel for kernel in inventory.field + inventory.written}
    programs = {each.signature.name: each.program for each in inventory.calls}
    routines = {"scale": "mul_small", "select": "cswap"}

    @cache
    def size(name: str) -> int:
        if name in kernels:
            return sum(i.real for i in backend.compile(kernels[name]).body)
        called = (x.operation for x in programs[name].nodes if x.operation not in _UNCOUNTED)
        return sum(size(routines.get(operation, operation)) for operation in called)

    name = target.formulas[-1].name
    return {name: size(name)}


def _instructions(backend: AssemblyBackend, target: Target) -> dict[str, int]:
    """Without the saving and restoring of registers."""
    kernels = [*field_kernels(backend.arithmetic(target)), backend.variable_step(target)]
    return {
        kernel.signature.name: sum(i.real for i in backend.compile(kernel).body)
        for kernel in kernels
        if kernel.signature.name in COUNTED
    }
