"""Limbs with bits to spare, so that sums need no carries: in 64-bit words, or in vector lanes."""

from limbsmith.arithmetic.unsaturated.field import Unsaturated
from limbsmith.arithmetic.unsaturated.layouts import layouts, unsaturated
from limbsmith.arithmetic.unsaturated.machine import SCALAR, VECTOR, Machine
from limbsmith.arithmetic.unsaturated.radix import Radix

__all__ = ["SCALAR", "VECTOR", "Machine", "Radix", "Unsaturated", "layouts", "unsaturated"]
