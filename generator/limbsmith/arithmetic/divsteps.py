"""Sizes the Bernstein-Yang inversion for a prime; `templates/divsteps.c.j2` holds the code.

The steps run in rounds. A round of `bits` steps looks only at the lowest limb of f and g, and
yields a matrix that is then applied to the whole numbers. Limbs have `bits` bits too, so that the
round's division by 2^bits drops one limb.
"""

from dataclasses import dataclass
from typing import Any

from limbsmith.spec import Prime

TEMPLATE = "divsteps.c.j2"
PACKED_STEPS = 20  # a word holds three fields of 21 bits
TOP_BITS = 61  # a top limb lies within ±2^61, so that a round's result fits a word


def enough_steps(bits: int) -> int:
    """How many half-delta divsteps reach g = 0 from any 0 <= g <= f <= 2^bits.

    The bound is proved in `genproofhd.md` of github.com/sipa/safegcd-bounds.
    """
    return (45907 * bits + 26313) // 19929


@dataclass(frozen=True)
class Schedule:
    """`rounds` rounds of `bits` steps, on numbers of `limbs` signed limbs."""

    bits: int
    rounds: int
    limbs: int

    @property
    def steps(self) -> int:
        return self.bits * self.rounds

    @property
    def top(self) -> int:
        """The position of the top limb."""
        return self.bits * (self.limbs - 1)

    @property
    def runs(self) -> tuple[int, ...]:
        """A round's steps, in runs that each fit a packed word."""
        whole, rest = divmod(self.bits, PACKED_STEPS)
        return (PACKED_STEPS,) * whole + ((rest,) if rest else ())

    @property
    def cost(self) -> int:
        """Roughly in cycles."""
        return self.rounds * (4 * self.bits + 12 * self.limbs + 50)


def schedule(prime: Prime) -> Schedule:
    """The cheapest schedule that has enough steps and room for every value."""
    candidates = []
    for bits in range(2 * PACKED_STEPS + 1, 3 * PACKED_STEPS + 1):
        rounds = -(-enough_steps(prime.m) // bits)
        largest = prime.p * (rounds + 2) // 2  # |d| and |e| grow by p/2 a round
        limbs = 1 + -(-(largest.bit_length() - TOP_BITS) // bits)
        candidates.append(Schedule(bits, rounds, limbs))
    # The last reduction estimates its quotient from the top limb, which needs a few bits of p.
    return min((c for c in candidates if prime.m - c.top >= 4), key=lambda c: c.cost)


def stack_bytes(prime: Prime) -> int:
    """The most stack that an inversion uses, at any optimisation level of gcc or clang."""
    return 1024 + 384 * schedule(prime).limbs


def context(prime: Prime, prefix: str) -> dict[str, Any]:
    """The variables of `TEMPLATE`, which renders to `<prefix>_divsteps.c`."""
    plan = schedule(prime)
    sparse = [-digit for digit in _limbs(prime.delta, plan)]
    sparse[-1] += 1 << (prime.m - plan.top)
    words = -(-prime.byte_length // 8)
    return {
        "prefix": prefix,
        "prime": prime,
        "plan": plan,
        "enough_steps": enough_steps(prime.m),
        "stack_bytes": stack_bytes(prime),
        "p_limbs": _limbs(prime.p, plan),
        "p_sparse": sparse,
        "cancel": (pow(prime.delta, -1, 1 << plan.bits) << (64 - plan.bits)),
        "word_bytes": [min(8, prime.byte_length - 8 * i) for i in range(words)],
        "limbs_from_words": _regroup(64, words, plan.bits, plan.limbs, prime.m),
        "words_from_limbs": _regroup(plan.bits, plan.limbs, 64, words, prime.m),
    }


def _limbs(value: int, plan: Schedule) -> list[int]:
    low = [(value >> at) % (1 << plan.bits) for at in range(0, plan.top, plan.bits)]
    return [*low, value >> plan.top]


def _regroup(
    old_bits: int, old_count: int, new_bits: int, new_count: int, total: int
) -> list[list[tuple[int, int]]]:
    """For each new digit, the old digits that overlap it, each with its shift to the left."""

    def spans(bits: int, count: int) -> list[tuple[int, int]]:
        starts = [bits * i for i in range(count)]
        return list(zip(starts, [*starts[1:], total], strict=True))

    return [
        [
            (index, old_start - start)
            for index, (old_start, old_end) in enumerate(spans(old_bits, old_count))
            if old_start < end and start < old_end
        ]
        for start, end in spans(new_bits, new_count)
    ]
