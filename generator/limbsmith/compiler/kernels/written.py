"""A user's formula as one fused kernel or, if that would be too large, as calls."""

from dataclasses import replace
from functools import lru_cache

from limbsmith.compiler.arithmetic.base import Arithmetic
from limbsmith.compiler.formulas.written import products_in, with_reduced_choices, written_program
from limbsmith.compiler.ir.builder import Overflow
from limbsmith.compiler.ir.field import Program, swapped
from limbsmith.compiler.kernels.composed import SMALL_LIMIT, Composed
from limbsmith.compiler.kernels.kernel import Kernel, lower
from limbsmith.compiler.kernels.runs import with_runs
from limbsmith.compiler.kernels.signature import signature_of
from limbsmith.compiler.plan import Plan, plan
from limbsmith.compiler.plan.sums import with_sums
from limbsmith.contract import BIT
from limbsmith.contract.formula import has_arrays, is_formula, on_elements, operation_of
from limbsmith.contract.operation import Operation
from limbsmith.spec import Target
from limbsmith.spec.formula import Formula
from limbsmith.tuning import Recipe

# Beyond these, the code outgrows a CPU's cache of instructions, and planning it takes seconds.
MOST_OPERATIONS = 128
MOST_COST = 9000  # roughly, micro-operations
# Beyond this it outgrows the cache of decoded ones, and calls of its fused parts are faster.
MOST_COST_OF_PARTS = 4000


@lru_cache(maxsize=64)
def fused_plan(
    formula: Formula, target: Target, arithmetic: Arithmetic, swaps: str = ""
) -> Plan | str:
    """The plan of its kernel, or why it has none. `swaps` names products to turn round."""
    program = written_program(formula, target.prime.p, arithmetic.small_limit, target.formulas)
    if len(program.nodes) > MOST_OPERATIONS:
        return f"it has {len(program.nodes)} operations, and up to {MOST_OPERATIONS} are fused"
    products = products_in(program)
    each = arithmetic.outcome("mul", [arithmetic.reduced] * 2, 0, arithmetic.reductions("mul")[0])
    if products > 1 and products * each.cost > MOST_COST:
        most = max(1, int(MOST_COST / each.cost))
        return f"it has {products} products, and up to {most} of this size are fused"
    has_parts = any(is_formula(node.operation) for node in _calling(formula, target).nodes)
    if has_parts and products * each.cost > MOST_COST_OF_PARTS:
        return f"it has {products} products, and so many are faster in the formulas that it calls"
    inputs, fields = operation_of(formula).inputs, len(formula.taken)
    bounds = {name: arithmetic.reduced if i < fields else BIT for i, name in enumerate(inputs)}
    try:
        return plan(swapped(with_sums(program, arithmetic), swaps.split()), arithmetic, bounds)
    except Overflow as error:
        return str(error)


def written_kernel(
    formula: Formula, operation: Operation, target: Target, arithmetic: Arithmetic, recipe: Recipe
) -> Kernel:
    """Raises ValueError if it has no `fused_plan`, or if that cannot follow the recipe."""
    found = fused_plan(formula, target, arithmetic, recipe.swapped)
    if isinstance(found, str):
        raise ValueError(found)
    chosen = dict(pair.partition(":")[::2] for pair in recipe.reductions.split())
    return lower(signature_of(operation, arithmetic), found.with_reductions(chosen))


def written_calls(
    formula: Formula, operation: Operation, target: Target, arithmetic: Arithmetic
) -> Composed:
    """It calls the field's kernels, and other formulas on elements as far apart as its own."""
    pitch, program = operation.pitch, with_reduced_choices(_calling(formula, target))
    callees = (
        on_elements(other, pitch) if pitch and has_arrays(other) else operation_of(other)
        for other in target.formulas
    )
    program, runs = with_runs(program, operation, {callee.meaning: callee for callee in callees})
    signature = replace(signature_of(operation, arithmetic), fused=False)
    calls = Composed(signature, program, runs)
    return replace(calls, pitch=pitch) if calls.formulas else calls


def _calling(formula: Formula, target: Target) -> Program:
    return written_program(formula, target.prime.p, SMALL_LIMIT, target.formulas, calls=True)
