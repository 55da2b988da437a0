"""Cuts one field operation out of the dataflow, as a claim that can be proved alone.

A claim holds only the nodes between the results and their operands, renumbered in a fixed order.
Registers, spills and the schedule leave no trace in it, so equal operations make equal claims.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from limbsmith.contract import BIT, Bound
from limbsmith.contract.representation import PLAIN, Representation
from limbsmith.verify.kernel.algebra.graph import Graph, Node
from limbsmith.verify.kernel.algebra.scaled_nodes import decoded, encoded
from limbsmith.verify.kernel.algebra.words import Step
from limbsmith.verify.kernel.verdict import NotProvedError

Formula = Callable[[Sequence[Any]], Sequence[Any]]


@dataclass(frozen=True)
class Number:
    """Words of the running code that hold a field value, and the bound on them."""

    name: str
    limbs: tuple[Node, ...]
    bound: Bound
    representation: Representation = PLAIN


@dataclass(frozen=True)
class Part:
    """A number inside a claim: the steps that compute its limbs and their weighted sum."""

    limbs: tuple[int, ...]
    whole: int
    bound: Bound


@dataclass(frozen=True)
class Claim:
    """That for operands within their bounds, the results are too, and are congruent to `expected`.

    `steps` are the nodes, of which the first `given` make the operands. `expected` has the steps
    that compute the formula, in the representation of the results. `origins` has the address of the
    instruction behind each step.
    """

    modulus: int
    steps: tuple[Step, ...]
    given: int
    operands: tuple[Part, ...]
    results: tuple[Part, ...]
    expected: tuple[int, ...]
    origins: Mapping[int, int] = field(compare=False)


class _UnsetSelectorError(Exception):
    """The claim depends on the selector that is this error's argument."""


class _Extractor:
    def __init__(self, selectors: Mapping[Node, int | None]) -> None:
        self.graph, self.selectors = Graph(), selectors
        self.copies: dict[Node, Node] = {}
        self.ranges: dict[Node, tuple[int, int]] = {}
        self.origins: dict[int, int] = {}

    def _selector(self, node: Node) -> Node:
        value = self.selectors.get(node)
        if value is None:
            raise _UnsetSelectorError(node)
        return self.graph.constant(value)

    def operand(self, number: Number) -> Part:
        for limb, most in zip(number.limbs, number.bound.limbs, strict=True):
            if limb.op == "constant":
                self.copies[limb] = self.graph.constant(limb.data)
            elif number.bound == BIT:
                self.copies[limb] = self._selector(limb)
            elif limb not in self.copies:
                most = min(most, (1 << min(limb.bits, most.bit_length())) - 1)
                copy = self.graph.fresh(most.bit_length()) if most else self.graph.zero
                self.copies[limb], self.ranges[copy] = copy, (0, most)
        return self._part(number)

    def _part(self, number: Number) -> Part:
        limbs = [self.copies[limb] for limb in number.limbs]
        whole = self.graph.sum(zip((1 << w for w in number.bound.weights), limbs, strict=True))
        return Part(tuple(limb.index for limb in limbs), whole.index, number.bound)

    def result(self, number: Number) -> Part:
        copies, pending = self.copies, list(reversed(number.limbs))
        while pending:
            node = pending[-1]
            args = node.args
            if node in copies:
                pending.pop()
            elif node in self.selectors:
                copies[node] = self._selector(node)
            elif node.op in ("symbol", "pointer"):
                raise NotProvedError(f"{number.name} depends on more than its operands")
            elif node.op == "pick" and args[0] not in copies:
                pending.append(args[0])
            elif node.op == "pick" and copies[args[0]].op == "constant":
                chosen = args[1 + copies[args[0]].data]
                if chosen in copies:
                    copies[node] = copies[chosen]
                else:
                    pending.append(chosen)
            elif missing := [arg for arg in reversed(args) if arg not in copies]:
                pending += missing
            else:
                copies[node] = self.graph.rebuild(node, [copies[arg] for arg in args])
                if node.origin is not None:
                    self.origins.setdefault(copies[node].index, node.origin)
        return self._part(number)

    def claim(
        self, modulus: int, operands: Sequence[Number], results: Sequence[Number], formula: Formula
    ) -> Claim:
        graph = self.graph
        given = tuple(map(self.operand, operands))
        size, wholes = len(graph.nodes), [graph.nodes[part.whole] for part in given]
        pairs = zip(wholes, operands, strict=True)
        wanted = formula([decoded(graph, x, number.representation, modulus) for x, number in pairs])
        if len(wanted) != len(results):
            raise NotProvedError(f"the operation has {len(wanted)} outputs, not {len(results)}")
        expected = tuple(
            encoded(graph, x, number.representation, modulus).index
            for x, number in zip(wanted, results, strict=True)
        )
        made = tuple(map(self.result, results))
        steps = tuple(
            (
                x.op,
                tuple(arg.index for arg in x.args),
                self.ranges[x] if x.op == "symbol" else x.data,
            )
            for x in graph.nodes
        )
        return Claim(modulus, steps, size, given, made, expected, self.origins)


def claims(
    modulus: int,
    operands: Sequence[Number],
    results: Sequence[Number],
    formula: Formula,
    selectors: Mapping[Node, int | None],
) -> Iterator[Claim]:
    """The claims that `results` are `formula` of `operands`, one for each case of the selectors.

    `selectors` has the nodes known to be 0 or 1, with None for those that may be either.
    """
    try:
        yield _Extractor(selectors).claim(modulus, operands, results, formula)
    except _UnsetSelectorError as error:
        for value in (0, 1):
            yield from claims(
                modulus, operands, results, formula, {**selectors, error.args[0]: value}
            )
