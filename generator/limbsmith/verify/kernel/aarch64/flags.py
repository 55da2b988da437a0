"""The flags N, Z, C and V, and the conditions on them. After a subtraction, C is 1 - borrow."""

from limbsmith.verify.kernel.algebra.graph import Graph, Node
from limbsmith.verify.kernel.execution.bits import overflows
from limbsmith.verify.kernel.execution.state import Flag, State

_OPPOSITES = {"ne": "eq", "lo": "hs", "pl": "mi", "vc": "vs", "hi": "ls", "ge": "lt", "gt": "le"}
CONDITIONS = (*_OPPOSITES, *_OPPOSITES.values(), "al", "nv")


def negation(graph: Graph, bit: Node) -> Node:
    """1 - bit. Twice gives the same node, so a chain of borrows reads as on any other machine."""
    if bit.op == "sum" and bit.data == (-1, 1):
        return bit.args[0]
    return graph.sum([(-1, bit)], 1)


def condition(state: State, code: str) -> Node:
    """1 if it holds, else 0."""
    graph = state.graph
    if code in _OPPOSITES:
        return negation(graph, condition(state, _OPPOSITES[code]))
    if code in ("al", "nv"):
        return graph.one
    if code in ("ls", "le"):
        return graph.bitwise(
            "or", condition(state, "lo" if code == "ls" else "lt"), state.flag("Z")
        )
    if code == "lt":
        return graph.bitwise("xor", state.flag("N"), state.flag("V"))
    return state.flag({"eq": "Z", "hs": "C", "mi": "N", "vs": "V"}[code])


def of_result(graph: Graph, result: Node, bits: int) -> dict[str, Flag]:
    """As a logical instruction leaves them."""
    return {
        "N": lambda: graph.high(result, bits - 1),
        "Z": lambda: graph.is_zero(result, bits),
        "C": lambda: graph.zero,
        "V": lambda: graph.zero,
    }


def add(
    state: State, a: Node, sign: int, b: Node, carry: Node, bits: int
) -> tuple[Node, dict[str, Flag]]:
    """a + sign*(b + carry), and the flags that this would set."""
    graph = state.graph
    total = graph.sum([(1, a), (sign, b), (sign, carry)])
    result = graph.low(total, bits)

    def carry_flag() -> Node:
        beyond = graph.sum([(sign, graph.high(total, bits))])
        return beyond if sign == 1 else negation(graph, beyond)

    def overflow_flag() -> Node:
        terms = [(1, graph.signed(a, bits)), (sign, graph.signed(b, bits)), (sign, carry)]
        return overflows(graph, graph.sum(terms), bits)

    return result, of_result(graph, result, bits) | {"C": carry_flag, "V": overflow_flag}
