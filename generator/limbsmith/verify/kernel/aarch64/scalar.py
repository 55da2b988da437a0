"""What each instruction on general registers computes."""

import functools
from collections.abc import Callable

from limbsmith.verify.kernel.aarch64 import flags
from limbsmith.verify.kernel.aarch64.decoder import Instruction
from limbsmith.verify.kernel.aarch64.operands import (
    SHIFTS,
    chain,
    extend,
    inverse,
    parts,
    read,
    read_bytes,
    term,
    write,
    write_bytes,
)
from limbsmith.verify.kernel.aarch64.relocations import page, within_page
from limbsmith.verify.kernel.aarch64.syntax import LINK, ZERO
from limbsmith.verify.kernel.algebra.graph import IMAGE, POINTER, Graph, Node, to_signed
from limbsmith.verify.kernel.execution.bits import (
    distance,
    filled_stack_address,
    masked_stack_address,
    shift,
)
from limbsmith.verify.kernel.execution.instruction_set import Register
from limbsmith.verify.kernel.execution.rules import Rules
from limbsmith.verify.kernel.execution.state import State
from limbsmith.verify.kernel.verdict import ViolationError

Rule = Callable[[State, Instruction], None]
RULES: Rules[Rule] = Rules()

# Each alias is another instruction, with the zero register at this position.
_WITH_ZERO = {
    "cmp": ("subs", 0),
    "cmn": ("adds", 0),
    "tst": ("ands", 0),
    "neg": ("sub", 1),
    "negs": ("subs", 1),
    "ngc": ("sbc", 1),
    "ngcs": ("sbcs", 1),
    "mvn": ("orn", 1),
    "bfc": ("bfi", 1),
}
_LOGIC = {"and": "and", "bic": "and", "orr": "or", "orn": "or", "eor": "xor", "eon": "xor"}


@RULES.of(*_WITH_ZERO)
def _alias(state: State, instruction: Instruction) -> None:
    (name, position), given = _WITH_ZERO[instruction.name], instruction.operands
    operands = (*given[:position], Register(ZERO, given[0].bits), *given[position:])
    RULES[name](state, instruction._replace(name=name, operands=operands))


@RULES.of("nop", "bti", "csdb")
def _nothing(state: State, instruction: Instruction) -> None:
    pass


@RULES.of("paciasp", "pacibsp")
def _sign_link(state: State, instruction: Instruction) -> None:
    """Whether or not the CPU signs it, only the matching check can make use of it again."""
    signed = ("signed", instruction.name[4], state.stack_offset, state.registers[LINK])
    state.registers[LINK] = state.graph.symbol(signed, 64, POINTER | state.registers[LINK].taint)


@RULES.of("autiasp", "autibsp")
def authenticate_link(state: State, instruction: Instruction) -> None:
    key = instruction.name[4]  # as in retaa and retab
    link = state.registers[LINK]
    name = link.data[0] if link.op == "symbol" else None
    if not isinstance(name, tuple) or name[:3] != ("signed", key, state.stack_offset):
        raise ViolationError("checks a link that was not signed with this key and stack pointer")
    state.registers[LINK] = name[3]


@RULES.of("mov", "movz", "movn")
def _move(state: State, instruction: Instruction) -> None:
    target, source = instruction.operands
    value = read(state, source, target.bits)
    write(state, target, inverse(state.graph, value, 64) if instruction.name == "movn" else value)


@RULES.of("adr", "adrp")
def _address(state: State, instruction: Instruction) -> None:
    assert instruction.target is not None
    if instruction.name == "adrp" and instruction.linked:
        write(state, instruction.operands[0], page(state, instruction.target))
    else:
        write(state, instruction.operands[0], state.graph.pointer(IMAGE, instruction.target))


@RULES.of("add", "sub")
def _add(state: State, instruction: Instruction) -> None:
    target, first, second = instruction.operands
    a, (factor, b) = read(state, first), term(state, second, target.bits)
    if instruction.target is not None:
        write(state, target, within_page(state, a, instruction.target))
    else:
        sign = 1 if instruction.name == "add" else -1
        write(state, target, state.graph.sum([(1, a), (sign * factor, b)]))


@RULES.of("adds", "subs", "adc", "adcs", "sbc", "sbcs")
def _add_with_flags(state: State, instruction: Instruction) -> None:
    name, (target, first, second) = instruction.name, instruction.operands
    sign, carry = 1 if name[0] == "a" else -1, state.graph.zero
    if name[2] == "c":
        carry = flags.condition(state, "hs" if sign == 1 else "lo")
    a, b = read(state, first), read(state, second, target.bits)
    result, raised = flags.add(state, a, sign, b, carry, target.bits)
    write(state, target, result)
    if name[-1] == "s":
        state.flags = raised


@RULES.of("ccmp", "ccmn")
def _compare_if(state: State, instruction: Instruction) -> None:
    graph, (first, second, otherwise, code) = state.graph, instruction.operands
    sign, holds = 1 if instruction.name == "ccmn" else -1, flags.condition(state, code)
    a, b = read(state, first), read(state, second, first.bits)
    _, compared = flags.add(state, a, sign, b, graph.zero, first.bits)

    def flag(name: str, bit: int) -> Node:
        return graph.pick(holds, [graph.constant(otherwise.value >> bit & 1), compared[name]()])

    state.flags = {name: functools.partial(flag, name, bit) for bit, name in enumerate("VCZN")}


@RULES.of(*_LOGIC, "ands", "bics")
def _logic(state: State, instruction: Instruction) -> None:
    graph, name, (target, first, second) = state.graph, instruction.name, instruction.operands
    a, b = read(state, first), read(state, second, target.bits)
    if name[:3] in ("bic", "orn", "eon"):
        b = inverse(graph, b, target.bits)
    on_address = {"and": masked_stack_address, "orr": filled_stack_address}.get(name)
    result = on_address(state, a, b) if on_address else None
    result = graph.low(result or graph.bitwise(_LOGIC[name[:3]], a, b), target.bits)
    write(state, target, result)
    if name[-1] == "s":
        state.flags = flags.of_result(graph, result, target.bits)


def _product(graph: Graph, a: Node, b: Node) -> Node:
    """In one order, so that `mul` and `umulh` cut the same node."""
    return graph.product(a, b) if a.index <= b.index else graph.product(b, a)


@RULES.of("umulh", "smulh")
def _multiply_high(state: State, instruction: Instruction) -> None:
    graph, (target, first, second) = state.graph, instruction.operands
    a, b = read(state, first), read(state, second)
    if instruction.name == "smulh":
        a, b = graph.signed(a, 64), graph.signed(b, 64)
    write(state, target, graph.high(_product(graph, a, b), 64))


@RULES.of(*(x for op in ("mul", "mneg", "madd", "msub") for x in (op, f"u{op}l", f"s{op}l")))
def _multiply(state: State, instruction: Instruction) -> None:
    graph, name, (target, *sources) = state.graph, instruction.name, instruction.operands
    a, b, *addend = (read(state, source) for source in sources)
    if name[0] == "s":
        a, b = graph.signed(a, 32), graph.signed(b, 32)
    elif name in ("madd", "msub"):
        # The low half is the same whatever the signs; a small negative constant stays small.
        a, b = (
            graph.constant(to_signed(x.data, target.bits)) if x.op == "constant" else x
            for x in (a, b)
        )
    sign = -1 if "neg" in name or "sub" in name else 1
    write(state, target, graph.sum([*((1, x) for x in addend), (sign, _product(graph, a, b))]))


@RULES.of(*SHIFTS)
def _shift(state: State, instruction: Instruction) -> None:
    target, source, amount = instruction.operands
    count = distance(state, read(state, amount)) % target.bits
    x = read(state, source)
    write(state, target, shift(state, SHIFTS[instruction.name], x, count, target.bits))


@RULES.of("extr")
def _extract(state: State, instruction: Instruction) -> None:
    graph, (target, high, low, start) = state.graph, instruction.operands
    kept, entering = graph.high(read(state, low), start.value), read(state, high)
    write(
        state, target, graph.join(kept, target.bits - start.value, graph.low(entering, start.value))
    )


@RULES.of("sxtb", "sxth", "sxtw", "uxtb", "uxth")
def _extend(state: State, instruction: Instruction) -> None:
    target, source = instruction.operands
    write(state, target, extend(state.graph, instruction.name, read(state, source)))


def _insert(state: State, target: Register, start: int, width: int, field: Node) -> None:
    graph, old = state.graph, read(state, target)
    above = graph.join(field, width, graph.high(old, start + width))
    write(state, target, graph.join(old, start, above))


@RULES.of("movk")
def _move_and_keep(state: State, instruction: Instruction) -> None:
    target, source = instruction.operands
    _insert(state, target, source.shift, 16, state.graph.constant(source.value >> source.shift))


@RULES.of("ubfx", "sbfx", "bfxil", "ubfiz", "sbfiz", "bfi")
def _bit_field(state: State, instruction: Instruction) -> None:
    graph, name, (target, source, lowest, size) = (
        state.graph,
        instruction.name,
        instruction.operands,
    )
    taken, put = (lowest.value, 0) if "x" in name else (0, lowest.value)
    field = graph.field(read(state, source), taken, size.value)
    if name[0] == "b":
        _insert(state, target, put, size.value, field)
        return
    if name[0] == "s":
        field = graph.low(graph.signed(field, size.value), target.bits - put)
    write(state, target, graph.join(graph.zero, put, field))


@RULES.of("rev", "rev16", "rev32")
def _reverse_bytes(state: State, instruction: Instruction) -> None:
    target, source = instruction.operands
    groups = parts(read_bytes(state, source), int(instruction.name[3:] or target.bits) // 8)
    write_bytes(state, target, chain([group[::-1] for group in groups]))


def _changed(graph: Graph, how: str, x: Node, bits: int) -> Node:
    forms = {"el": (1, 0), "inc": (1, 1), "inv": (-1, (1 << bits) - 1), "neg": (-1, 0)}
    factor, constant = forms[how]
    return graph.low(graph.sum([(factor, x)], constant), bits)


@RULES.of("csel", "csinc", "csinv", "csneg")
def _select(state: State, instruction: Instruction) -> None:
    graph, (target, first, second, code) = state.graph, instruction.operands
    other = _changed(graph, instruction.name[2:], read(state, second), target.bits)
    write(state, target, graph.pick(flags.condition(state, code), [other, read(state, first)]))


@RULES.of("cinc", "cinv", "cneg")
def _change_if(state: State, instruction: Instruction) -> None:
    graph, (target, source, code) = state.graph, instruction.operands
    x, holds = read(state, source), flags.condition(state, code)
    if instruction.name == "cinc":  # a sum, not a choice: compilers add carries so
        write(state, target, graph.sum([(1, x), (1, holds)]))
    else:
        changed = _changed(graph, instruction.name[1:], x, target.bits)
        write(state, target, graph.pick(holds, [x, changed]))


@RULES.of("cset", "csetm")
def _set_if(state: State, instruction: Instruction) -> None:
    target, code = instruction.operands
    sign = 1 if instruction.name == "cset" else -1
    write(state, target, state.graph.sum([(sign, flags.condition(state, code))]))
