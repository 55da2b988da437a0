"""Gathers and scatters, of AVX2 and AVX-512. Every address and the mask must be public."""

from limbsmith.verify.kernel.execution.instruction_set import Vector
from limbsmith.verify.kernel.execution.state import State
from limbsmith.verify.kernel.x86.decoder import Instruction, Memory
from limbsmith.verify.kernel.x86.masks import bits_of
from limbsmith.verify.kernel.x86.operands import effective_address, read_bytes
from limbsmith.verify.kernel.x86.vector import SIZES, VectorStep, chain, cut, deliver

# The bytes of each index.
INDEX_BYTES = {
    name: SIZES[index]
    for verb in ("gather", "scatter")
    for index in "dq"
    for name in (f"p{verb}{index}d", f"p{verb}{index}q", f"{verb}{index}ps", f"{verb}{index}pd")
}


def execute(state: State, instruction: Instruction) -> None:
    """Run an instruction of INDEX_BYTES. It leaves its mask clear."""
    graph, op = state.graph, VectorStep(state, instruction)
    storing, width = "scatter" in op.name, INDEX_BYTES[op.name]
    memory, mask = op.operands[0 if storing else 1], instruction.mask or op.operands[2]
    assert isinstance(memory, Memory) and memory.indexes and isinstance(mask, Vector)
    size, base = memory.bits // 8, effective_address(state, memory)
    indexes = op.lanes(read_bytes(state, memory.indexes), width)
    lanes = cut(op.read(int(storing)), size)[: len(indexes)]
    bits = bits_of(graph, read_bytes(state, mask), mask.bits)
    chosen = bits if instruction.mask else bits[8 * size - 1 :: 8 * size]
    for i, index in enumerate(indexes[: len(lanes)]):
        if state.known(chosen[i], "a mask"):
            offset = index if width == 8 else graph.signed(index, 32)
            address = graph.low(graph.sum([(1, base), (memory.scale, offset)]), 64)
            if storing:
                state.store(address, lanes[i])
            else:
                lanes[i] = state.load(address, size)
    state.vectors[mask.number] = op.zeros(len(state.vectors[mask.number]))
    if not storing:
        deliver(state, instruction, chain(lanes))
