"""Lays out a fused kernel with its products as calls, and every field value in memory.

Unrolled, a step of four ladders can overflow the cache of decoded instructions. The result is word
IR with the ops of `spills`, and `call`, which makes the `amount`-th of its calls.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from limbsmith.compiler.ir.word import Cell, Op, Word
from limbsmith.compiler.kernels.kernel import Kernel, cells
from limbsmith.compiler.kernels.shared import Use, factors
from limbsmith.compiler.plan import Step
from limbsmith.contract import Element

Place = Cell | int  # in an argument, or in a slot
Home = Sequence[Place]  # of each limb of a value


@dataclass(frozen=True)
class Call:
    callee: Kernel
    places: tuple[Place, ...]  # the first limb of the result, and of each operand


class KernelWithCalls:
    """`ops` come from the kernel's, or from the same after a dialect's own changes."""

    def __init__(self, kernel: Kernel, ops: Sequence[Op], callees: Mapping[Use, Kernel]) -> None:
        self.kernel = kernel
        self.ops: list[Op] = []
        self.calls: list[Call] = []
        self._indices = count(1 + max(word.index for op in ops for word in op.results))
        self._unmarked: dict[Word, Place] = {}  # results of calls, not yet in a register
        signature, steps = kernel.signature, kernel.plan.steps
        self._homes: dict[str, Home] = {e.name: cells(e) for e in signature.inputs}
        outputs = list(zip(kernel.plan.program.outputs, signature.outputs, strict=True))
        for position, step in enumerate(steps):
            name = step.node.name
            live = {operand for later in steps[position:] for operand in later.node.operands}
            live.update(kernel.plan.program.outputs)
            taken = [home for value, home in self._homes.items() if value in live]
            self._homes[name] = home = self._free_home(dict(outputs).get(name), taken, step)
            self._mark([word for word, place in self._unmarked.items() if place in home])
            if callee := callees.get((kernel, step)):
                self._call(callee, step)
            else:
                self._inline([op for op in ops if op.node == name and not op.cell], step)
        self._mark(list(self._unmarked))
        for name, element in outputs:
            if (home := self._homes[name]) != cells(element):
                for source, goal, word in zip(home, cells(element), self._words(name), strict=True):
                    self._put(goal, self._fetch(source, word, ""), "")

    def _words(self, name: str) -> Sequence[Word]:
        return self.kernel.values[name].words

    def _free_home(self, output: Element | None, taken: Sequence[Home], step: Step) -> Home:
        """An output goes straight to its argument, unless something there is still needed."""
        signature = self.kernel.signature
        apart = output and not signature.overlapping and output.argument not in signature.aliases
        if output and apart and cells(output) not in taken:
            return cells(output)
        size = len(step.bound.limbs)
        return next(h for h in (range(i, i + size) for i in count(0, size)) if h not in taken)

    def _call(self, callee: Kernel, step: Step) -> None:
        name = step.node.name
        places = tuple(self._homes[value][0] for value in (name, *factors(self.kernel, step)))
        self.ops.append(Op("call", (), (), len(self.calls), node=name))
        self.calls.append(Call(callee, places))
        self._unmarked.update(zip(self._words(name), self._homes[name], strict=True))

    def _mark(self, words: Sequence[Word]) -> None:
        """The prover's marks are on registers. A late load never waits for its store."""
        for word in words:
            copy = self._fetch(self._unmarked.pop(word), word, "")
            self.ops.append(Op("copy", (word,), (copy,)))

    def _inline(self, ops: Sequence[Op], step: Step) -> None:
        name = step.node.name
        waiting = {
            word: place
            for operand in step.node.operands
            for word, place in zip(self._words(operand), self._homes[operand], strict=True)
        }
        fetched: dict[Word, Word] = {}

        def take(word: Word) -> Word:
            if word in self._unmarked:
                self._mark([word])
                del waiting[word]
            elif word in waiting and word.constant is None:
                fetched[word] = self._fetch(waiting.pop(word), word, name)
            return fetched.get(word, word)

        unstored = dict(zip(self._homes[name], self._words(name), strict=True))
        for op in ops:
            self.ops.append(replace(op, operands=tuple(map(take, op.operands))))
            for place in [place for place, word in unstored.items() if word in op.results]:
                self._put(place, unstored.pop(place), name)
        for place, word in unstored.items():
            self._put(place, take(word), name)

    def _fetch(self, place: Place, word: Word, node: str) -> Word:
        copy = Word(next(self._indices), word.high)
        if isinstance(place, Cell):
            self.ops.append(Op("load", (copy,), (), cell=place, node=node))
        else:
            self.ops.append(Op("reload", (copy,), (), place, node=node))
        return copy

    def _put(self, place: Place, word: Word, node: str) -> None:
        if isinstance(place, Cell):
            self.ops.append(Op("store", (), (word,), cell=place, node=node))
        else:
            self.ops.append(Op("spill", (), (word,), place, node=node))
