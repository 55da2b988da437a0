"""From a routine to its rounds: what it makes of its inputs each time it applies its operation.

A routine with a count n is handled by induction. It is run with n = 0; then through its first
round; then from an invariant that describes the CPU after any k >= 1 rounds, through one more.
The invariant is guessed from the first round and weakened until a round preserves it.
"""

from dataclasses import dataclass, field
from typing import Any

from limbsmith.verify.kernel.algebra.graph import IMAGE, Node
from limbsmith.verify.kernel.execution import counts
from limbsmith.verify.kernel.execution.abi import CALL_ALIGNMENT
from limbsmith.verify.kernel.execution.calls import SummarisedCall
from limbsmith.verify.kernel.execution.counts import Affine, Domain
from limbsmith.verify.kernel.execution.executor import Branch, Executor
from limbsmith.verify.kernel.execution.frame import Frame, Limbs
from limbsmith.verify.kernel.execution.state import Byte, State
from limbsmith.verify.kernel.execution.wellformed import carried_inputs
from limbsmith.verify.kernel.verdict import NotProvedError

Location = tuple[Any, ...]

_MOST = (1 << 64) - 1
# The corners (n, k) of: any round, a round that is the last, and one that is not.
_FIRST = ([(1, 0), (_MOST, 0)], [(1, 0)], [(2, 0), (_MOST, 0)])
_LATER = (
    [(2, 1), (_MOST, 1), (_MOST, _MOST - 1)],
    [(2, 1), (_MOST, _MOST - 1)],
    [(3, 1), (_MOST, 1), (_MOST, _MOST - 2)],
)


@dataclass
class Round:
    """`outputs` must be the operation of `inputs`; if `idle`, copies of the first ones."""

    inputs: list[Limbs]
    outputs: list[Limbs]
    calls: tuple[SummarisedCall, ...]
    seen: dict[str, Node] = field(default_factory=dict)
    idle: bool = False


class Runner:
    """`alignment` is the most that any run has assumed about the stack's alignment."""

    def __init__(self, executor: Executor, frame: Frame) -> None:
        self.executor, self.frame, self.graph = executor, frame, frame.graph
        self.alignment = CALL_ALIGNMENT

    def rounds(self) -> list[Round]:
        frame, seen = self.frame, dict[str, Node]()
        if "count" not in frame.kinds.values():
            state = frame.enter()
            return [Round(frame.inputs, self._finish(state, seen), state.calls, seen)]
        state = frame.enter(self.graph.zero)
        idle = Round(frame.inputs, self._finish(state, {}), state.calls, idle=True)
        state = frame.enter(counts.count(self.graph))
        state.domain = _FIRST[0]
        outputs = self._close(state, self._advance(state, seen), _FIRST)
        first = Round(self._with_selectors(frame.inputs, 0), outputs, state.calls, seen)
        return [idle, first, self._induct(_Invariant(state, outputs))]

    def _with_selectors(self, inputs: list[Limbs], per_round: int) -> list[Limbs]:
        """Round k takes byte n - 1 - k."""
        return [
            limbs or (self.graph.symbol(Affine(-1, 1, per_round, element.argument), 8),)
            for limbs, element in zip(inputs, self.frame.routine.inputs, strict=True)
        ]

    def _run(self, state: State, seen: dict[str, Node]) -> Branch | None:
        branch = self.executor.run(state, seen)
        self.alignment = max(self.alignment, state.alignment_used)
        return branch

    def _undecided(self, branch: Branch) -> NotProvedError:
        where = self.executor.image.describe(branch.address, self.executor.entry)
        return NotProvedError(f"{where}: cannot tell where this branch goes")

    def _finish(self, state: State, seen: dict[str, Node]) -> list[Limbs]:
        if branch := self._run(state, seen):
            raise self._undecided(branch)
        return self.frame.leave(state)

    def _advance(self, state: State, seen: dict[str, Node]) -> Branch:
        branch = self._run(state, seen)
        if branch is None:
            raise NotProvedError("returns whatever its count is")
        return branch

    def _close(self, state: State, branch: Branch, domains: tuple[Domain, ...]) -> list[Limbs]:
        """The outputs if this round is the last. `state` is left about to do another."""
        leaving, staying = (counts.value(branch.condition, domain) for domain in domains[1:])
        if leaving is None or staying is None:
            raise self._undecided(branch)
        last = state.copy()
        last.address, last.domain = branch.targets[leaving], domains[1]
        state.address = branch.targets[staying]
        return self._finish(last, {})

    def _induct(self, invariant: "_Invariant") -> Round:
        while True:
            state, seen = invariant.instance(), dict[str, Node]()
            branch = self._advance(state, seen)
            if invariant.weaken(state, None):
                continue
            outputs = self._close(state, branch, _LATER)
            if state.address != invariant.start.address:
                raise NotProvedError("its first round is no part of its loop")
            if not invariant.weaken(state, outputs):
                inputs = self.frame.inputs[:]
                for i, limbs in zip(
                    carried_inputs(self.frame.routine), invariant.carried, strict=True
                ):
                    inputs[i] = limbs
                return Round(self._with_selectors(inputs, -1), outputs, state.calls, seen)


def _contents(state: State) -> dict[Location, Byte]:
    found: dict[Location, Byte] = {(i,): (node, -1) for i, node in enumerate(state.registers)}
    for number, data in enumerate(state.vectors):
        found.update(((number, i), byte) for i, byte in enumerate(data))
    for name, cells in state.memory.items():
        found.update(((name, offset), byte) for offset, byte in cells.items())
    return found


class _Invariant:
    """What each register and byte holds after k rounds; those left out are undefined.

    It is a limb of round k's outputs (its element and position), an affine function of n and k,
    or the same node as after the first round.
    """

    def __init__(self, start: State, outputs: list[Limbs]) -> None:
        self.start, self.graph = start, start.graph
        self.carried = [
            tuple(
                x if x.op == "constant" else self.graph.symbol(("carried", i, j), x.bits)
                for j, x in enumerate(row)
            )
            for i, row in enumerate(outputs)
        ]
        position = {x: (i, j) for i, row in enumerate(outputs) for j, x in enumerate(row)}
        self._guessed: set[Location] = set()
        self.holds: dict[Location, tuple[Node | Affine | list[int], int]] = {}
        for location, (node, byte) in _contents(start).items():
            if node in position and node.op != "constant":
                self.holds[location] = list(position[node]), byte
            else:
                self.holds[location] = public(node, _FIRST[0]) or node, byte

    def instance(self) -> State:
        graph, state = self.graph, self.start.copy()
        state.forget_registers()
        state.memory = {name: {} for name in state.memory}
        state.flags, state.domain, state.calls = {}, _LATER[0], ()
        for location, (what, byte) in self.holds.items():
            if isinstance(what, list):
                node = self.carried[what[0]][what[1]]
            else:
                node = what.node(graph) if isinstance(what, Affine) else what
            if len(location) == 1:
                state.registers[location[0]] = node
            elif isinstance(location[0], int):
                state.vectors[location[0]][location[1]] = node, byte
            else:
                state.memory[location[0]][location[1]] = node, byte
        return state

    def weaken(self, state: State, outputs: list[Limbs] | None) -> bool:
        """Drop or mend what `state`, one round later, contradicts. False if nothing does."""
        if state.stack_offset != self.start.stack_offset:
            raise NotProvedError("its loop moves the stack pointer")
        for old, new in zip(self.carried, outputs or (), strict=False):
            for x, y in zip(old, new, strict=True):
                if y.bits > x.bits or (x.op == "constant" and x is not y):
                    raise NotProvedError("its first round differs from the others")
        contents, changed = _contents(state), False
        for location, (what, byte) in list(self.holds.items()):
            node, position = contents.get(location, (None, None))
            if node is None or position != byte:
                kept = False
            elif isinstance(what, list):
                kept = outputs is None or node is outputs[what[0]][what[1]]
            elif isinstance(what, Affine):
                now = public(node, _LATER[0])
                kept = now == what._replace(constant=what.constant + what.per_round)
                if not kept and now and now[1:] == what[1:] and location not in self._guessed:
                    step = now.constant - what.constant  # a counter; k = 1 must stay as it was
                    self.holds[location] = Affine(what[0] - step, what[1], step, what[3]), byte
                    self._guessed.add(location)
                    changed = True
                    continue
            else:
                kept = node is what
            if not kept:
                del self.holds[location]
                changed = True
        return changed


def public(node: Node, domain: Domain) -> Affine | None:
    if node.op == "pointer" and node.data[0] == IMAGE:
        return None  # it is no offset from the image's start, but may stay as it is
    return counts.modular(node, domain) if node.bits <= 64 else None
