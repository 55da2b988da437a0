"""The lanes that a permutation, a blend or a mask picks, by constants or by data."""

from collections.abc import Iterable, Sequence

from limbsmith.verify.kernel.algebra.graph import Graph, Node, compute
from limbsmith.verify.kernel.execution.state import Byte, gather, scatter


def choose(graph: Graph, choices: Iterable[tuple[Node, Sequence[list[Byte]]]]) -> list[Byte]:
    """A vector, given an index and its options for each lane."""
    data: list[Byte] = []
    regroup = False
    for index, options in choices:
        if index.op == "constant":
            data += options[int(index.data)]
            continue
        if table := _table(index):  # the options that it never names may be undefined
            index, options = table[0], [options[value] for value in table[1]]
        chosen = graph.pick(index, [gather(graph, option) for option in options])
        data += scatter(chosen, len(options[0]))
        regroup |= _table(chosen) is None
    if not regroup:
        return data
    # A hint names a whole word, so a later use of part of it must pass through that node.
    words = [data[i : i + 8] for i in range(0, len(data), 8)]
    return [byte for word in words for byte in scatter(gather(graph, word), len(word))]


def _table(x: Node) -> tuple[Node, list[int]] | None:
    """An index and the constants that it picks from, if `x` is some bits of such a pick."""
    if x.op == "pick" and all(option.op == "constant" for option in x.args[1:]):
        return x.args[0], [option.data for option in x.args[1:]]
    if x.op in ("low", "high") and (inner := _table(x.args[0])):
        return inner[0], [compute(x.op, [value], x.data) for value in inner[1]]
    return None
