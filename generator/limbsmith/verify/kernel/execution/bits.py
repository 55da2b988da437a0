"""Operations on machine words that the rules of every instruction set need."""

from limbsmith.verify.kernel.algebra.graph import SECRET, Graph, Node
from limbsmith.verify.kernel.execution.state import STACK, State
from limbsmith.verify.kernel.verdict import NotProvedError


def overflows(graph: Graph, signed: Node, bits: int) -> Node:
    """1 if a number does not fit `bits` bits in two's complement, else 0."""
    window = graph.high(graph.sum([(1, signed)], 1 << (bits - 1)), bits)
    return graph.sum([(-1, graph.is_zero(graph.low(window, bits), bits))], 1)


def masked_stack_address(state: State, address: Node, mask: Node) -> Node | None:
    """An address rounded down, or what that takes off it: the two ways to align a stack."""
    if address.op != "pointer" or mask.op != "constant":
        return None
    if address.data[0] != STACK:
        return state.aligned_argument(address, (1 << 64) - mask.data)
    offset = address.data[1]
    if (alignment := (1 << 64) - mask.data).bit_count() == 1:
        return state.graph.pointer(STACK, state.aligned(offset, alignment))
    if (alignment := mask.data + 1).bit_count() == 1:
        return state.graph.constant(state.stack_residue(offset, alignment))
    return None


def filled_stack_address(state: State, address: Node, mask: Node) -> Node | None:
    """An address with some low bits set, which is how clang adds to one that it has aligned."""
    if address.op != "pointer" or address.data[0] != STACK or mask.op != "constant":
        return None
    residue = state.stack_residue(address.data[1], 1 << mask.bits)
    return state.graph.pointer(STACK, address.data[1] + (mask.data & ~residue))


def distance(state: State, node: Node) -> int:
    """A shift count. One that depends on data is legal, but outside this prover."""
    if node.taint & SECRET:
        raise NotProvedError("a shift count depends on data")
    return state.known(node, "a shift count")


def shift(state: State, name: str, x: Node, count: int, bits: int) -> Node:
    """shl, shr, sar, rol or ror of a word, by 0 <= count <= bits."""
    graph = state.graph
    if name == "shr":
        return graph.high(x, count)
    if name == "sar" and count >= bits - 1:
        return graph.low(graph.sum([(-1, graph.high(x, bits - 1))]), bits)
    if name == "sar":
        return graph.low(graph.high(graph.signed(x, bits), count), bits)
    if name == "ror":
        count = bits - count
    entering = graph.zero if name == "shl" else graph.high(x, bits - count)
    return graph.join(entering, count, graph.low(x, bits - count))
