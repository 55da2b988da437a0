"""Turns the truth table of `vpternlog` back into and, or, xor and not."""

import itertools
from collections.abc import Sequence
from functools import cache

from limbsmith.verify.kernel.algebra.graph import BITWISE, Graph, Node

_OPERANDS = (0xF0, 0xCC, 0xAA)  # the tables of the three operands themselves
_ONES = (1 << 64) - 1


@cache
def _shortest() -> dict[int, tuple[str, int, int]]:
    """For each table, the last step of a shortest formula: an operation on two other tables."""
    steps: dict[int, tuple[str, int, int]] = {}
    known = {0x00, 0xFF, *_OPERANDS}
    by_length = [list(_OPERANDS)]
    while len(known) < 256:
        pairs = [
            pair
            for left, right in zip(by_length, reversed(by_length), strict=True)
            for pair in itertools.product(left, right)
        ]
        options = [(BITWISE[op](a, b), (op, a, b)) for op in BITWISE for a, b in pairs]
        options += [(0xFF - a, ("not", a, a)) for a in by_length[-1]]
        by_length.append([])
        for table, step in options:
            if table not in known:
                known.add(table)
                steps[table] = step
                by_length[-1].append(table)
    return steps


def ternary(graph: Graph, table: int, words: Sequence[Node]) -> Node:
    """Bit i of the result is bit 4a + 2b + c of `table`, for bit i of the three 64-bit words."""
    if table in (0x00, 0xFF):
        return graph.constant(_ONES if table else 0)
    if table in _OPERANDS:
        return words[_OPERANDS.index(table)]
    op, left, right = _shortest()[table]
    if op == "not":
        return graph.low(graph.sum([(-1, ternary(graph, left, words))], _ONES), 64)
    return graph.bitwise(op, ternary(graph, left, words), ternary(graph, right, words))
