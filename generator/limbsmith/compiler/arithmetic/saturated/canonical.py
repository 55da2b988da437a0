"""Saturated limbs for a folded prime, with elements that rest below p."""

from collections.abc import Sequence

from limbsmith.compiler.arithmetic.base import Arithmetic, Number
from limbsmith.compiler.arithmetic.saturated.field import Saturated
from limbsmith.compiler.arithmetic.saturated.montgomery import SaturatedMontgomery
from limbsmith.compiler.arithmetic.saturated.strategy import MontgomeryStrategy, Strategy
from limbsmith.compiler.ir.builder import Builder
from limbsmith.contract import Bound
from limbsmith.spec import Prime

_LEAST = "least"
_FOLDING = ("mul", "sqr", "dot", "scale", "mul_small", "reduce", "from_bytes", "append")
# On operands below p, these are the same as in Montgomery form, and need no fold.
_LINEAR = ("add", "sub", "neg", "half", "constant", "least", "residue", "to_bytes")


class SaturatedCanonical(Arithmetic):
    """It adds one reduction to those of `Saturated`. Within a formula, the others still serve."""

    small_limit = Saturated.small_limit
    sums_products = True
    widest = 64

    def __init__(self, prime: Prime, strategy: Strategy) -> None:
        super().__init__(prime)
        self._folded = Saturated(prime, strategy)
        sums = MontgomeryStrategy.parse(f"single rows {strategy.shift} separate cheapest")
        self._linear = SaturatedMontgomery(prime, sums, least=True)
        self.reduced = self.accepted = Bound.of_value(prime.p - 1)
        self.double = self._folded.double

    def reductions(self, operation: str) -> tuple[str, ...]:
        weaker = self._folded.reductions(operation)
        return (_LEAST, *weaker) if operation in _FOLDING + _LINEAR else weaker

    def describe(self, reduction: str) -> str:
        return "brought below p" if reduction == _LEAST else self._folded.describe(reduction)

    def lower(
        self,
        builder: Builder,
        operation: str,
        operands: Sequence[Number],
        constant: int,
        reduction: str,
    ) -> Number:
        if reduction != _LEAST:
            return self._folded.lower(builder, operation, operands, constant, reduction)
        if operation in _LINEAR and all(x.bound.within(self.reduced) for x in operands):
            return self._linear.lower(builder, operation, operands, constant, "full")
        result = self._folded.lower(builder, operation, operands, constant, "full")
        if result.bound.within(self.reduced):
            return result
        return self._folded.lower(builder, "to_bytes", [result], 0, "full")
