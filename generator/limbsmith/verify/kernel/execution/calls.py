"""Calls to other routines of the folder, each replaced by its contract."""

import itertools
from dataclasses import dataclass

from limbsmith.contract import Routine
from limbsmith.verify.kernel.algebra.claim import Number
from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.execution.frame import (
    WRITTEN,
    Limbs,
    kept_inputs,
    limb_addresses,
    read_element,
)
from limbsmith.verify.kernel.execution.state import State, scatter
from limbsmith.verify.kernel.execution.wellformed import carried_inputs
from limbsmith.verify.kernel.verdict import NotProvedError, ViolationError

COUNT_LIMIT = 1 << 16


@dataclass(frozen=True)
class Contract:
    """The statement that `routine` does what it claims, on any CPU with `features`."""

    routine: Routine
    features: frozenset[str]

    @property
    def symbol(self) -> str:
        return self.routine.symbol


@dataclass(frozen=True)
class SummarisedCall:
    """`outputs` are new unknowns; they meet the callee's contract if `inputs` do.

    With a count of 0 they stand for nothing, as the callee copies its inputs instead.
    """

    callee: Routine
    count: int
    inputs: list[Limbs]
    outputs: list[Number]


def _check_buffers(state: State, callee: Routine, values: dict[str, Node]) -> set[str]:
    """Refuses an overlap that the callee does not allow, and names the aliased arguments."""
    spans = [
        (a, *state.locate(values[a.name], a.size, writing=a.kind in WRITTEN))
        for a in callee.arguments
        if a.kind in ("in", *WRITTEN)
    ]
    shared = set()
    for (a, region, start), (b, other, begin) in itertools.combinations(spans, 2):
        meet = other in state.mirrors.get(region, (region,)) and -b.size < begin - start < a.size
        if meet and (a.kind in WRITTEN or b.kind in WRITTEN):
            if start != begin or not {a.name, b.name} <= set(callee.aliases):
                raise ViolationError(f"passes overlapping {a.name} and {b.name} to {callee.symbol}")
            shared |= {a.name, b.name}
    return shared


def summarise(state: State, callee: Routine) -> SummarisedCall:
    """Do to memory what the callee's contract says."""
    graph, kinds = state.graph, {argument.name: argument.kind for argument in callee.arguments}
    if "bits" in kinds.values():
        raise NotProvedError(f"cannot follow a call to {callee.symbol}")
    values = {
        a.name: graph.low(word, 8 * a.size) if a.kind == "word" else word
        for a, word in zip(callee.arguments, state.call_arguments(len(kinds)), strict=True)
    }
    count = next((state.known(values[a], "a count") for a in kinds if kinds[a] == "count"), 1)
    if count > COUNT_LIMIT:
        raise NotProvedError(f"passes {callee.symbol} a count above {COUNT_LIMIT}")
    shared = _check_buffers(state, callee, values)
    inputs = [
        (values[e.argument],)
        if kinds[e.argument] == "word"
        else read_element(state, values[e.argument], e)
        for e in callee.inputs
    ]
    outputs = [
        Number(
            e.name,
            tuple(graph.fresh(8 * e.width) for _ in e.bound.limbs),
            e.bound,
            e.representation,
        )
        for e in callee.outputs
    ]
    for argument in callee.arguments:
        if argument.kind in WRITTEN:
            junk = graph.undefined(8 * argument.size)
            state.store(values[argument.name], scatter(junk, argument.size))
    kept = [(callee.inputs[i], inputs[i]) for i in kept_inputs(callee)]
    stored = [(element, limbs) for element, limbs in kept if element.argument not in shared]
    written = [x.limbs for x in outputs] if count else [inputs[i] for i in carried_inputs(callee)]
    stored += zip(callee.outputs, written, strict=True)
    for element, limbs in stored:
        addresses = limb_addresses(graph, values[element.argument], element)
        for address, limb in zip(addresses, limbs, strict=True):
            state.store(address, scatter(limb, element.width))
    return SummarisedCall(callee, count, inputs, outputs)
