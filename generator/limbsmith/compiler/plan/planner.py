"""Chooses the cheapest reductions under which every value fits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.compiler.arithmetic.base import SKIPPED, Arithmetic
from limbsmith.compiler.ir.builder import Overflow
from limbsmith.compiler.ir.field import Node, Program
from limbsmith.contract import Bound, above, just_above

LINEAR = ("add", "sub", "neg")


class Step(NamedTuple):
    node: Node
    reduction: str
    bound: Bound
    cost: float


@dataclass(frozen=True)
class Plan:
    """A program with a reduction for each node, such that every output is within `limit`."""

    program: Program
    arithmetic: Arithmetic
    inputs: Mapping[str, Bound]
    limit: Bound
    steps: tuple[Step, ...] = ()

    @property
    def cost(self) -> float:
        return sum(step.cost for step in self.steps)

    def with_reductions(self, changes: Mapping[str, str]) -> "Plan":
        """This plan with some reductions changed. Raises Overflow if a value no longer fits."""
        chosen = {step.node.name: step.reduction for step in self.steps} | dict(changes)
        bounds, steps = dict(self.inputs), []
        for node in self.program.nodes:
            operands = [bounds[name] for name in node.operands]
            reduction = chosen[node.name]
            if reduction not in self.arithmetic.reductions(node.operation):
                raise ValueError(f"{node.name} has no reduction {reduction!r}")
            try:
                result = self.arithmetic.outcome(node.operation, operands, node.constant, reduction)
            except Overflow as error:
                raise Overflow(f"in {node}, {error}") from None
            bounds[node.name] = result.bound
            steps.append(Step(node, reduction, result.bound, result.cost))
        for name in self.program.outputs:
            if not bounds[name].within(self.limit):
                raise Overflow(
                    f"the result {name} could reach {above(bounds[name].value)} or have too "
                    f"large a limb, and results must be below {just_above(self.limit.value)}"
                )
        return Plan(self.program, self.arithmetic, self.inputs, self.limit, tuple(steps))


def plan(
    program: Program,
    arithmetic: Arithmetic,
    inputs: Mapping[str, Bound],
    limit: Bound | None = None,
) -> Plan:
    """Starts with every reduction, then weakens them while that fits and pays.

    Sums and differences go first, so that free bits are spent on skipping their reductions.
    Raises Overflow if the program does not fit even with every reduction.
    """
    strongest = {node.name: arithmetic.reductions(node.operation)[0] for node in program.nodes}
    best = Plan(program, arithmetic, inputs, limit or arithmetic.reduced)
    best = best.with_reductions(strongest)
    for node in program.nodes:
        if node.operation in LINEAR and SKIPPED in arithmetic.reductions(node.operation):
            best = _cheaper(best, {node.name: SKIPPED})
    while True:
        before = best.cost
        for changes in _moves(program, arithmetic):
            best = _cheaper(best, changes)
        if best.cost == before:
            return best


def _moves(program: Program, arithmetic: Arithmetic) -> list[dict[str, str]]:
    """Each single change, then the same change to both operands of a node, which may pay alone."""
    options = {node.name: arithmetic.reductions(node.operation) for node in program.nodes}
    moves = [{name: choice} for name, choices in options.items() for choice in choices]
    for node in program.nodes:
        pair = [name for name in node.operands[-2:] if name in options]
        if len(pair) == 2:
            shared = (choice for choice in options[pair[0]] if choice in options[pair[1]])
            moves += [dict.fromkeys(pair, choice) for choice in shared]
    return moves


def _cheaper(current: Plan, changes: Mapping[str, str]) -> Plan:
    if all(changes.get(step.node.name, step.reduction) == step.reduction for step in current.steps):
        return current
    try:
        other = current.with_reductions(changes)
    except Overflow:
        return current
    return other if other.cost < current.cost else current
