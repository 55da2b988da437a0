"""A routine between its prologue and its epilogue: how it reaches its arguments, and its loop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from limbsmith.compiler.codegen.shared.emitter import Surroundings
from limbsmith.compiler.codegen.shared.frame import Constants, Frame
from limbsmith.compiler.codegen.shared.instruction_set import InstructionSet
from limbsmith.compiler.codegen.shared.operands import Instruction, Memory, Register
from limbsmith.compiler.ir.order import with_late_stores
from limbsmith.compiler.ir.word import Cell, Op, Word, scratch_words
from limbsmith.compiler.kernels.kernel import Kernel, cells
from limbsmith.compiler.kernels.signature import Signature

PAGE = 4096
Emit = Callable[[Sequence[Op], Surroundings], list[Instruction]]


@dataclass(frozen=True)
class Body(ABC):
    """The arguments for which the machine has no register wait in `slots`."""

    kernel: Kernel
    body: tuple[Instruction, ...]
    memory: Frame
    slots: Mapping[str, Memory]

    @property
    @abstractmethod
    def frame(self) -> int:
        """The bytes of `memory`, padded to align the stack."""

    @property
    def spills(self) -> int:
        return self.memory.spills

    @cached_property
    def registers(self) -> set[str]:
        operands = (operand for instruction in self.body for operand in instruction.operands)
        return {operand.name for operand in operands if isinstance(operand, Register)}

    @property
    def has_table(self) -> bool:
        return self.memory.keeps == "table" and bool(self.memory.constants)

    @property
    def frame_steps(self) -> list[int]:
        """The frame grows a page at a time, each page touched, so no guard page is skipped."""
        pages, rest = divmod(self.frame, PAGE)
        return [PAGE] * pages + [rest] * bool(rest)

    def places_after(self, prologue: int) -> dict[Word, str]:
        real = (instruction for instruction in self.body if instruction.real)
        return {
            word: f"{index}:{register}"
            for index, instruction in enumerate(real, prologue)
            for word, register in instruction.defines.items()
        }


def wants_table(kernel: Kernel) -> bool:
    """Whether it has too many constants to make each time."""
    return kernel.plan.arithmetic.prime.is_montgomery or kernel.signature.overlapping


def lay_out(
    machine: InstructionSet,
    kernel: Kernel,
    ops: Sequence[Op],
    emit: Emit,
    reserved: tuple[str, ...],
) -> tuple[list[Instruction], Frame, dict[str, Memory]]:
    """The instructions of the scheduled `ops`, their memory, and the slots of arguments."""
    signature = kernel.signature
    keeps: Constants = "frame" if signature.count else "registers"
    if wants_table(kernel):
        keeps = "table"
    frame = Frame(machine.stack_pointer, keeps)
    around = Surroundings(frame, reserved)
    further = signature.arguments[len(machine.arguments) :]
    slots = {argument.name: frame.reserve(_at(argument.name)) for argument in further}
    if signature.count or slots:
        return _in_frame(machine, signature, ops, around, emit, slots), frame, slots
    return _in_place(machine, signature, ops, around, emit), frame, slots


def copy(machine: InstructionSet, target: Memory, source: Memory) -> list[Instruction]:
    through = Register(machine.scratch[0])
    return [*machine.move(through, source), *machine.move(target, through)]


def _at(argument: str) -> str:
    return f"ARG_{argument.upper()}"


def _in_place(
    machine: InstructionSet,
    signature: Signature,
    ops: Sequence[Op],
    around: Surroundings,
    emit: Emit,
) -> list[Instruction]:
    """The body reads and writes through its pointers."""
    entry, fresh = [], scratch_words(ops)
    written: dict[str, Word] = {}
    if signature.overlapping:
        ops, around.overlapping = with_late_stores(ops), True
    for argument, register in zip(signature.arguments, machine.arguments, strict=False):
        if register in machine.fixed(ops):
            entry += machine.move(Register(machine.spare), Register(register))
            register = machine.spare
        if argument.kind == "out":
            written[argument.name] = Word(next(fresh), 0)
            around.outputs[written[argument.name]] = register
        else:
            (around.words if argument.kind == "word" else around.pointers)[argument.name] = register
    ops = [
        replace(op, operands=(*op.operands, written[op.cell.argument]))
        if op.kind == "store" and op.cell and op.cell.argument in written
        else op
        for op in ops
    ]
    return entry + emit(ops, around)


def _in_frame(
    machine: InstructionSet,
    signature: Signature,
    ops: Sequence[Op],
    around: Surroundings,
    emit: Emit,
    slots: Mapping[str, Memory],
) -> list[Instruction]:
    """The values live in the frame, so the body needs no pointer and has every register."""
    frame, names = around.frame, (argument.name for argument in signature.arguments)
    pointer = machine.scratch[1]
    registers = dict(zip(names, machine.arguments, strict=False))
    kinds = {argument.name: argument.kind for argument in signature.arguments}
    entry = [Instruction(".comment", ("copy the state into the frame",))]
    leave = [Instruction(".comment", ("copy the result out",))]

    def kept(argument: str) -> Memory:
        if argument in slots:
            return slots[argument]
        slot = frame.reserve(_at(argument))
        entry.extend(machine.move(slot, Register(registers[argument])))
        return slot

    for element in signature.inputs:
        kind, base = kinds[element.argument], registers.get(element.argument, pointer)
        if kind == "word":
            around.slots[cells(element)[0]] = replace(kept(element.argument), width=element.width)
        elif kind != "bits":
            entry += (
                machine.move(Register(base), slots[element.argument]) if base == pointer else []
            )
            for cell in cells(element):
                around.slots[cell] = frame.reserve(element.name.upper())
                entry += copy(machine, around.slots[cell], Memory(base, cell.offset))
    counter = signature.count and kept(signature.count.name)
    if counter:
        around.selector = next(((kept(a), counter) for a in kinds if kinds[a] == "bits"), None)
        for before, after in zip(signature.inputs, signature.outputs, strict=False):
            pairs = zip(cells(before), cells(after), strict=True)
            around.slots |= {new: around.slots[old] for old, new in pairs}
    for name in dict.fromkeys(element.argument for element in signature.outputs):
        base = registers.get(name, pointer)
        leave += machine.move(Register(base), kept(name))
        for element in (e for e in signature.outputs if e.argument == name):
            for cell in cells(element):
                leave += copy(machine, Memory(base, cell.offset), _slot(around, cell, element.name))
    body = emit(ops, around)
    for value, slot in frame.constants.items() if frame.keeps == "frame" else ():
        entry += [
            *machine.move(Register(machine.scratch[0]), value),
            *machine.move(slot, Register(machine.scratch[0])),
        ]
    if signature.count and counter:
        name = signature.count.name
        body = machine.repeated(
            body, Register(registers[name]) if name in registers else counter, counter
        )
    return entry + body + leave


def _slot(around: Surroundings, cell: Cell, name: str) -> Memory:
    if cell not in around.slots:
        around.slots[cell] = around.frame.reserve(name.upper())
    return around.slots[cell]
