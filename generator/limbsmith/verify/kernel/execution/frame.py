"""A routine's arguments in a CPU: the state on entry, and what must hold on return."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from limbsmith.contract import Argument, Element, Routine
from limbsmith.verify.kernel.algebra.graph import POINTER, UNDEFINED, Graph, Node
from limbsmith.verify.kernel.execution.abi import WORD, Abi
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.execution.state import STACK, Region, State, gather, scatter
from limbsmith.verify.kernel.verdict import NotProvedError, ViolationError

Limbs = tuple[Node, ...]
Shared = tuple[tuple[str, ...], ...]  # the groups of arguments that are one pointer
WRITTEN = ("out", "inout")


@dataclass(frozen=True)
class Variant:
    """One way of being called: which arguments are one pointer, and how the stack is aligned."""

    shared: Shared = ()
    stack_phase: int = 0

    def __str__(self) -> str:
        return " and ".join(" = ".join(group) for group in self.shared)


def _partitions(names: Sequence[str]) -> Iterator[list[tuple[str, ...]]]:
    if not names:
        yield []
        return
    for groups in _partitions(names[1:]):
        yield [(names[0],), *groups]
        for i, group in enumerate(groups):
            yield [*groups[:i], (names[0], *group), *groups[i + 1 :]]


def aliasings(routine: Routine) -> Iterator[Shared]:
    """Each allowed way to alias a written argument with others, beginning with no aliasing."""
    written = {argument.name for argument in routine.arguments if argument.kind in WRITTEN}
    for groups in _partitions(routine.aliases):
        shared = tuple(group for group in groups if len(group) > 1)
        if all(written.intersection(group) for group in shared):
            yield shared


def limb_offsets(element: Element) -> list[int]:
    return [element.offset + i * element.stride for i in range(len(element.bound.limbs))]


def _bytes_of(element: Element) -> set[tuple[str, int]]:
    spans = itertools.product(limb_offsets(element), range(element.width))
    return {(element.argument, offset + i) for offset, i in spans}


def kept_inputs(routine: Routine) -> list[int]:
    """The inputs that share a writable argument with the outputs, but no byte."""
    writable = {argument.name for argument in routine.arguments if argument.kind == "inout"}
    changed = set().union(*map(_bytes_of, routine.outputs))
    return [
        i
        for i, element in enumerate(routine.inputs)
        if element.argument in writable and changed.isdisjoint(_bytes_of(element))
    ]


def limb_addresses(graph: Graph, base: Node, element: Element) -> list[Node]:
    return [graph.low(graph.sum([(1, base)], offset), 64) for offset in limb_offsets(element)]


def read_element(state: State, base: Node, element: Element) -> Limbs:
    addresses = limb_addresses(state.graph, base, element)
    return tuple(gather(state.graph, state.load(address, element.width)) for address in addresses)


def pass_arguments(state: State, words: Sequence[tuple[Node, int]]) -> None:
    """Puts each (word, size in bytes) in its register or stack slot, and junk in the rest of it."""
    graph, registers = state.graph, state.abi.arguments
    for position, (word, size) in enumerate(words):
        if size < WORD:
            word = graph.join(word, 8 * size, graph.undefined(8 * (WORD - size)))
        if position < len(registers):
            state.registers[registers[position]] = word
        else:
            state.memory[STACK].update(enumerate(scatter(word, WORD), state.stack_top))
            state.stack_top += WORD


def require_preserved(entry: State, state: State) -> None:
    """Checks that the callee-saved registers are as they were on entry."""
    abi, cpu = state.abi, state.cpu
    for number in abi.preserved:
        if state.registers[number] is not entry.registers[number]:
            raise ViolationError(f"does not preserve {cpu.general_names[number]}")
    for number in abi.preserved_vectors:
        kept = abi.preserved_vector_bytes
        now, before = (gather(state.graph, x.vectors[number][:kept]) for x in (state, entry))
        if now is not before:
            raise ViolationError(f"does not preserve {cpu.vector_names[number]}")


class Frame:
    """One call of a routine.

    Aliased arguments stay separate regions that see each other's stores. Code that reads its
    inputs before it overwrites them thus makes the same nodes as without aliasing.
    """

    def __init__(
        self, graph: Graph, image: Image, routine: Routine, variant: Variant, abi: Abi
    ) -> None:
        if routine.symbol in image.weak:
            raise NotProvedError("is weak or COMDAT, so the linker may put other code in its place")
        self.graph, self.routine = graph, routine
        self.kinds = {argument.name: argument.kind for argument in routine.arguments}
        state = self._entry = State(graph, image, image.instruction_set, abi)
        state.address, state.stack_phase = image.entry(routine.symbol), variant.stack_phase
        state.overlapping = routine.overlapping
        for argument in routine.arguments:
            if argument.kind not in ("word", "count"):
                size = None if argument.kind == "bits" else argument.size
                state.regions[argument.name] = Region(size, argument.kind in WRITTEN)
                state.memory[argument.name] = {}
        for group in variant.shared:
            if any(self.kinds[name] not in ("in", *WRITTEN) for name in group):
                raise NotProvedError(f"cannot follow {variant}")
            state.mirrors.update(dict.fromkeys(group, group))
        for element in routine.inputs:
            self._place(element)
        self.inputs = [self._input(element) for element in routine.inputs]

    def _place(self, element: Element) -> None:
        state, name = self._entry, element.argument
        if self.kinds[name] not in ("in", "inout"):
            return
        views = state.mirrors.get(name, ())
        if sum(self.kinds[view] in WRITTEN for view in views) < 2:
            views = (name,)
        for offset in limb_offsets(element):
            limb = self.graph.symbol((name, offset), 8 * element.width)
            for view in views:
                state.memory[view].update(enumerate(scatter(limb, element.width), offset))

    def _input(self, element: Element) -> Limbs:
        name = element.argument
        if self.kinds[name] == "bits":
            return ()  # a different byte in each round
        if self.kinds[name] == "word":
            return (self._word(next(a for a in self.routine.arguments if a.name == name)),)
        return read_element(self._entry, self.graph.pointer(name), element)

    def _word(self, argument: Argument) -> Node:
        return self.graph.symbol((argument.name,), 8 * argument.size)

    def enter(self, count: Node | None = None) -> State:
        state = self._entry.copy()
        pass_arguments(
            state, [self._passed(argument, count) for argument in self.routine.arguments]
        )
        return state

    def _passed(self, argument: Argument, count: Node | None) -> tuple[Node, int]:
        if argument.kind == "word":
            return self._word(argument), argument.size
        if argument.kind == "count":
            assert count is not None
            return count, WORD
        return self.graph.pointer(argument.name), WORD

    def leave(self, state: State) -> list[Limbs]:
        """Check a state at the routine's return, and read the outputs from it."""
        graph = self.graph
        require_preserved(self._entry, state)
        for i in kept_inputs(self.routine):
            element = self.routine.inputs[i]
            limbs = read_element(state, graph.pointer(element.argument), element)
            if limbs != self.inputs[i] and element.argument not in state.mirrors:
                raise ViolationError(f"changes its input {element.name}")
        outputs = []
        for element in self.routine.outputs:
            outputs.append(read_element(state, graph.pointer(element.argument), element))
            for i, limb in enumerate(outputs[-1]):
                if limb.taint & (UNDEFINED | POINTER):
                    cause = "something undefined" if limb.taint & UNDEFINED else "an address"
                    # A compiler may well compute on junk in bits that it later discards.
                    kind = ViolationError if self.routine.style == "assembly" else NotProvedError
                    raise kind(f"{element.name}[{i}] depends on {cause}")
        return outputs
