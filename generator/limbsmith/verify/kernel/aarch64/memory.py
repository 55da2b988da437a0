"""Loads and stores. None needs an aligned address, but one through sp needs sp aligned."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from limbsmith.verify.kernel.aarch64.decoder import Instruction
from limbsmith.verify.kernel.aarch64.operands import (
    chain,
    parts,
    read,
    read_bytes,
    term,
    write,
    write_bytes,
)
from limbsmith.verify.kernel.aarch64.relocations import within_page
from limbsmith.verify.kernel.aarch64.syntax import SP, Lanes, Memory
from limbsmith.verify.kernel.algebra.graph import IMAGE, Node
from limbsmith.verify.kernel.execution.abi import CALL_ALIGNMENT
from limbsmith.verify.kernel.execution.instruction_set import Register
from limbsmith.verify.kernel.execution.state import Byte, State, gather, scatter
from limbsmith.verify.kernel.verdict import ViolationError

RULES: dict[str, Callable[[State, Instruction], None]] = {}

_NARROW = {"b": 1, "h": 2, "w": 4}


@contextmanager
def _access(state: State, instruction: Instruction) -> Iterator[Node]:
    """Gives the address, and moves the base register before or after it is used."""
    graph, (*registers, place) = state.graph, instruction.operands
    if not isinstance(place, Memory):
        assert instruction.target is not None
        yield graph.pointer(IMAGE, instruction.target)
        return
    base = read(state, place.base)
    if place.base.number == SP and state.stack_residue(state.stack_offset, CALL_ALIGNMENT):
        raise ViolationError(f"uses sp while that is not aligned to {CALL_ALIGNMENT} bytes")
    if place.update and any(_is(x, place.base) for x in registers):
        raise ViolationError("has no defined effect, as it moves a register that it transfers")
    if instruction.target is not None:
        yield within_page(state, base, instruction.target)
        return
    moved = graph.low(graph.sum([(1, base), term(state, place.offset)]), 64)
    if place.update == "before":
        write(state, place.base, moved)
    yield base if place.update == "after" else moved
    if place.update == "after":
        write(state, place.base, moved)


def _is(a: object, b: Register | Lanes) -> bool:
    return isinstance(a, Register | Lanes) and type(a) is type(b) and a.number == b.number


def _size(name: str, register: Register | Lanes) -> int:
    whole = register.size if isinstance(register, Lanes) else register.bits // 8
    return _NARROW.get(name[-1], whole)


def _fetch(state: State, address: Node, size: int) -> list[Byte]:
    guard = address.op == "pointer" and address.data[0] == IMAGE and size == 8
    if guard and state.image.imports.get(address.data[1]) == "__stack_chk_guard":
        return scatter(state.canary, 8)
    return state.load(address, size)


def _load(state: State, instruction: Instruction) -> None:
    graph, name, targets = state.graph, instruction.name, instruction.operands[:-1]
    if len(targets) == 2 and _is(*targets):
        raise ViolationError("has no defined effect, as it loads one register twice")
    size = _size(name, targets[0])
    with _access(state, instruction) as address:
        data = _fetch(state, address, size * len(targets))
    for target, part in zip(targets, parts(data, size), strict=True):
        if name[-2] == "s":
            write(state, target, graph.signed(gather(graph, part), 8 * size))
        else:
            write_bytes(state, target, part)


def _store(state: State, instruction: Instruction) -> None:
    sources = instruction.operands[:-1]
    data = chain([read_bytes(state, x)[: _size(instruction.name, x)] for x in sources])
    with _access(state, instruction) as address:
        state.store(address, data)


def _order(name: str, registers: Sequence[Lanes]) -> list[tuple[int, int]]:
    """Each register and lane, as they lie in memory. Only `ld1` and `st1` do not interleave."""
    places = [(i, lane) for i, x in enumerate(registers) for lane in range(x.count)]
    return places if name[2] == "1" else sorted(places, key=lambda place: place[1])


def _load_lanes(state: State, instruction: Instruction) -> None:
    name, targets = instruction.name, instruction.operands[0]
    size, count, repeats = targets[0].size, targets[0].count, name[-1] == "r"
    with _access(state, instruction) as address:
        data = parts(state.load(address, size * len(targets) * (1 if repeats else count)), size)
    lanes = dict(zip(_order(name, targets), data * count if repeats else data, strict=True))
    for i, target in enumerate(targets):
        write_bytes(state, target, chain([lanes[i, lane] for lane in range(count)]))


def _store_lanes(state: State, instruction: Instruction) -> None:
    sources = instruction.operands[0]
    lanes = [parts(read_bytes(state, x), x.size) for x in sources]
    with _access(state, instruction) as address:
        state.store(address, chain([lanes[i][j] for i, j in _order(instruction.name, sources)]))


for _stem in ("r", "ur"):
    RULES |= {f"ld{_stem}{x}": _load for x in ("", "b", "h", "sb", "sh", "sw")}
    RULES |= {f"st{_stem}{x}": _store for x in ("", "b", "h")}
RULES |= {"ldp": _load, "ldpsw": _load, "stp": _store}
for _count in "1234":
    RULES |= {f"ld{_count}": _load_lanes, f"ld{_count}r": _load_lanes, f"st{_count}": _store_lanes}
