"""Montgomery products, and the subtractions of p that bring a number back within a limit."""

from collections.abc import Sequence

from limbsmith.compiler.arithmetic.saturated import products, rounds
from limbsmith.compiler.arithmetic.saturated.numbers import (
    Big,
    add,
    constant,
    length,
    settled,
    subtract,
)
from limbsmith.compiler.arithmetic.saturated.rounds import Fold, Quotient, Round
from limbsmith.compiler.arithmetic.saturated.strategy import MontgomeryStrategy
from limbsmith.compiler.ir.builder import Builder, Overflow
from limbsmith.compiler.ir.word import WORD_MAX
from limbsmith.spec import Prime

_MOST_HALVINGS = 2  # beyond this, estimating the quotient is cheaper


class MontgomeryReducer:
    """It owns the multiplication, so that rows and rounds can take turns."""

    def __init__(self, builder: Builder, strategy: MontgomeryStrategy, prime: Prime) -> None:
        self.builder, self.strategy, self.p = builder, strategy, prime.p
        self.kappa = prime.saturated.kappa

    def products(self, pairs: Sequence[tuple[Big, Big]], limit: int) -> Big:
        """The sum of these products, over R. It keeps within `limit` where that is free."""
        builder, strategy = self.builder, self.strategy
        if strategy.order == "separate" or all(a is b for a, b in pairs):
            return self.divided(products.dot(builder, strategy, pairs), limit)
        total = products.NOTHING
        high = sum(a.high * b.high for a, b in pairs)
        kinds = self._rounds(high, limit)
        for i, kind in enumerate(kinds):
            for term, (a, b) in enumerate(pairs):
                builder.note = products.row_note(term, i)
                total = products.add_multiple(builder, strategy, total, a.limb(builder, i), b)
            total = kind(builder, strategy, total)
        return Big.of(total.words, min(total.high, _after(high, kinds)))

    def divided(self, x: Big, limit: int) -> Big:
        """x/R. Only the low half goes through the rounds."""
        kinds, low = self._widened(self._rounds(x.high, limit)), x.low(self.kappa)
        for kind in kinds:
            low = kind(self.builder, self.strategy, low)
        self.builder.note = "add the high half"
        return add(self.builder, low, x.above(self.kappa), _after(x.high, kinds), flag=True)

    def _rounds(self, high: int, limit: int) -> list[Round]:
        """The cheapest kind, then as few tight ones as keep the subtractions at their fewest."""
        tight, strategy = rounds.tightest(self.p, self.strategy), self.strategy
        first = Fold(self.p) if strategy.rounds == "fold" else tight
        if strategy.rounds == "cheapest":
            first = rounds.cheapest(self.p, strategy)
        counts = range(1, self.kappa + 1)
        options = [[first] * (self.kappa - count) + [tight] * count for count in counts]
        return min(options, key=lambda kinds: len(self._halvings(_after(high, kinds), limit)))

    def _widened(self, kinds: list[Round]) -> list[Round]:
        """Joins folds where p + 1 ends in several zero words."""
        words = ((self.p + 1 & -self.p - 1).bit_length() - 1) // 64
        if words < 2 or kinds[0] != Fold(self.p):
            return kinds
        return [Fold(self.p, min(words, self.kappa - at)) for at in range(0, self.kappa, words)]

    def notes(self, limit: int) -> list[str]:
        kinds = self._rounds(limit**2, limit)
        folds = sum(kind == Fold(self.p) for kind in kinds)
        found = [f"{folds} of {self.kappa} rounds fold by 2^-64 mod p, and need no quotient"]
        last = kinds[-1]
        if isinstance(last, Quotient) and last.minus:
            found.append(f"p is taken as a difference, less {last.minus:#x}, which has fewer words")
        builder = self.builder
        low = Big.of([builder.word(WORD_MAX) for _ in kinds])
        self.divided(low, limit)
        count = sum(op.kind in ("mul", "mul_wide") for op in builder.ops)
        usual = self.kappa * (self.kappa + 1)
        return [*found, f"a reduction takes {count} multiplications, against {usual} in general"]

    def below(self, x: Big, limit: int) -> Big:
        """x less a multiple of p, at most `limit`."""
        builder = self.builder
        if self.estimates(x.high, limit):
            x = self._less_estimate(settled(builder, x))
        for multiple in self._halvings(x.high, limit):
            builder.note = f"take off {self._spelt(multiple)} unless that borrows"
            x = settled(builder, x)
            less, borrow = subtract(builder, x, constant(builder, multiple), len(x.words))
            assert borrow is not None
            high = max(multiple - 1, x.high - multiple)
            pairs = zip(less[: length(high)], x.words, strict=False)
            x = Big.of([builder.select(borrow, new, old) for new, old in pairs], high)
        return x

    def estimates(self, high: int, limit: int) -> bool:
        """Whether `below` starts with an estimate of the quotient."""
        return len(self._halvings(high, limit)) > _MOST_HALVINGS

    def _halvings(self, high: int, limit: int) -> list[int]:
        """The multiples of p to take off in turn, each only if it fits."""
        found = []
        while high > limit:
            found.append(-(-(high + 1) // (2 * self.p)) * self.p)
            if high - (whole := (limit + 1) // self.p * self.p) <= limit:
                found[-1] = whole
            high = max(found[-1] - 1, high - found[-1])
        return found

    def _less_estimate(self, x: Big) -> Big:
        """Takes off p times a quotient from the top word, which is too small by little over 1."""
        builder, p = self.builder, self.p
        shift = max(0, x.high.bit_length() - 64)
        extra = p.bit_length() - 1 - shift  # how far the reciprocal can be scaled up in one word
        if extra < 8:
            raise Overflow("a sum is too many times p to be reduced")
        builder.note = "take off p times an estimate of the quotient"
        index, part = divmod(shift, 64)
        top = builder.funnel(x.words[index], x.limb(builder, index + 1), part)
        _, upper = builder.mul_wide(top, builder.constant((1 << shift + 64 + extra) // p))
        q = builder.shr(upper, extra)
        less = products.scale(builder, self.strategy, constant(builder, p), q)
        high = p + (p >> extra - 2)
        return Big.of(subtract(builder, x, less, length(high))[0], high)

    def difference(self, a: Big, b: Big) -> Big:
        """a - b, plus a multiple of p if that borrows."""
        builder, multiple = self.builder, -(-b.high // self.p) * self.p
        high = max(a.high, multiple - (b.high > 0))
        words, borrow = subtract(builder, a, b, length(high))
        if borrow is None:
            return a
        builder.note = f"add {self._spelt(multiple)} if that borrowed"
        chosen = [
            builder.select(borrow, builder.zero, w) for w in constant(builder, multiple).words
        ]
        return Big.of(
            add(builder, Big.of(words), Big.of(chosen), flag=True).words[: len(words)], high
        )

    def _spelt(self, multiple: int) -> str:
        return "p" if multiple == self.p else f"{multiple // self.p}p"


def _after(high: int, kinds: Sequence[Round]) -> int:
    """The most that these rounds make of a number up to `high`."""
    for kind in kinds:
        span = 1 << 64 * kind.words
        added = kind.factor * span - 1 if isinstance(kind, Fold) else kind.p
        high = (high + (span - 1) * added) // span
    return high
