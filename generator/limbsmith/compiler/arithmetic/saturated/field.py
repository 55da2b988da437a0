"""The field operations on saturated limbs, and the reductions that each may end with."""

from collections.abc import Sequence
from contextlib import suppress

from limbsmith.compiler.arithmetic.base import QUESTIONS, SKIPPED, Arithmetic, Number, select
from limbsmith.compiler.arithmetic.saturated import numbers, products, small
from limbsmith.compiler.arithmetic.saturated.folds import FoldReducer
from limbsmith.compiler.arithmetic.saturated.numbers import Big
from limbsmith.compiler.arithmetic.saturated.strategy import Strategy
from limbsmith.compiler.ir.builder import Builder, Overflow
from limbsmith.contract import Bound
from limbsmith.spec import Prime

_DESCRIPTIONS = {
    "full": "reduced",
    "top": "reduced, top limb first",
    "once": "folded only once",
    "fit": "overflow wrapped round",
    SKIPPED: "not reduced",
}
# Callers rely on what functions accept, so that must not move with the back end or the tuning.
_YARDSTICK = Strategy("pairs", "hooks", "single", "top")


class Saturated(Arithmetic):
    small_limit = 1 << 64
    sums_products = True
    widest = 64

    def __init__(self, prime: Prime, strategy: Strategy) -> None:
        super().__init__(prime)
        self.strategy = _YARDSTICK
        self.kappa = prime.saturated.kappa
        full = Bound.of_value((1 << 64 * self.kappa) - 1)
        self.double = Bound.of_value((1 << 128 * self.kappa) - 1)
        self.reduced = self.accepted = full
        if prime.free_bits:
            self._choose_accepted(full)
        self.strategy = strategy
        if prime.free_bits:
            self._choose_reduced()

    def _choose_accepted(self, full: Bound) -> None:
        """Full limbs, unless that makes products dearer."""
        m = self.prime.m
        self.reduced = Bound.of_value((1 << m) + (1 << m - 6) - 1)
        narrow = Bound.of_value((2 << m) - 1)
        costs = [self.outcome("mul", (b, b), 0, "full").cost for b in (full, narrow)]
        self.accepted = full if costs[0] <= costs[1] else narrow
        self._outcomes.clear()

    def _choose_reduced(self) -> None:
        """Where the folds stop."""
        pair, word = (self.accepted, self.accepted), Bound.of_value((1 << 32) - 1)
        results = [
            self.outcome("mul", pair, 0, "full"),
            self.outcome("mul_small", (self.accepted, word), 0, "full"),
            self.outcome("sub", pair, 0, "full"),
        ]
        if self.strategy.fold == "top":
            with suppress(Overflow):
                results.append(self.outcome("mul", pair, 0, "top"))
        self.reduced = Bound.of_value(max(result.bound.value for result in results))
        self._outcomes.clear()

    def reductions(self, operation: str) -> tuple[str, ...]:
        if operation == "dot":
            return ("full", "once")
        if operation in ("mul", "sqr"):
            return ("full", "top", "once") if self.prime.free_bits else ("full", "once")
        if operation in ("add", "sub", "neg"):
            return ("full", "fit", SKIPPED) if self.prime.free_bits else ("full", SKIPPED)
        return ("full", SKIPPED) if operation == "scale" else ("full",)

    def describe(self, reduction: str) -> str:
        return _DESCRIPTIONS[reduction]

    def details(self, operation: str, operands: Sequence[Bound], reduction: str) -> str:
        return self._reducer().name if operation in ("mul", "sqr") else ""

    def notes(self) -> list[str]:
        return [f"products are folded by {self._reducer().name}"]

    def _reducer(self) -> FoldReducer:
        return FoldReducer(Builder(self.widest), self.strategy, self.prime)

    def lower(
        self,
        builder: Builder,
        operation: str,
        operands: Sequence[Number],
        constant: int,
        reduction: str,
    ) -> Number:
        if operation == "select":
            return select(builder, *operands)
        reducer = FoldReducer(builder, self.strategy, self.prime)
        values = [Big.of(number.words, number.bound.value) for number in operands]
        if operation in QUESTIONS:
            return small.answer(builder, operation, values[0], self.prime.p)
        if operation in ("to_bytes", "residue", "least"):
            return self._number(builder, reducer.canonical(values[0]), exact=True)
        if operation == "neg":
            operation, values = "sub", [products.NOTHING, *values]
        wraps = reduction == "fit" or (reduction == "full" and not self.prime.free_bits)
        if operation == "sub" and wraps and all(x.high < reducer.span for x in values):
            return self._number(builder, reducer.difference(*values))
        x = self._exact(builder, operation, values, constant)
        match reduction:
            case "full":
                x = reducer.below(x, self.reduced.value)
            case "top":
                x = reducer.top_first(x)
            case "once" if x.high > self.reduced.value:
                x = reducer.once(x)
            case "fit":
                x = reducer.fit(x)
        return self._number(builder, numbers.settled(builder, x))

    def _exact(self, builder: Builder, operation: str, values: Sequence[Big], constant: int) -> Big:
        """An integer congruent to the result, as long as it has to be."""
        strategy, p = self.strategy, self.prime.p
        if operation in ("mul", "sqr", "dot"):
            products.check_factors(values, self.kappa)
        match operation, values:
            case "mul", [a, b]:
                return products.multiply(builder, strategy, a, b)
            case "sqr", [a]:
                return products.square(builder, strategy, a)
            case "dot", _:
                return products.dot(builder, strategy, products.paired(values))
            case "constant", []:
                return numbers.constant(builder, constant)
            case "from_bytes", [a]:
                end = constant + self.prime.m
                return numbers.bit_field(builder, a, constant, end, 0, strategy.shift)
            case "half", [a]:
                return small.halved(builder, a, p, strategy.shift)
            case "append", [total, string]:
                high = total.high << 64 * self.kappa | string.high
                return Big.of([*string.words, *total.words], high)
            case "reduce", [a]:
                return a
        return products.linear(builder, strategy, p, operation, values, constant)

    def _number(self, builder: Builder, x: Big, exact: bool = False) -> Number:
        """Rounds the bound up to a multiple of 2^m plus a power of two, so that few arise."""
        multiple, rest = divmod(x.high, 1 << self.prime.m)
        rounded = (multiple << self.prime.m) + (1 << rest.bit_length()) - 1
        count = max(self.kappa, len(x.words))
        bound = Bound.of_value(x.high if exact else rounded, count=count)
        return Number(tuple(x.limb(builder, i) for i in range(count)), bound)
