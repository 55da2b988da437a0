"""What to generate: a prime, perhaps a curve over it, and the user's options."""

from dataclasses import dataclass
from typing import Literal

from limbsmith.spec.prime import Prime


@dataclass(frozen=True)
class Montgomery:
    """y^2 = x^3 + A*x^2 + x, with 0 <= A < p. `base` is the x of the base point."""

    A: int
    cofactor: int
    base: int
    order: int | None = None


@dataclass(frozen=True)
class Kummer:
    """The Kummer line with squared theta constants (a2, b2). `base` is x^2/z^2."""

    a2: int
    b2: int
    cofactor: int
    base: int
    order: int | None = None


@dataclass(frozen=True)
class Edwards:
    """a*x^2 + y^2 = 1 + d*x^2*y^2, with 0 <= a, d < p. `base` is (x, y)."""

    a: int
    d: int
    cofactor: int
    base: tuple[int, int]
    order: int | None = None


Curve = Montgomery | Kummer | Edwards
Inversion = Literal["divsteps", "fermat"]


@dataclass(frozen=True)
class Target:
    """A validated request. `name` is a C identifier; `title` is safe inside any comment."""

    name: str
    title: str
    prime: Prime
    curve: Curve | None = None
    inversion: Inversion = "divsteps"
    table_bytes: int | None = None  # most bytes of fixed-base table; 0 for none, None for default
