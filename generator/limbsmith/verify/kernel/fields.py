"""Proves one round of a routine: each field operation in it, then the formula that they make."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from limbsmith.contract import BIT, Bound, Cut, Element, Routine
from limbsmith.contract.formula import is_formula
from limbsmith.model import operations
from limbsmith.model.formula import select
from limbsmith.spec import Target
from limbsmith.verify.kernel import written
from limbsmith.verify.kernel.algebra.claim import Formula, Number
from limbsmith.verify.kernel.algebra.graph import Graph, Node
from limbsmith.verify.kernel.algebra.polynomial import Polynomial, congruent
from limbsmith.verify.kernel.execution import hints
from limbsmith.verify.kernel.execution.calls import SummarisedCall
from limbsmith.verify.kernel.execution.frame import Limbs
from limbsmith.verify.kernel.execution.rounds import Round
from limbsmith.verify.kernel.verdict import NotProvedError, RefutedError

# Proves that results are a formula of operands, given the selectors and a prime modulus.
Prove = Callable[[Sequence[Number], Sequence[Number], Formula, Mapping[Node, None], int], None]

_WORD = Bound.of_value((1 << 64) - 1)
_WIDE_PRIME = (1 << 127) - 1  # words that are congruent modulo this are equal

# How many operands each may have, and its formula of the cut's constant and those operands.
_CUTS: dict[str, tuple[tuple[int, ...], Callable[..., Any]]] = {
    "add": ((2,), lambda _, a, b: a + b),
    "sub": ((2,), lambda _, a, b: a - b),
    "mul": ((2,), lambda _, a, b: a * b),
    "dot": ((4, 6, 8), lambda _, *x: sum(a * b for a, b in zip(x[::2], x[1::2], strict=True))),
    "neg": ((1,), lambda _, a: -a),
    "sqr": ((1,), lambda _, a: a * a),
    "reduce": ((1,), lambda _, a: a),
    "scale": ((1,), lambda c, a: c * a),
    "add_scaled": ((2,), lambda c, a, b: a + c * b),
    "constant": ((0,), lambda c: c),
    "select": ((3,), lambda _, selector, a, b: select(selector, a, b)),
}


def _same(values: Sequence[Any]) -> Sequence[Any]:
    return values


def _lanes(items: Sequence[Any], lanes: int) -> list[Sequence[Any]]:
    size = len(items) // lanes
    return [items[lane * size : (lane + 1) * size] for lane in range(lanes)]


class FieldProof:
    """Checks a round against the routine's contract.

    It proves each field operation between two cuts or calls. `made` records how each resulting
    number comes from others, and the formula that those make must be the model's.
    """

    def __init__(self, graph: Graph, routine: Routine, target: Target, prove: Prove) -> None:
        self.graph, self.routine, self.target, self._prove = graph, routine, target, prove
        self.p = target.prime.p
        self.zero: Any = Polynomial(self.p, {})  # of the ring in which formulas are compared
        self.selectors: dict[Node, None] = {}
        self.made: dict[Number, tuple[Formula, Sequence[Number], Sequence[Number]]] = {}

    def check(self, done: Round) -> None:
        routine = self.routine
        pairs = zip(routine.inputs, done.inputs, strict=True)
        inputs = [Number(x.name, limbs, x.bound, x.representation) for x, limbs in pairs]
        outputs = [
            Number(element.name, limbs, self._promised(element.bound), element.representation)
            for element, limbs in zip(routine.outputs, done.outputs, strict=True)
        ]
        self.selectors = {x.limbs[0]: None for x in inputs if x.bound == BIT and x.limbs}
        lanes = list(
            zip(_lanes(inputs, routine.lanes), _lanes(outputs, routine.lanes), strict=True)
        )
        model = functools.partial(self._model, routine.operation)
        if done.idle:
            self.selectors = {}  # a caller that passes a count of 0 is held to no bound
            for given, made in lanes:
                self._prove_copies(given[: len(made)], made, _same)
            return
        if routine.operation in operations.COPYING:
            for given, made in lanes:
                self._prove_copies(given, made, model)
        if routine.operation == "decode" or routine.operation in operations.QUESTIONS:
            self._prove_decision(inputs, outputs, done.seen)
            return
        if routine.style == "calls":
            sources = self._follow_calls(inputs, outputs, done.calls)
        elif routine.cuts:
            sources = self._follow_cuts(inputs, outputs, done.seen)
        else:
            for given, made in lanes:
                self._prove(given, made, model, self.selectors, self.p)
            return
        for (given, made), held in zip(lanes, _lanes(sources, routine.lanes), strict=True):
            if is_formula(routine.operation):
                written.compare(self.p, given, made, held, self._follow, model)
            else:
                self._compare(given, made, held, model)

    def _prove_decision(
        self, inputs: Sequence[Number], outputs: Sequence[Number], seen: Mapping[str, Node]
    ) -> None:
        """Of an operation whose last output is a bit."""
        count = len(self._model(self.routine.operation, [0] * len(inputs)))
        if len(outputs) != count or outputs[-1].bound != BIT:
            raise NotProvedError("its answer is not one bit")
        if self.routine.operation == "decode":
            self._prove_decoding(inputs, *outputs)
        else:
            self._prove_answer(inputs, outputs, seen)

    def _prove_decoding(self, inputs: Sequence[Number], r: Number, valid: Number) -> None:
        """Once `valid` is shown to be right, it is a selector."""
        target, p = self.target, self.p

        def chosen(values: Sequence[Any]) -> Sequence[Any]:
            return [select(values[1], 0, values[0] % (1 << target.prime.m))]

        self._prove(inputs, [valid], lambda s: [operations.is_below(target, s[0], p)], {}, p)
        self._prove([*inputs, valid], [r], chosen, {valid.limbs[0]: None}, p)

    def _prove_answer(
        self, inputs: Sequence[Number], outputs: Sequence[Number], seen: Mapping[str, Node]
    ) -> None:
        """The one cut is the least residue of the subject, times the cut's constant."""
        routine, p = self.routine, self.p
        subject, test = operations.QUESTIONS[routine.operation]
        allowed = range(1, 2 if routine.operation == "is_odd" else p)  # none changes the answer
        if len(routine.cuts) != 1 or (cut := routine.cuts[0]).constant not in allowed:
            raise NotProvedError("the hints do not say which residue it tests")
        known = {number.name: number for number in inputs}
        limbs = tuple(hints.word(self.graph, place, seen, known) for place in cut.places)
        least = Number(cut.name, limbs, dataclasses.replace(cut.bound, value=p - 1))
        self._prove(inputs, [least], lambda values: [subject(*values) * cut.constant], {}, p)
        self._prove([least], outputs, lambda values: [test(self.target, *values)], {}, p)

    def _prove_copies(
        self, inputs: Sequence[Number], outputs: Sequence[Number], formula: Formula
    ) -> None:
        """Each limb of an output is that limb of the input that `formula` picks, whatever it is."""
        numbers = [*outputs, *(x for x in inputs if x.bound != BIT)]
        if len({(x.bound.weights, x.representation) for x in numbers}) != 1:
            raise NotProvedError("a copy must have the limbs and the form of its original")

        def limb(number: Number, i: int) -> Number:
            return Number(f"{number.name}[{i}]", (number.limbs[i],), _WORD)

        for i in range(len(outputs[0].limbs)):
            given = [x if x.bound == BIT else limb(x, i) for x in inputs]
            self._prove(given, [limb(x, i) for x in outputs], formula, self.selectors, _WIDE_PRIME)

    def _model(self, operation: str, values: Sequence[Any]) -> Sequence[Any]:
        try:
            return operations.expected(operation, self.target, values)
        except (KeyError, TypeError, ValueError) as error:
            raise NotProvedError(
                f"the model has no such formula for {operation}: {error}"
            ) from None

    def _promised(self, bound: Bound) -> Bound:
        if self.routine.operation not in operations.CANONICAL:
            return bound
        return dataclasses.replace(bound, value=min(bound.value, self.p - 1))

    def _follow_cuts(
        self, inputs: Sequence[Number], outputs: Sequence[Number], seen: Mapping[str, Node]
    ) -> list[Number]:
        known = {number.name: number for number in inputs}
        for cut in self.routine.cuts:
            limbs = tuple(hints.word(self.graph, place, seen, known) for place in cut.places)
            number = Number(cut.name, limbs, cut.bound, outputs[0].representation)
            operands = self._operands(cut, known)
            formula = functools.partial(_apply_cut, cut)
            try:
                self._prove(operands, [number], formula, self.selectors, self.p)
            except NotProvedError:
                if not self._proved_with_operand(operands, number, formula):
                    raise
            known[cut.name], self.made[number] = number, (formula, operands, [number])
        if len(self.routine.results) != len(outputs) or not known.keys() >= {*self.routine.results}:
            raise NotProvedError("the hints do not say which cut each output holds")
        sources = [known[name] for name in self.routine.results]
        for source, output in zip(sources, outputs, strict=True):
            self._prove([source], [output], _same, self.selectors, self.p)
        return sources

    def _proved_with_operand(
        self, operands: list[Number], result: Number, formula: Formula
    ) -> bool:
        """Tries an operation together with that which made one of its operands from another.

        In (2*x)*x, the product may double a limb of x for itself. That is the same node as a limb
        of 2*x, and a claim that takes the operands to be unrelated would mistake it.
        """
        related = (x for x in operands if x in self.made and {*self.made[x][1]} & {*operands})
        if (inner := next(related, None)) is None:
            return False
        first, sources, _ = self.made[inner]
        wider = [x for x in dict.fromkeys([*operands, *sources]) if x != inner]

        def both(values: Sequence[Any]) -> Sequence[Any]:
            found = dict(zip(wider, values, strict=True))
            (found[inner],) = first([found[x] for x in sources])
            return formula([found[x] for x in operands])

        try:
            self._prove(wider, [result], both, self.selectors, self.p)
        except NotProvedError:
            return False
        return True

    def _operands(self, cut: Cut, known: Mapping[str, Number]) -> list[Number]:
        if cut.name in known or not known.keys() >= {*cut.operands}:
            raise NotProvedError(f"the cut {cut.name} repeats a name or uses an unknown one")
        if cut.operation not in _CUTS or len(cut.operands) not in _CUTS[cut.operation][0]:
            raise NotProvedError(f"the cut {cut.name} has no known operation")
        operands = [known[name] for name in cut.operands]
        if cut.operation == "select" and (operands[0].bound != BIT or operands[0] in self.made):
            raise NotProvedError(f"the cut {cut.name} does not select by a selector")
        return operands

    def _follow_calls(
        self, inputs: Sequence[Number], outputs: Sequence[Number], calls: Sequence[SummarisedCall]
    ) -> list[Number]:
        known = {number.limbs: number for number in inputs}

        def find(limbs: Limbs, wanted: Element | Number, what: str) -> Number:
            bound, form = wanted.bound, wanted.representation
            if all(limb.op == "constant" for limb in limbs):
                values = [limb.data for limb in limbs]
                number = Number(what, limbs, Bound.of_limbs(bound.weights, values), form)
                value = form.decode(number.bound.value, self.p) if form.r else number.bound.value
                self.made[number] = (lambda _: [value]), [], [number]
            elif limbs in known:
                number = known[limbs]
            else:
                raise NotProvedError(f"{what} is neither an input nor the result of a call")
            if not number.bound.within(bound):
                raise NotProvedError(f"{what} may exceed its bound")
            if number.representation != form:
                raise NotProvedError(f"{what} is in another representation")
            return number

        for call in (call for call in calls if call.count):
            callee = call.callee
            operands = [
                find(limbs, element, f"{element.name} of a call to {callee.symbol}")
                for element, limbs in zip(callee.inputs, call.inputs, strict=True)
            ]
            lanes = zip(
                _lanes(operands, callee.lanes), _lanes(call.outputs, callee.lanes), strict=True
            )
            for given, results in lanes:
                for number in results:
                    known[number.limbs] = number
                    formula = functools.partial(self._repeat, call, len(results))
                    self.made[number] = formula, given, results
        return [find(output.limbs, output, output.name) for output in outputs]

    def _repeat(self, call: SummarisedCall, size: int, values: Sequence[Any]) -> Sequence[Any]:
        """Even a constant result is known only modulo p, so it must not pass for an integer."""
        for _ in range(call.count):
            results = self._model(call.callee.operation, values)
            values = [*(self.zero + x for x in results), *values[size:]]
        return values[:size]

    def _cases(self, inputs: Sequence[Number]) -> Iterator[dict[Number, Any]]:
        """A variable is the value that an input stands for; aliased inputs share one."""
        keys = [(x.limbs, x.bound.weights, x.representation) for x in inputs]
        choices = [
            (0, 1) if x.bound == BIT else (Polynomial.variable(self.p, keys.index(key)),)
            for x, key in zip(inputs, keys, strict=True)
        ]
        return (dict(zip(inputs, case, strict=True)) for case in itertools.product(*choices))

    def _follow(self, values: dict[Number, Any], zero: Any) -> dict[Number, Any]:
        """Adds each number that is made from those in `values`."""
        self.zero = zero
        for number, (formula, operands, results) in self.made.items():
            if number not in values and all(operand in values for operand in operands):
                found = formula([values[operand] for operand in operands])
                values.update(zip(results, found, strict=True))
        return values

    def _compare(
        self,
        inputs: Sequence[Number],
        outputs: Sequence[Number],
        sources: Sequence[Number],
        model: Formula,
    ) -> None:
        """Expands the code's formula and the model's as polynomials, which must be equal."""
        for values in self._cases(inputs):
            wanted = model([values[number] for number in inputs])
            if len(wanted) != len(outputs):
                raise NotProvedError(f"the operation has {len(wanted)} outputs, not {len(outputs)}")
            self._follow(values, self.zero)
            for output, source, want in zip(outputs, sources, wanted, strict=True):
                if source not in values or not congruent(values[source], want, self.p):
                    kind = RefutedError if source in values else NotProvedError
                    raise kind(f"the formula for {output.name} is not the model's")


def _apply_cut(cut: Cut, values: Sequence[Any]) -> Sequence[Any]:
    return [_CUTS[cut.operation][1](cut.constant, *values)]
