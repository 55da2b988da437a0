"""How a number in limbs stands for an element of the field."""

from dataclasses import dataclass
from functools import lru_cache

from limbsmith.spec import Prime

_power = lru_cache(pow)


@dataclass(frozen=True)
class Representation:
    """The limbs hold x*2^r modulo p. Folded arithmetic has r = 0; Montgomery form has R = 2^r."""

    r: int = 0

    @classmethod
    def saturated(cls, prime: Prime) -> "Representation":
        """That of full 64-bit limbs, which is also that of a fixed-base table."""
        return cls(64 * prime.saturated.kappa if prime.is_montgomery else 0)

    def encode(self, x: int, p: int) -> int:
        return (x << self.r) % p

    def decode(self, held: int, p: int) -> int:
        return held * _power(2, -self.r, p) % p


PLAIN = Representation()
