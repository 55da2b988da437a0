"""Lays out a program that calls formulas, whose arguments are arrays of elements.

A run is a list of values that must lie one after another. Each value is made in its place in a run
where that is possible, and is copied otherwise.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, islice, pairwise

from limbsmith.compiler.ir.field import Call, Node, Program
from limbsmith.contract.operation import Operation

_LONGEST = 64  # a run takes its stack all at once

Run = tuple[str, ...]


def with_runs(
    program: Program, caller: Operation, callees: Mapping[str, Operation]
) -> tuple[Program, tuple[Run, ...]]:
    """With a `Call` for each node that is named in `callees`, in place of it and its results."""
    layout = _Layout(program, caller)
    for node in program.nodes:
        if node.operation in callees:
            layout.call(node, callees[node.operation])
        elif node.operation != "result":
            layout.nodes.append(node)
    used = {*program.outputs, *(name for node in layout.nodes for name in node.operands)}
    nodes = (node for node in layout.nodes if node.operation != "constant" or node.name in used)
    runs = (layout.run_of(first) for first in layout.after if first not in layout.before)
    return replace(program, nodes=tuple(nodes)), tuple(runs)


class _Layout:
    def __init__(self, program: Program, caller: Operation) -> None:
        self.nodes: list[Node] = []
        self.after: dict[str, str] = {}
        self.before: dict[str, str] = {}
        self._inputs = set(program.inputs)
        self._input_pairs = {pair for port in caller.ports for pair in pairwise(port.reads)}
        self._constants = {x.name: x for x in program.nodes if x.operation == "constant"}
        results = (node for node in program.nodes if node.operation == "result")
        self._results = {(node.operands[0], node.constant): node.name for node in results}
        taken = {*program.inputs, *(node.name for node in program.nodes)}
        self._names = (name for i in count(1) if (name := f"t{i}") not in taken)

    def call(self, node: Node, callee: Operation) -> None:
        operands = iter(node.operands)
        results = (self._results.get((node.name, i)) or next(self._names) for i in count())
        given = [tuple(islice(results, port.values)) for port in callee.ports if port.writes]
        taken = [tuple(islice(operands, port.values)) for port in callee.ports if port.reads]
        taken = [self._gathered(group) for group in taken]
        for group in given:
            self._link(group)
        self.nodes.append(
            Call(
                node.name,
                callee.name,
                tuple(name for group in taken for name in group),
                results=tuple(name for group in given for name in group),
                arguments=tuple(group[0] for group in given + taken),
            )
        )

    def run_of(self, name: str) -> Run:
        while name in self.before:
            name = self.before[name]
        found = [name]
        while found[-1] in self.after:
            found.append(self.after[found[-1]])
        return tuple(found)

    def _gathered(self, group: Run) -> Run:
        """The same values, or copies of them, one after another."""
        if self._input_pairs >= set(pairwise(group)):
            return group
        if all(name in self._constants for name in group):
            group = tuple(self._fresh(self._constants[name]) for name in group)
        elif not self._fits(group):
            group = tuple(
                name
                if self._is_loose(name) and name not in group[:i]
                else self._fresh(Node("", "nsqr", (name,), 0))
                for i, name in enumerate(group)
            )
        self._link(group)
        return group

    def _is_movable(self, name: str) -> bool:
        return name not in self._inputs and name not in self._constants

    def _is_loose(self, name: str) -> bool:
        return self._is_movable(name) and name not in self.after and name not in self.before

    def _fits(self, group: Run) -> bool:
        """Whether the runs that they are in can be joined so that they follow one another."""
        if len(set(group)) < len(group) or not all(map(self._is_movable, group)):
            return False
        gaps = [(x, y) for x, y in pairwise(group) if self.after.get(x) != y]
        if any(x in self.after or y in self.before for x, y in gaps):
            return False
        runs = set(map(self.run_of, group))
        return len(runs) == len(gaps) + 1 and sum(map(len, runs)) <= _LONGEST

    def _fresh(self, node: Node) -> str:
        self.nodes.append(replace(node, name=next(self._names)))
        return self.nodes[-1].name

    def _link(self, group: Sequence[str]) -> None:
        for x, y in pairwise(group):
            self.after[x], self.before[y] = y, x
