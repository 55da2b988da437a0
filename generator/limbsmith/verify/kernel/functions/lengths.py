"""Proves a batch for every n, by induction over a loop that hands its operations to others.

The loop may touch no operand itself. Each call must start at the first operation that is not yet
done, stay within the n, and mean what the batch means. On return all are done, and the result is
the OR of the calls' results.

The induction cuts each path at the first branch after such a call that shows that more are left.
There each register and byte of the stack holds what it held the first time, the number done, the
results so far, or junk. That is guessed, and weakened until every arrival agrees.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from limbsmith.verify.kernel.algebra.graph import IMAGE, POINTER, UNDEFINED, Node
from limbsmith.verify.kernel.execution.abi import WORD
from limbsmith.verify.kernel.execution.state import STACK, Byte
from limbsmith.verify.kernel.functions.algebra import Algebra
from limbsmith.verify.kernel.functions.bits import Bits, value_of
from limbsmith.verify.kernel.functions.logic import FALSE
from limbsmith.verify.kernel.functions.machine import Machine, Progress
from limbsmith.verify.kernel.functions.runs import Runs, Summary, lend, pass_arguments
from limbsmith.verify.kernel.functions.statement import Batch, Buffer, Statement, unknown
from limbsmith.verify.kernel.functions.summaries import require_demands, result_word
from limbsmith.verify.kernel.verdict import NotProvedError

MOST_BITS = 60  # of n; memory holds no more operations
_BITS = 8 * WORD


Location = tuple[str, int]


@dataclass
class _Cut:
    """`roles` has, for each location, those of `same`, `done` and `results` that always held."""

    first: Machine
    contents: dict[Location, Byte]
    roles: dict[Location, set[str]]
    results_vary: bool = False
    is_general: bool = False


class Induction:
    """`claims` has the statements behind the `summaries`, by symbol."""

    def __init__(
        self,
        batch: Batch,
        start: Callable[[Statement, Mapping[str, Summary]], Runs],
        summaries: Mapping[str, Summary],
        claims: Mapping[str, Sequence[Statement | Batch]],
    ) -> None:
        self.each = each = batch.each
        if not all(isinstance(parameter, Buffer) for parameter in each.parameters):
            raise ValueError("every parameter of an operation in a batch must be a buffer")
        if len({buffer.size for buffer in each.buffers if buffer.name in each.aliases}) > 1:
            raise ValueError("arrays that may be one must have items of one size")
        workers = {
            name: partial(self._call, own[0])
            for name, own in claims.items()
            if name in summaries and len(own) == 1 and _one(own[0]).parameters == each.parameters
        }
        self.runs = start(each, {**summaries, **workers})
        self.f = f = self.runs.f
        self.n = f.unknown("n", MOST_BITS, public=True).resized(_BITS)
        self.operands = [unknown(f, parameter) for parameter in each.taken]
        self.wanted = each.results(f, self.operands)
        self._agreed: dict[str, int] = {}

    def prove(self) -> None:
        for entry in self.runs.entries():
            pointers = [lend(entry, buffer.name, 0, False) for buffer in self.each.buffers]
            words = [*pointers, entry.reading.word(self.n, public=True)]
            pass_arguments(entry, [(word, WORD) for word in words])
            nothing = self.f.bits(0, _BITS), self.f.bits(0, self.each.returns)
            entry.progress = Progress(entry.graph.zero, *nothing)
            self._oldest = math.inf  # nodes from this one on may depend on an instance
            cuts: dict[Hashable, _Cut] = {}
            for machine in self.runs.finishes(entry, partial(self._branched, entry, cuts)):
                self._require_complete(machine)

    def _same(self, machine: Machine, a: Bits, b: Bits) -> bool:
        parts = ((a[:length], b[:length]) for length in (4, len(a)))  # most differ at once
        return a == b or all(machine.knows(*self.f.once(_equal, *pair).row) for pair in parts)

    def _bits(self, machine: Machine, word: Node, count: int) -> Bits:
        return Bits(self.f.logic, machine.reading.bits(word, 0, count))

    def _require_complete(self, machine: Machine) -> None:
        place, progress = machine.image.place(machine.address, None), machine.progress
        if not self._same(machine, progress.done, self.n):
            raise NotProvedError(f"{place}: may return before all n operations are done")
        result = self._bits(machine, machine.registers[machine.abi.result], self.each.returns)
        if not self._same(machine, result, progress.results):
            raise NotProvedError(f"{place}: its result is not shown to be that of the operations")

    def _call(self, claim: Statement | Batch, machine: Machine) -> Node | None:
        f, callee, progress = self.f, _one(claim), machine.progress
        require_demands(machine, callee)
        if not set(self.each.aliases) <= set(callee.aliases) or callee.returns != self.each.returns:
            raise NotProvedError("its aliasing or its result is not the batch's")
        if callee.may_decline or not machine.knows(self._agreement(callee)):
            raise NotProvedError("its meaning is not the batch's")
        buffers = self.each.buffers
        words = machine.call_arguments(len(buffers) + isinstance(claim, Batch))
        for buffer, word in zip(buffers, words, strict=False):
            start = machine.graph.pointer(buffer.name)
            if not (
                progress.word and _cancels([(-1, word), (1, start), (buffer.size, progress.word)])
            ):
                raise NotProvedError(f"{buffer.name} is not shown to be that of the next operation")
        count = f.bits(1, _BITS)
        if isinstance(claim, Batch):
            count = self._bits(machine, words[-1], _BITS)
            lengths = range(1 << MOST_BITS) if claim.lengths is None else claim.lengths
            allowed = count.any() & ~count.below(lengths.start) & count.below(lengths.stop)
            if (
                lengths.step != 1
                or not f.logic.is_public(count.row)
                or not machine.knows(*allowed.row)
            ):
                raise NotProvedError("n may be one for which it is not proved")
        if not machine.knows(*(~(self.n - progress.done).below(count)).row):
            raise NotProvedError("it may be given more operations than are left")
        result = self.wanted[-1] if callee.returns else progress.results
        if not f.logic.is_public(result.row):
            result = f.unknown(("result", machine.fresh_name()), callee.returns)
        machine.progress = Progress(None, progress.done + count, progress.results | result, True)
        return result_word(machine, result) if callee.returns else None

    def _agreement(self, callee: Statement) -> int:
        """Where it gives what the batch must, for all operands."""
        if callee.symbol not in self._agreed:
            logic, differs = self.f.logic, FALSE
            for got, want in zip(callee.results(self.f, self.operands), self.wanted, strict=True):
                if got != want:
                    gap = (got ^ want).any() if isinstance(got, Bits) else self.f.bits(1, 1)
                    differs = logic.either(differs, *gap.row)
            self._agreed[callee.symbol] = differs ^ 1
        return self._agreed[callee.symbol]

    def _branched(
        self, entry: Machine, cuts: dict[Hashable, _Cut], machine: Machine
    ) -> Machine | None:
        """The machine to go on with, or None if the induction has covered it already."""
        progress = machine.progress
        if not (progress.has_called and machine.knows(*progress.done.below(self.n).row)):
            return machine
        key, now = (machine.address, machine.shape), _contents(machine)
        is_new = key not in cuts
        if is_new:
            roles = {place: self._may_be(node) for place, (node, _) in now.items()}
            cuts[key] = _Cut(machine.copy(), now, roles)
        cut, roles_of = cuts[key], cache(partial(self._roles, machine))
        roles = {
            place: old & (roles_of(now[place][0]) | ({"same"} if now[place] == byte else set()))
            for place, old in cut.roles.items()
            if place in now and now[place][1] == (byte := cut.contents[place])[1]
        }
        varies = cut.results_vary or progress.results != cut.first.progress.results
        varies |= value_of(progress.results.row) is None
        if cut.is_general and (roles, varies) == (cut.roles, cut.results_vary):
            return None
        cut.roles, cut.results_vary = roles, varies
        counters = {now[place][0] for place in roles if "done" in roles[place]}
        if is_new and len(counters) == 1 and (word := counters.pop()).op == "constant":
            # Only another round tells the counter from a constant that happens to equal it.
            machine.progress = Progress(word, progress.done, progress.results)
            return machine
        cut.is_general = True
        return self._instance(entry, cut)

    def _may_be(self, node: Node) -> set[str]:
        """All instances share their unknowns, so nothing made of those stays the same."""
        lasting = node.op in ("constant", "pointer") or node.index < self._oldest
        return {"done", "results", "same"} if lasting else {"done", "results"}

    def _roles(self, machine: Machine, node: Node) -> set[str]:
        if node.bits > _BITS or node.taint & POINTER or node.taint == UNDEFINED:
            return set()
        values = {"done": machine.progress.done, "results": machine.progress.results}
        return {
            role
            for role, value in values.items()
            if len(value) and self._same(machine, self._bits(machine, node, len(value)), value)
        }

    def _instance(self, entry: Machine, cut: _Cut) -> Machine:
        """Any machine that the cut describes."""
        f, machine = self.f, cut.first.copy()
        self._oldest = min(self._oldest, machine.fresh_name())
        done = f.unknown("done", MOST_BITS, public=True).resized(_BITS)
        word, results = machine.reading.word(done, public=True), machine.progress.results
        if cut.results_vary:
            results = f.unknown("results", len(results))
        machine.path, machine.flags, machine.memory[STACK] = entry.path, {}, {}
        machine.assume(*done.below(self.n).row)
        machine.progress = Progress(word, done, results)
        machine.forget_registers()
        for (kind, number), roles in cut.roles.items():
            node, byte = cut.contents[kind, number]
            if "done" in roles:
                node = word
            elif "results" in roles and cut.results_vary:
                node = result_word(machine, results)
            elif "same" not in roles:
                continue
            if kind == "register":
                machine.registers[number] = node
            elif kind == "vector":
                vector, at = divmod(number, _BITS)
                machine.vectors[vector][at] = node, byte
            else:
                machine.memory[STACK][number] = node, byte
        return machine


def _equal(_: Algebra, a: Bits, b: Bits) -> Bits:
    return a.equals(b)


def _one(claim: Statement | Batch) -> Statement:
    return claim.each if isinstance(claim, Batch) else claim


def _contents(machine: Machine) -> dict[Location, Byte]:
    """All that may outlive a call."""
    found = {("register", i): (node, -1) for i, node in enumerate(machine.registers)}
    for number in machine.abi.preserved_vectors:
        kept = machine.vectors[number][: machine.abi.preserved_vector_bytes]
        found |= {("vector", _BITS * number + i): byte for i, byte in enumerate(kept)}
    return found | {("stack", offset): byte for offset, byte in machine.memory[STACK].items()}


def _cancels(terms: list[tuple[int, Node]]) -> bool:
    """Whether the sum is seen to be a multiple of 2^64."""
    total: Counter[object] = Counter()
    while terms:
        factor, node = terms.pop()
        if node.op == "constant":
            total[1] += factor * node.data
        elif node.op == "pointer" and node.data[0] not in (IMAGE, STACK):
            total[node.data[0]] += factor
            total[1] += factor * node.data[1]
        elif node.op == "sum":
            terms += [(factor * c, arg) for c, arg in zip(node.data, node.args, strict=False)]
            total[1] += factor * node.data[-1]
        elif node.op == "join":
            terms += [(factor, node.args[0]), (factor << node.data, node.args[1])]
        elif node.op == "low" and (factor << node.data) % (1 << _BITS) == 0:
            terms.append((factor, node.args[0]))
        else:
            total[node] += factor
    return all(value % (1 << _BITS) == 0 for value in total.values())
