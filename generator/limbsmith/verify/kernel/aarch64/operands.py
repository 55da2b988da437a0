"""Reads and writes the operands of an instruction."""

from collections.abc import Sequence

from limbsmith.verify.kernel.aarch64.syntax import SP, ZERO, Immediate, Lanes, Operand, Shifted
from limbsmith.verify.kernel.algebra.graph import SECRET, Graph, Node
from limbsmith.verify.kernel.execution.bits import shift
from limbsmith.verify.kernel.execution.instruction_set import Register
from limbsmith.verify.kernel.execution.state import Byte, State, gather, scatter
from limbsmith.verify.kernel.verdict import NotProvedError

SHIFTS = {"lsl": "shl", "lsr": "shr", "asr": "sar", "ror": "ror"}
WIDTHS = {"b": 8, "h": 16, "w": 32, "x": 64}


def inverse(graph: Graph, x: Node, bits: int) -> Node:
    return graph.sum([(-1, x)], (1 << bits) - 1)


def extend(graph: Graph, kind: str, x: Node) -> Node:
    """`uxtb`, `sxtw` and their kin. The result may be negative."""
    x = graph.low(x, WIDTHS[kind[3]])
    return graph.signed(x, WIDTHS[kind[3]]) if kind[0] == "s" else x


def read(state: State, operand: Operand, bits: int = 64) -> Node:
    """An operand as an unsigned number, in an operation on `bits` bits."""
    graph = state.graph
    if isinstance(operand, Register):
        if operand.number == ZERO:
            return graph.zero
        return graph.low(state.registers[operand.number], operand.bits)
    if isinstance(operand, Immediate):
        return graph.constant(operand.value % (1 << bits))
    if not isinstance(operand, Shifted):
        raise NotProvedError("unsupported operand")
    x = read(state, operand.register)
    if operand.kind in SHIFTS:
        return shift(state, SHIFTS[operand.kind], x, operand.amount, bits)
    return shift(
        state, "shl", graph.low(extend(graph, operand.kind, x), bits), operand.amount, bits
    )


def term(state: State, operand: Operand, bits: int = 64) -> tuple[int, Node]:
    """A factor and a node whose product is congruent to the operand.

    An index is scaled, which keeps an address affine in it. Data is cut where the shift cuts it.
    """
    if isinstance(operand, Shifted) and operand.kind == "lsl":
        x = read(state, operand.register)
        if not x.taint & SECRET:
            return 1 << operand.amount, x
    return 1, read(state, operand, bits)


def write(state: State, target: Register, value: Node) -> None:
    """Write the low bits of `value` to a general register, and clear the rest of it."""
    value = state.graph.low(value, target.bits)
    if target.number == SP:
        state.move_stack(value)
    elif target.number != ZERO:
        state.registers[target.number] = value


def read_bytes(state: State, operand: Register | Lanes) -> list[Byte]:
    if isinstance(operand, Register):
        return scatter(read(state, operand), operand.bits // 8)
    start = operand.size * (operand.index or 0)
    return state.vectors[operand.number][start : start + operand.size * operand.count]


def write_bytes(state: State, target: Register | Lanes, data: Sequence[Byte]) -> None:
    """One indexed lane leaves the others as they are; any other target clears them."""
    if isinstance(target, Register):
        write(state, target, gather(state.graph, data))
    elif target.index is None:
        state.vectors[target.number] = [*data, *scatter(state.graph.zero, 16 - len(data))]
    else:
        old, start = state.vectors[target.number], target.size * target.index
        state.vectors[target.number] = [*old[:start], *data, *old[start + target.size :]]


def parts(data: list[Byte], size: int) -> list[list[Byte]]:
    return [data[i : i + size] for i in range(0, len(data), size)]


def chain(pieces: Sequence[Sequence[Byte]]) -> list[Byte]:
    return [byte for piece in pieces for byte in piece]
