"""Text to frozen, validated values: primes, limb layouts and curves."""

from limbsmith.spec.prime import Limbs, Prime
from limbsmith.spec.target import Curve, Edwards, Kummer, Montgomery, Target

__all__ = ["Curve", "Edwards", "Kummer", "Limbs", "Montgomery", "Prime", "Target"]
