"""Limb vectors within a bound, leaning towards those that make carries."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from limbsmith.contract import Bound
from limbsmith.spec import Prime

Limbs = tuple[int, ...]


def clipped(bound: Bound, wanted: Sequence[int]) -> Limbs:
    """`wanted`, lowered from the top limb down as far as `bound` requires."""
    limbs, room = list(map(min, wanted, bound.limbs)), bound.value
    if bound.evaluate(limbs) <= room:
        return tuple(limbs)
    for i in sorted(range(len(limbs)), key=bound.weights.__getitem__, reverse=True):
        limbs[i] = min(limbs[i], room >> bound.weights[i])
        room -= limbs[i] << bound.weights[i]
    return tuple(limbs)


def limbs_of(bound: Bound, value: int) -> Limbs:
    """The limbs of `value`, or of the nearest smaller number that `bound` holds."""
    return clipped(Bound(bound.weights, bound.limbs, min(value, bound.value)), bound.limbs)


@lru_cache(maxsize=256)
def edges(bound: Bound, prime: Prime) -> tuple[Limbs, ...]:
    """The largest vector, then numbers around 0, multiples of p and powers of two."""
    p, top = prime.p, bound.value
    centres = (0, p, 2 * p, 1 << prime.m, top, top // p * p, p // 2, p - prime.delta, p * p)
    values = [top, *(centre + step for centre in centres for step in (0, -1, 1, -2, 2))]
    values += [(1 << weight) - 1 for weight in bound.weights]
    return tuple(dict.fromkeys(limbs_of(bound, value) for value in values if value >= 0))


def draw(bound: Bound, prime: Prime, random: Random) -> Limbs:
    """An edge value, uniform limbs, or limbs that are each at some extreme."""
    style = random.random()
    if style < 0.25:
        return random.choice(edges(bound, prime))
    if style < 0.5:
        return clipped(bound, [random.randrange(most + 1) for most in bound.limbs])
    return clipped(bound, [_extreme(most, random) for most in bound.limbs])


def _extreme(most: int, random: Random) -> int:
    power = 1 << random.randrange(most.bit_length() + 1)
    small = random.getrandbits(6)
    return max(0, random.choice((most, most, most, most - 1, most - small, 0, 1, power, power - 1)))
