"""The set of limb vectors that a number may take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import le, lshift


@dataclass(frozen=True)
class Bound:
    """Limb i counts 2^weights[i] and lies in [0, limbs[i]]; the whole is at most `value`."""

    weights: tuple[int, ...]
    limbs: tuple[int, ...]
    value: int

    @classmethod
    def of_limbs(cls, weights: Iterable[int], limbs: Iterable[int]) -> "Bound":
        """Every combination of limbs up to the given ones."""
        weights, limbs = tuple(weights), tuple(limbs)
        return cls(weights, limbs, sum(x << w for x, w in zip(limbs, weights, strict=True)))

    @classmethod
    def of_value(cls, value: int, bits: int = 64, count: int | None = None) -> "Bound":
        """Every number up to `value`, in full limbs of `bits` bits."""
        count = count or max(1, -(-value.bit_length() // bits))
        weights = tuple(bits * i for i in range(count))
        return cls(weights, tuple(min(value >> w, (1 << bits) - 1) for w in weights), value)

    def reversed(self) -> "Bound":
        """The same numbers, with their limbs in the other order."""
        return Bound(self.weights[::-1], self.limbs[::-1], self.value)

    def within(self, other: "Bound") -> bool:
        return (
            self.weights == other.weights
            and self.value <= other.value
            and all(a <= b for a, b in zip(self.limbs, other.limbs, strict=True))
        )

    def join(self, other: "Bound") -> "Bound":
        """The least bound that holds both."""
        limbs = tuple(max(pair) for pair in zip(self.limbs, other.limbs, strict=True))
        return Bound(self.weights, limbs, max(self.value, other.value))

    def evaluate(self, limbs: Sequence[int]) -> int:
        assert len(limbs) == len(self.weights)
        return sum(map(lshift, limbs, self.weights))

    def holds(self, limbs: Sequence[int]) -> bool:
        in_range = min(limbs, default=0) >= 0 and all(map(le, limbs, self.limbs))
        return in_range and self.evaluate(limbs) <= self.value


BIT = Bound.of_value(1)


def above(value: int) -> str:
    """A short formula, such as `2^255 + 2^11`, for a number greater than `value`."""
    limit = value + 1
    top = limit.bit_length() - 1
    if top < 10:
        return str(limit)
    rest = limit - (1 << top)
    if rest == 0:
        return f"2^{top}"
    second = (rest - 1).bit_length()
    return f"2^{top + 1}" if second == top else f"2^{top} + 2^{second}"


def just_above(value: int) -> str:
    """A formula for exactly `value` + 1."""
    limit = value + 1
    if limit < 1 << 10 or limit.bit_count() <= 2:
        return above(value)
    twos = (limit & -limit).bit_length() - 1
    return f"{limit >> twos}*2^{twos}" if twos else str(limit)
