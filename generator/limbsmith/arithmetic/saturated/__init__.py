"""Field arithmetic on full 64-bit limbs."""

from limbsmith.arithmetic.saturated.field import Saturated
from limbsmith.arithmetic.saturated.strategy import Strategy

__all__ = ["Saturated", "Strategy"]
