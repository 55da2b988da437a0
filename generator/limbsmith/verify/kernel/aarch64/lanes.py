"""What each Advanced SIMD instruction on integers computes, lane by lane.

A long or wide form takes its narrow operands from their low halves, or from their high halves if
its name ends in 2. A narrowing form with a 2 fills the high half of its target.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from limbsmith.verify.kernel.aarch64.decoder import Instruction
from limbsmith.verify.kernel.aarch64.operands import chain, inverse, parts, read_bytes, write_bytes
from limbsmith.verify.kernel.aarch64.syntax import Immediate, Lanes
from limbsmith.verify.kernel.algebra.graph import Graph, Node, to_signed
from limbsmith.verify.kernel.execution.bits import distance, shift
from limbsmith.verify.kernel.execution.state import Byte, State, gather, scatter

RULES: dict[str, Callable[[State, Instruction], None]] = {}


class Lane(NamedTuple):
    """One lane of `bits` bits of the target: its `old` value, and those of the operands."""

    state: State
    graph: Graph
    bits: int
    old: Node
    a: Node
    b: Node

    def shifted(self, name: str, x: Node | None = None) -> Node:
        return shift(self.state, name, x or self.a, self.b.data, self.bits)


def _nodes(state: State, operand: Lanes) -> list[Node]:
    return [gather(state.graph, x) for x in parts(read_bytes(state, operand), operand.size)]


def _pack(graph: Graph, lanes: Sequence[Node], size: int) -> list[Byte]:
    return chain([scatter(graph.low(x, 8 * size), size) for x in lanes])


def _source(state: State, operand: Lanes | Immediate, count: int, signed: bool) -> list[Node]:
    if isinstance(operand, Immediate):
        return [state.graph.constant(operand.value)] * count
    lanes = _nodes(state, operand)[-count:]
    if signed:
        lanes = [state.graph.signed(x, 8 * operand.size) for x in lanes]
    return lanes * (count // len(lanes))


def _lanewise(
    names: str, f: Callable[[Lane], Node], signed: bool = False, old: bool = False
) -> None:
    """With `signed`, operands are read in two's complement. With `old`, the target is read."""

    def rule(state: State, instruction: Instruction) -> None:
        graph, (target, *sources) = state.graph, instruction.operands
        count, bits = target.count, 8 * target.size
        a, b = (_source(state, x, count, signed) for x in (*sources, Immediate(0))[:2])
        before = _nodes(state, target) if old else [graph.zero] * count
        lanes = [f(Lane(state, graph, bits, *x)) for x in zip(before, a, b, strict=True)]
        write_bytes(state, target, _pack(graph, lanes, target.size))

    RULES.update(dict.fromkeys(names.split(), rule))


def _both_signs(names: str, f: Callable[[Lane], Node], old: bool = False) -> None:
    for sign in "us":
        forms = (f"{sign}{name}{half}" for name in names.split() for half in ("", "2"))
        _lanewise(" ".join(forms), f, sign == "s", old)


def _plus(x: Lane, sign: int, term: Node) -> Node:
    return x.graph.sum([(1, x.old), (sign, term)])


def _below(x: Lane, a: Node, b: Node, slack: int) -> Node:
    """-1 if a < b + slack, else 0."""
    return x.graph.high(x.graph.sum([(1, a), (-1, b)], -slack), x.bits)


def _if_zero(x: Lane, word: Node, constant: int = 0, factor: int = -1) -> Node:
    return x.graph.sum([(factor, x.graph.is_zero(x.graph.low(word, x.bits), x.bits))], constant)


def _by_register(x: Lane, right: str) -> Node:
    count = to_signed(distance(x.state, x.graph.low(x.b, 8)), 8)
    return shift(x.state, "shl" if count >= 0 else right, x.a, min(abs(count), x.bits), x.bits)


def _insert_right(x: Lane) -> Node:
    kept = x.bits - x.b.data
    return x.graph.join(x.shifted("shr"), kept, x.graph.high(x.old, kept))


def _sum(x: Lane) -> Node:
    return x.graph.sum([(1, x.a), (1, x.b)])


def _difference(x: Lane) -> Node:
    return x.graph.sum([(1, x.a), (-1, x.b)])


def _product(x: Lane) -> Node:
    return x.graph.product(x.a, x.b)


_lanewise("add", _sum)
_lanewise("sub", _difference)
_lanewise("neg", lambda x: x.graph.sum([(-1, x.a)]))
_lanewise("mul", _product)
_lanewise("mla", lambda x: _plus(x, 1, _product(x)), old=True)
_lanewise("mls", lambda x: _plus(x, -1, _product(x)), old=True)
_both_signs("addl addw", _sum)
_both_signs("subl subw", _difference)
_both_signs("mull", _product)
_both_signs("mlal", lambda x: _plus(x, 1, _product(x)), old=True)
_both_signs("mlsl", lambda x: _plus(x, -1, _product(x)), old=True)
_both_signs("shll", lambda x: x.shifted("shl", x.graph.low(x.a, x.bits)))
_lanewise("shll shll2 shl", lambda x: x.shifted("shl"))
_lanewise("ushr", lambda x: x.shifted("shr"))
_lanewise("sshr", lambda x: x.shifted("sar"))
_lanewise("usra", lambda x: _plus(x, 1, x.shifted("shr")), old=True)
_lanewise("ssra", lambda x: _plus(x, 1, x.shifted("sar")), old=True)
_lanewise(
    "sli", lambda x: x.graph.join(x.old, x.b.data, x.graph.low(x.a, x.bits - x.b.data)), old=True
)
_lanewise("sri", _insert_right, old=True)
_lanewise("ushl", lambda x: _by_register(x, "shr"))
_lanewise("sshl", lambda x: _by_register(x, "sar"))
_lanewise("cmeq", lambda x: _if_zero(x, _difference(x)))
_lanewise("cmtst", lambda x: _if_zero(x, x.graph.bitwise("and", x.a, x.b), -1, 1))
_lanewise("cmhi", lambda x: _below(x, x.b, x.a, 0))
_lanewise("cmhs", lambda x: _below(x, x.b, x.a, 1))
_lanewise("cmgt", lambda x: _below(x, x.b, x.a, 0), signed=True)
_lanewise("cmge", lambda x: _below(x, x.b, x.a, 1), signed=True)
_lanewise("cmlt", lambda x: _below(x, x.a, x.b, 0), signed=True)
_lanewise("cmle", lambda x: _below(x, x.a, x.b, 1), signed=True)


def _narrow(state: State, instruction: Instruction) -> None:
    graph, (target, source, *amount) = state.graph, instruction.operands
    lanes = [graph.high(x, amount[0].value if amount else 0) for x in _nodes(state, source)]
    kept = read_bytes(state, target)[:8] if instruction.name[-1] == "2" else []
    write_bytes(state, target, kept + _pack(graph, lanes, target.size))


def _add_neighbours(state: State, instruction: Instruction) -> None:
    graph, (target, *sources) = state.graph, instruction.operands
    lanes = [x for source in sources for x in _nodes(state, source)]
    size = len(lanes) // target.count
    sums = [graph.sum((1, x) for x in lanes[i : i + size]) for i in range(0, len(lanes), size)]
    write_bytes(state, target, _pack(graph, sums, target.size))


def _select(graph: Graph, mask: Node, ones: Node, zeros: Node) -> Node:
    differing = graph.bitwise("and", graph.bitwise("xor", zeros, ones), mask)
    return graph.bitwise("xor", zeros, differing)


_BITWISE: dict[str, Callable[[Graph, Node, Node, Node, int], Node]] = {
    "and": lambda g, _, a, b, n: g.bitwise("and", a, b),
    "orr": lambda g, _, a, b, n: g.bitwise("or", a, b),
    "eor": lambda g, _, a, b, n: g.bitwise("xor", a, b),
    "bic": lambda g, _, a, b, n: g.bitwise("and", a, inverse(g, b, n)),
    "orn": lambda g, _, a, b, n: g.bitwise("or", a, inverse(g, b, n)),
    "mvn": lambda g, _, a, b, n: inverse(g, b, n),
    "bsl": lambda g, old, a, b, n: _select(g, old, a, b),
    "bit": lambda g, old, a, b, n: _select(g, b, a, old),
    "bif": lambda g, old, a, b, n: _select(g, b, old, a),
}


def _bitwise(state: State, instruction: Instruction) -> None:
    """These name lanes of bytes, whatever the data is; so the operands' own lanes are kept."""
    graph, operands = state.graph, instruction.operands
    target, last = operands[0], operands[-1]
    if isinstance(last, Immediate):
        second = scatter(graph.constant(last.value), target.size) * target.count
    else:
        second = read_bytes(state, last)
    first = read_bytes(state, operands[-2]) if instruction.name != "mvn" else second
    old = read_bytes(state, target) if instruction.name in ("bsl", "bit", "bif") else second
    size = max(map(_lane_size, (old, first, second)))
    words = ([gather(graph, x) for x in parts(data, size)] for data in (old, first, second))
    rule = _BITWISE[instruction.name]
    lanes = [rule(graph, x, a, b, 8 * size) for x, a, b in zip(*words, strict=True)]
    write_bytes(state, target, _pack(graph, lanes, size))


def _lane_size(data: list[Byte]) -> int:
    """That of the widest word in a vector, constants aside."""
    last = max((i for node, i in data if node.op != "constant"), default=0)
    return min(8, 1 << last.bit_length())


RULES |= dict.fromkeys(("xtn", "xtn2", "shrn", "shrn2"), _narrow)
RULES |= dict.fromkeys(("addp", "addv", "uaddlp", "uaddlv"), _add_neighbours)
RULES |= dict.fromkeys(_BITWISE, _bitwise)
