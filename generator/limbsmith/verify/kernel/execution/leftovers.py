"""Looks for secrets in the registers that a function need not preserve."""

from collections.abc import Iterator

from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.execution.state import State


def uncleared_register(state: State) -> str:
    """The name of a register that may hold a secret at this return; empty if all are cleared."""
    is_harmless = state.footprint.is_harmless
    return next((name for name, node in _scratch(state) if not is_harmless(node)), "")


def _scratch(state: State) -> Iterator[tuple[str, Node]]:
    abi, cpu = state.abi, state.cpu
    for number, node in enumerate(state.registers):
        if number == abi.result and state.footprint.result_bits:
            node = state.graph.high(node, state.footprint.result_bits)
        if number not in abi.preserved:
            yield cpu.general_names[number], node
    for features, count, size in cpu.vector_files:
        if any(map(state.lacks, features)):
            continue
        for number in range(count):
            kept = abi.preserved_vector_bytes if number in abi.preserved_vectors else 0
            for node, _ in state.vectors[number][kept:size]:
                yield cpu.vector_names[number], node
    for name in cpu.flag_names:
        yield f"the flag {name}", state.flag(name)
