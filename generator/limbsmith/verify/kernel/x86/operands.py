"""Reads and writes the operands of an instruction."""

from limbsmith.verify.kernel.algebra.graph import IMAGE, Node
from limbsmith.verify.kernel.execution.instruction_set import Register, Vector
from limbsmith.verify.kernel.execution.state import STACK, Byte, State, gather, scatter
from limbsmith.verify.kernel.verdict import NotProvedError, ViolationError
from limbsmith.verify.kernel.x86.decoder import RSP, Immediate, Memory, Operand

_CANARY = Memory(64, None, displacement=0x28, space="thread")


def effective_address(state: State, operand: Memory, bits: int = 64) -> Node:
    graph = state.graph
    if operand.space == "thread":
        raise NotProvedError("uses thread-local storage")
    terms, displacement = [], operand.displacement
    if operand.space == "image":
        terms, displacement = [(1, graph.pointer(IMAGE, displacement))], 0
    if operand.base is not None:
        terms.append((1, graph.low(state.registers[operand.base], bits)))
    if operand.index is not None:
        terms.append((operand.scale, graph.low(state.registers[operand.index], bits)))
    return graph.low(graph.sum(terms, displacement), bits)


def require_aligned(state: State, operand: Memory) -> None:
    size = operand.bits // 8
    name, offset = state.locate(effective_address(state, operand), size, writing=False)
    if name == STACK:
        aligned = state.stack_residue(offset, size) == 0
    elif name == IMAGE and (segment := state.image.segment(offset)):
        aligned = segment.alignment >= size and offset % size == 0
    else:
        aligned = False
    if not aligned:
        raise ViolationError(f"needs an address aligned to {size} bytes, which it may not be")


def read(state: State, operand: Operand, bits: int | None = None) -> Node:
    """An operand as an unsigned number; `bits` is the size of an immediate."""
    graph = state.graph
    if isinstance(operand, Register):
        return graph.field(state.registers[operand.number], operand.start, operand.bits)
    if isinstance(operand, Immediate):
        return graph.constant(operand.value % (1 << (bits or 64)))
    if operand == _CANARY:
        return state.canary
    return gather(graph, read_bytes(state, operand))


def read_bytes(state: State, operand: Operand) -> list[Byte]:
    size = operand.bits // 8
    if isinstance(operand, Vector):
        return state.vectors[operand.number][:size]
    if isinstance(operand, Memory):
        return state.load(effective_address(state, operand), size)
    return scatter(read(state, operand), size)


def write(state: State, operand: Operand, value: Node) -> None:
    """Write the low bits of `value` to a general register or to memory."""
    graph = state.graph
    value = graph.low(value, operand.bits)
    if isinstance(operand, Memory):
        state.store(effective_address(state, operand), scatter(value, operand.bits // 8))
        return
    if not isinstance(operand, Register):
        raise NotProvedError("unsupported operand")
    if operand.bits < 32:
        old = state.registers[operand.number]
        above = graph.high(old, operand.start + operand.bits)
        value = graph.join(old, operand.start, graph.join(value, operand.bits, above))
    if operand.number == RSP:
        state.move_stack(value)
    else:
        state.registers[operand.number] = value
