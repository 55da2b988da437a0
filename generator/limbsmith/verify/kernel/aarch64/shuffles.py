"""The Advanced SIMD instructions that only move bytes about, and so make no nodes."""

from collections.abc import Callable

from limbsmith.verify.kernel.aarch64.decoder import Instruction
from limbsmith.verify.kernel.aarch64.operands import chain, parts, read_bytes, write, write_bytes
from limbsmith.verify.kernel.aarch64.syntax import Lanes
from limbsmith.verify.kernel.algebra.graph import SECRET
from limbsmith.verify.kernel.execution.rules import Rules
from limbsmith.verify.kernel.execution.state import State, gather, scatter
from limbsmith.verify.kernel.verdict import NotProvedError

Rule = Callable[[State, Instruction], None]
RULES: Rules[Rule] = Rules()


@RULES.of("mov", "umov", "fmov", "dup")
def _move(state: State, instruction: Instruction) -> None:
    target, source = instruction.operands
    if instruction.name == "fmov" and any(
        isinstance(x, Lanes) and x.size == 2 for x in (target, source)
    ):
        raise NotProvedError("unknown instruction")  # not every CPU has half precision
    data = read_bytes(state, source)
    if isinstance(target, Lanes):
        data = data[: target.size] * target.count if instruction.name == "dup" else data
        data = data[: target.size * target.count]
    write_bytes(state, target, data)


@RULES.of("smov")
def _move_signed(state: State, instruction: Instruction) -> None:
    graph, (target, source) = state.graph, instruction.operands
    write(state, target, graph.signed(gather(graph, read_bytes(state, source)), 8 * source.size))


@RULES.of("movi", "mvni")
def _move_immediate(state: State, instruction: Instruction) -> None:
    target, source = instruction.operands
    value = (~source.value if instruction.name == "mvni" else source.value) % (1 << 8 * target.size)
    write_bytes(state, target, scatter(state.graph.constant(value), target.size) * target.count)


@RULES.of("ext")
def _extract(state: State, instruction: Instruction) -> None:
    target, low, high, start = instruction.operands
    if start.value >= target.count:
        raise NotProvedError("unknown instruction")
    both = read_bytes(state, low) + read_bytes(state, high)
    write_bytes(state, target, both[start.value : start.value + target.count])


@RULES.of(*(kind + half for kind in ("zip", "uzp", "trn") for half in "12"))
def _permute(state: State, instruction: Instruction) -> None:
    name, (target, *sources) = instruction.name, instruction.operands
    a, b = (parts(read_bytes(state, x), target.size) for x in sources)
    second, half = int(name[3] == "2"), target.count // 2
    if name[:3] == "uzp":
        write_bytes(state, target, chain((a + b)[second::2]))
        return
    taken = slice(second * half, second * half + half) if name[0] == "z" else slice(second, None, 2)
    write_bytes(state, target, chain([x + y for x, y in zip(a[taken], b[taken], strict=True)]))


@RULES.of("rev16", "rev32", "rev64")
def _reverse(state: State, instruction: Instruction) -> None:
    target, source = instruction.operands
    groups = parts(read_bytes(state, source), int(instruction.name[3:]) // 8)
    write_bytes(state, target, chain([chain(parts(x, target.size)[::-1]) for x in groups]))


@RULES.of("tbl", "tbx")
def _look_up(state: State, instruction: Instruction) -> None:
    graph, (target, tables, control) = state.graph, instruction.operands
    table = chain([read_bytes(state, x) for x in tables])
    lanes = [gather(graph, [x]) for x in read_bytes(state, control)]
    if any(x.taint & SECRET for x in lanes):  # legal, as the table is in registers
        raise NotProvedError("a permutation depends on data")
    indexes = [state.known(x, "an index") for x in lanes]
    beyond = read_bytes(state, target) if instruction.name == "tbx" else scatter(graph.zero, 16)
    write_bytes(
        state, target, [table[x] if x < len(table) else beyond[i] for i, x in enumerate(indexes)]
    )
