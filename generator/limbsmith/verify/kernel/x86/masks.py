"""The mask registers of AVX-512: their bits, and the instructions that work on them alone."""

from collections.abc import Callable, Sequence

from limbsmith.verify.kernel.algebra.graph import BITWISE, Graph, Node
from limbsmith.verify.kernel.execution.state import State, gather, scatter
from limbsmith.verify.kernel.x86.decoder import Instruction
from limbsmith.verify.kernel.x86.vector import SIZES, Bytes, VectorStep, deliver

MaskBits = list[Node]  # each 0 or 1, the lowest first


def bits_of(graph: Graph, data: Bytes, count: int) -> MaskBits:
    return [_bit(graph, data[i // 8][0], 8 * data[i // 8][1] + i % 8) for i in range(count)]


def _bit(graph: Graph, x: Node, position: int) -> Node:
    """Looks through the packing of a mask, so that a lane depends on its own bit alone."""
    if position >= x.bits:
        return graph.zero
    if x.op == "join":
        low, high = x.args
        is_low = position < x.data
        return _bit(graph, low, position) if is_low else _bit(graph, high, position - x.data)
    if x.op in ("low", "high") and x.args[0].op in ("join", "low", "high"):
        return _bit(graph, x.args[0], position + x.data if x.op == "high" else position)
    return graph.field(x, position, 1)


def packed(graph: Graph, bits: Sequence[Node]) -> Bytes:
    word = graph.zero
    for bit in reversed(bits):
        word = graph.join(bit, 1, word)
    return scatter(word, 8)


def flipped(graph: Graph, bit: Node) -> Node:
    return graph.low(graph.sum([(-1, bit)], 1), 1)


def _operand(op: VectorStep, position: int, size: int) -> MaskBits:
    return bits_of(op.graph, op.read(position), 8 * size)


def _move(op: VectorStep, size: int) -> Bytes:
    return scatter(gather(op.graph, op.source()[:size]), size)


def _not(op: VectorStep, size: int) -> Bytes:
    return packed(op.graph, [flipped(op.graph, x) for x in _operand(op, -1, size)])


def _logic(op: VectorStep, size: int) -> Bytes:
    graph, name = op.graph, op.name[1:-1]
    a, b = _operand(op, -2, size), _operand(op, -1, size)
    if name == "andn":
        a = [flipped(graph, x) for x in a]
    plain = {"andn": "and", "xnor": "xor"}.get(name, name)
    bits = [graph.bitwise(plain, x, y) for x, y in zip(a, b, strict=True)]
    return packed(graph, [flipped(graph, x) for x in bits] if name == "xnor" else bits)


def _shift(op: VectorStep, size: int) -> Bytes:
    bits, zeros = _operand(op, -1, size), [op.graph.zero] * op.bits(0, 8)
    moved = (zeros + bits)[: len(bits)] if op.name[-2] == "l" else bits[len(zeros) :]
    return packed(op.graph, moved)


def _unpack(op: VectorStep, size: int) -> Bytes:
    return packed(op.graph, _operand(op, -1, size // 2) + _operand(op, -2, size // 2))


_KINDS = {"mov": _move, "not": _not, "shiftl": _shift, "shiftr": _shift}
_KINDS |= dict.fromkeys((*BITWISE, "andn", "xnor"), _logic)
RULES: dict[str, Callable[[VectorStep, int], Bytes]] = {
    f"k{kind}{letter}": rule for kind, rule in _KINDS.items() for letter in SIZES
}
RULES |= dict.fromkeys(("kunpckbw", "kunpckwd", "kunpckdq"), _unpack)


def execute(state: State, instruction: Instruction) -> None:
    """Run an instruction of RULES. Its last letter gives the size of the result."""
    op = VectorStep(state, instruction)
    deliver(state, instruction, RULES[op.name](op, SIZES[op.name[-1]]))
