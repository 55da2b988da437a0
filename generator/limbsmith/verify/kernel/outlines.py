"""Proves that a function makes the calls of its outline, and does nothing else, for every length.

The code is run from each call to the next. Between two calls, every word that matters is an affine
function of the outline's `left` and `done`, which are the n and k of `counts`. A loop's invariant
is guessed from two rounds, and weakened until the first round makes it and any other keeps it.
"""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from limbsmith.contract import Argument, Routine
from limbsmith.model.statements.outline import LENGTH, Call, Loop, Outline, Word
from limbsmith.spec import Target
from limbsmith.verify.kernel.algebra.graph import COUNT, Graph, Node
from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.execution import counts
from limbsmith.verify.kernel.execution.abi import CALL_ALIGNMENT
from limbsmith.verify.kernel.execution.counts import Affine
from limbsmith.verify.kernel.execution.executor import Executor
from limbsmith.verify.kernel.execution.frame import Frame, Variant
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.execution.rounds import public
from limbsmith.verify.kernel.execution.state import STACK, Byte, State, scatter
from limbsmith.verify.kernel.theorem import Fact, Theorem
from limbsmith.verify.kernel.verdict import NotProvedError, Verdict

STEP_BUDGET = 2_000_000
Span = tuple[int, int]  # the least and the most
Location = tuple[int | str, int]  # a byte of a vector register or of the stack, or a register
Holds = dict[Location, tuple[Node | Affine, int]]
_REGISTER = "register"


@dataclass(frozen=True)
class _Point:
    """The CPU after a call, for any `left` and `done` in these spans.

    What is not in `holds` is undefined. The callees own the scratch buffers that are `lent`.
    """

    state: State
    holds: Holds
    left: Span
    done: Span = (0, 0)
    lent: frozenset[str] = frozenset()

    @property
    def domain(self) -> counts.Domain:
        return [(left, done) for left in self.left for done in self.done]

    def renamed(self, change: Callable[[Affine], Affine], left: Span, done: Span) -> "_Point":
        holds = {
            location: (change(what) if isinstance(what, Affine) else what, byte)
            for location, (what, byte) in self.holds.items()
        }
        return replace(self, holds=holds, left=left, done=done)

    def same(self, first: Node | Affine | None, second: Node | Affine) -> bool:
        if not (isinstance(first, Affine) and isinstance(second, Affine)):
            return first is second
        agree = all(first.at(*corner) == second.at(*corner) for corner in self.domain)
        return agree and first.region == second.region


class _Called(Exception):
    """Ends a run once a call has returned."""


class _Stepper(Executor):
    def _stand_in(self, state: State, name: str) -> None:
        super()._stand_in(state, name)
        if name in self.summaries:
            raise _Called


class _Proof:
    def __init__(
        self, image: Image, outline: Outline, baseline: Collection[str], budget: Budget
    ) -> None:
        self.outline, self.graph, cpu = outline, Graph(), image.instruction_set
        callees = {call.symbol for call in outline.calls}
        _require(image.local.isdisjoint({outline.symbol, *callees}), "has a local symbol's name")
        self.executor = _Stepper(
            image,
            image.entry(outline.symbol),
            {*baseline, *cpu.free_in_c},
            budget,
            summaries={symbol: functools.partial(self._called, symbol) for symbol in callees},
        )
        arguments = (
            Argument(name, "count", 8) if name == LENGTH else Argument(name, "in", 0)
            for name in outline.parameters
        )
        routine = Routine(outline.symbol, "", "", "c", tuple(arguments), (), (), "tested")
        self.frame = Frame(self.graph, image, routine, Variant(), cpu.abi)
        # The bytes of the stack that each scratch buffer takes, and what marks them as untouched.
        self.places: dict[str, dict[int, Byte]] = {}
        self.expected: tuple[_Point, Call | None]

    def run(self) -> None:
        state = self.frame.enter(counts.count(self.graph))
        points = [self._captured(state, _Point(state, {}, (0, self.outline.longest)))]
        for item in self.outline.body:
            if isinstance(item, Loop):
                points = [after for point in points for after in self._loop(point, item)]
            else:
                points = [self._advance(point, item) for point in points]
        for point in points:
            self._advance(point, None)

    def _advance(self, point: _Point, call: Call | None) -> _Point:
        """Through that call; or with None, through the return."""
        state, self.expected = self._instance(point), (point, call)
        try:
            branch = None if state.has_returned else self.executor.run(state, {})
        except _Called:
            assert call is not None
            _require(state.alignment_used == CALL_ALIGNMENT, "realigns its stack")
            lent = point.lent | (self.places.keys() & {word.buffer for word in call.arguments})
            return self._captured(state, replace(point, lent=lent))
        if branch:
            where = self.executor.image.describe(branch.address, self.executor.entry)
            raise NotProvedError(f"{where}: cannot tell where this branch goes")
        _require(call is None, f"may return before it calls {call and call.symbol}")
        _require(state.alignment_used == CALL_ALIGNMENT, "realigns its stack")
        self.frame.leave(state)
        return point

    def _called(self, symbol: str, state: State) -> None:
        point, call = self.expected
        if call is None or call.symbol != symbol:
            raise NotProvedError(f"calls {symbol} out of turn")
        given = state.call_arguments(len(call.arguments))
        cells = state.memory[STACK]
        for name in point.lent:
            kept = self.places[name].items() <= cells.items()
            _require(kept, f"writes to its buffer {name}, or gives it up")
        for number, (node, word) in enumerate(zip(given, call.arguments, strict=True), 1):
            found = public(node, state.domain)
            right = found is not None and point.same(found, self._wanted(point, word, found))
            _require(right, f"argument {number} of {symbol} is not shown to be right")
        for name in point.lent | (self.places.keys() & {word.buffer for word in call.arguments}):
            start = self.graph.pointer(STACK, next(iter(self.places[name])))
            state.locate(start, len(self.places[name]), writing=True)

    def _wanted(self, point: _Point, word: Word, found: Affine) -> Affine:
        """A scratch buffer is wherever the code first says that it is."""
        wanted = Affine(word.offset, word.per_left, word.per_done, word.buffer)
        if word.buffer is None or word.buffer not in self.outline.scratch:
            return wanted
        if word.buffer not in self.places:
            start = found.at(*point.domain[0]) - wanted.at(*point.domain[0])
            span = range(start, start + self.outline.scratch[word.buffer])
            apart = all(other.keys().isdisjoint(span) for other in self.places.values())
            _require(apart and span.stop <= 0, f"has no room for its buffer {word.buffer}")
            self._mark(word.buffer, span)
        start = next(iter(self.places[word.buffer]))
        return wanted._replace(constant=start + word.offset, region=STACK)

    def _mark(self, name: str, span: Collection[int]) -> None:
        """No byte's mark is that of another, or its own before the last call: a copy would pass."""
        marks = scatter(self.graph.undefined(8 * len(span)), len(span))
        self.places[name] = dict(zip(span, marks, strict=True))

    def _loop(self, point: _Point, loop: Loop) -> Iterator[_Point]:
        if loop.back:
            _require(point.left == (0, 0), "its outline turns back too early")
            point = point.renamed(
                lambda x: x._replace(per_count=x.per_round, per_round=0), point.done, (0, 0)
            )
        _require(point.done == (0, 0) and 0 < loop.stride <= loop.above + 1, "has a bad outline")
        most, above = point.left[1], loop.above
        # A comparison with `above` is decided on each piece.
        leaving = ((0, 0), (1, above - 1), (max(1, above), above))
        staying = ((above + 1, above + 1), (above + 2, most))
        yield from _pieces(point, leaving)
        if most <= above:
            return
        wide = replace(point, left=(above + 2, max(most, above + 2)))
        first = self._round(wide, loop)
        second = self._round(replace(first, left=wide.left), loop)
        rounds = (1, most // loop.stride)
        invariant = replace(first, holds=_guessed(first, second), left=(0, most), done=rounds)
        while True:
            starts = (*_pieces(point, staying), *_pieces(invariant, staying))
            ends = [self._round(start, loop) for start in starts]
            lost = {location for end in ends for location in _broken(invariant, end)}
            if not lost:
                break
            holds = {at: what for at, what in invariant.holds.items() if at not in lost}
            invariant = replace(invariant, holds=holds)
        yield from _pieces(invariant, leaving)

    def _round(self, point: _Point, loop: Loop) -> _Point:
        def less(x: Affine) -> Affine:
            return x._replace(constant=x.constant + x.per_count * loop.stride)

        def more(x: Affine) -> Affine:
            return x._replace(constant=x.constant - x.per_round)

        (least, most), (fewest, rounds) = point.left, point.done
        point = point.renamed(less, (least - loop.stride, most - loop.stride), point.done)
        return self._advance(point, loop.call).renamed(more, point.left, (fewest + 1, rounds + 1))

    def _instance(self, point: _Point) -> State:
        state = point.state.copy()
        state.forget_registers()
        state.memory, state.flags = {name: {} for name in state.memory}, {}
        state.domain = point.domain
        for name in point.lent:
            self._mark(name, self.places[name])
            state.memory[STACK] |= self.places[name]
        nodes = functools.cache(lambda x: x.node(self.graph) if isinstance(x, Affine) else x)
        for (where, at), (what, byte) in point.holds.items():
            if where == _REGISTER:
                state.registers[at] = nodes(what)
            elif isinstance(where, int):
                state.vectors[where][at] = nodes(what), byte
            else:
                state.memory[STACK][at] = nodes(what), byte
        return state

    def _captured(self, state: State, point: _Point) -> _Point:
        cells, abi = state.memory[STACK], state.abi
        found: dict[Location, Byte] = {
            (_REGISTER, i): (x, 0) for i, x in enumerate(state.registers)
        }
        for number in abi.preserved_vectors:
            found |= {
                (number, i): state.vectors[number][i] for i in range(abi.preserved_vector_bytes)
            }
        own = set(cells).difference(*(self.places[name] for name in point.lent))
        found |= {(STACK, at): cells[at] for at in own}
        forms = {node: public(node, point.domain) for node in {node for node, _ in found.values()}}
        holds: Holds = {
            location: (forms[node] or node, byte)
            for location, (node, byte) in found.items()
            if forms[node] or not node.taint & COUNT
        }
        return replace(point, state=state, holds=holds)


def _require(holds: bool, reason: str) -> None:
    if not holds:
        raise NotProvedError(reason)


def _pieces(point: _Point, spans: tuple[Span, ...]) -> Iterator[_Point]:
    for least, most in spans:
        least, most = max(least, point.left[0]), min(most, point.left[1])
        if least <= most:
            yield replace(point, left=(least, most))


def _guessed(first: _Point, second: _Point) -> Holds:
    """What changes from the first round to the second goes on changing so."""
    holds = dict(first.holds)
    for location, (what, byte) in first.holds.items():
        later, _ = second.holds.get(location, (None, 0))
        if isinstance(what, Affine) and isinstance(later, Affine):
            step = later.at(0, 2) - what.at(0, 1)
            holds[location] = what._replace(constant=what.at(0, 1) - step, per_round=step), byte
    return holds


def _broken(invariant: _Point, end: _Point) -> Iterator[Location]:
    ours, theirs = ((x.state.address, x.state.has_returned, x.lent) for x in (invariant, end))
    _require(ours == theirs, "its first round is no part of its loop")
    _require(invariant.state.stack_offset == end.state.stack_offset, "its loop moves the stack")
    for location, (what, byte) in invariant.holds.items():
        now, position = end.holds.get(location, (None, None))
        if position != byte or not end.same(now, what):
            yield location


def prove_outline(
    image: Image,
    outline: Outline,
    target: Target,
    callees: Iterable[Fact],
    baseline: Collection[str] = (),
) -> Verdict:
    """The code may use the CPU features in `baseline`, and the proof rests on `callees`.

    A failure shows only that the code is not as outlined.
    """
    budget = Budget(STEP_BUDGET)
    try:
        _Proof(image, outline, baseline, budget).run()
    except NotProvedError as error:
        return Verdict(outline.symbol, str(error), budget.elapsed)
    theorem = Theorem(Fact.of(image.build, target, outline), frozenset(callees))
    return Verdict(outline.symbol, "", budget.elapsed, (theorem,))
