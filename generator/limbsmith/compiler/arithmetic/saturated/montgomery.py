"""The field operations on saturated limbs in Montgomery form."""

from collections.abc import Sequence

from limbsmith.compiler.arithmetic.base import QUESTIONS, SKIPPED, Arithmetic, Number, select
from limbsmith.compiler.arithmetic.saturated import numbers, products, small
from limbsmith.compiler.arithmetic.saturated.numbers import Big
from limbsmith.compiler.arithmetic.saturated.reducer import MontgomeryReducer
from limbsmith.compiler.arithmetic.saturated.strategy import MontgomeryStrategy
from limbsmith.compiler.ir.builder import Builder
from limbsmith.contract import Bound, Representation
from limbsmith.spec import Prime

_SKIPPING = ("mul", "sqr", "dot", "add", "sub", "neg", "scale")
_STEPS = 16  # bounds are rounded up to sixteenths of p, so that few arise


class SaturatedMontgomery(Arithmetic):
    """Elements rest below 2p if products of such need no last subtraction, and else below p.

    With `least`, they rest below p in any case.
    """

    small_limit = 1 << 32
    sums_products = True
    widest = 64

    def __init__(self, prime: Prime, strategy: MontgomeryStrategy, least: bool = False) -> None:
        super().__init__(prime)
        self.strategy, self.kappa = strategy, prime.saturated.kappa
        self.representation = Representation.saturated(prime)
        self.lazy = prime.free_bits >= 2 and not least
        self.reduced = self.accepted = Bound.of_value((prime.p << self.lazy) - 1, count=self.kappa)
        self.double = Bound.of_value((1 << 128 * self.kappa) - 1)

    def reductions(self, operation: str) -> tuple[str, ...]:
        return ("full", SKIPPED) if operation in _SKIPPING else ("full",)

    def describe(self, reduction: str) -> str:
        rest = "brought below 2p" if self.lazy else "brought below p"
        return "no multiple of p taken off" if reduction == SKIPPED else rest

    def notes(self) -> list[str]:
        rest = "elements rest below p, so a product ends with a conditional subtraction"
        if self.lazy:
            rest = "4p < R, so elements rest below 2p and a product needs no last subtraction"
        reducer = MontgomeryReducer(Builder(64), self.strategy, self.prime)
        return [f"R = 2^{self.representation.r}", rest, *reducer.notes(self.reduced.value)]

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
        reducer, p = MontgomeryReducer(builder, self.strategy, self.prime), self.prime.p
        values = [Big.of(number.words, number.bound.value) for number in operands]
        if operation in QUESTIONS:
            return small.answer(builder, operation, values[0], p)
        limit = p - 1 if operation in ("to_bytes", "residue", "least") else self.reduced.value
        if operation == "neg":
            operation, values = "sub", [products.NOTHING, *values]
        # Before an estimate, it is cheaper to add a multiple of p whether or not there is a borrow.
        largest = max((x.high for x in values), default=0)
        if operation == "sub" and reduction != SKIPPED and not reducer.estimates(largest, limit):
            x = reducer.difference(*values)
        else:
            x = self._congruent(reducer, operation, values, constant, limit)
        if reduction != SKIPPED:
            x = reducer.below(x, limit)
        return self._number(builder, numbers.settled(builder, x))

    def _congruent(
        self,
        reducer: MontgomeryReducer,
        operation: str,
        values: Sequence[Big],
        constant: int,
        limit: int,
    ) -> Big:
        """An integer that stands for the result, as long as it has to be."""
        builder, prime = reducer.builder, self.prime

        def encoded(value: int) -> Big:
            return numbers.constant(builder, self.representation.encode(value, prime.p))

        radix = 1 << self.representation.r
        match operation, values:
            case (("mul" | "sqr"), _):
                products.check_factors(values, self.kappa)
                return reducer.products([(values[0], values[-1])], limit)
            case "dot", _:
                products.check_factors(values, self.kappa)
                return reducer.products(products.paired(values), limit)
            case "constant", []:
                return encoded(constant)
            case "from_bytes", [a]:
                low = numbers.bit_field(builder, a, 0, prime.m, 0, self.strategy.shift)
                return reducer.products([(low, encoded(radix))], limit)
            case (("to_bytes" | "residue"), [a]):
                return reducer.divided(a, limit)
            case "from_number", [a]:
                return reducer.products([(a, encoded(radix))], limit)
            case "least", [a]:
                return a
            case "half", [a]:
                return small.halved(builder, a, prime.p, self.strategy.shift)
            case "append", [total, string]:  # total*R + string*R, as the string is R's length
                x = reducer.below(numbers.add(builder, total, string, flag=True), radix - 1)
                return reducer.products([(x, encoded(radix))], limit)
            case "reduce", [a]:
                halves = [(a.low(self.kappa), encoded(1)), (a.above(self.kappa), encoded(radix))]
                return reducer.products(halves, limit)
        return products.linear(builder, self.strategy, prime.p, operation, values, constant)

    def _number(self, builder: Builder, x: Big) -> Number:
        count, p = max(self.kappa, len(x.words)), self.prime.p
        steps = -(-_STEPS * (x.high + 1) // p)
        rounded = min(-(-steps * p // _STEPS), 1 << 64 * count) - 1
        words = tuple(x.limb(builder, i) for i in range(count))
        return Number(words, Bound.of_value(rounded, count=count))
