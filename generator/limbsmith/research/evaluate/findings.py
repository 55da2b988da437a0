"""What an evaluation finds about one prime, as data and as JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any

from limbsmith.research.evaluate.candidates import Unsupported
from limbsmith.spec import Prime

# The keys that every row has, so that a script need not test for them.
_PROMISED = ("m", "delta", "kappa", "free_bits", "reduce_after_add", "reduce_after_sub")
_WIDEST = 28


@dataclass(frozen=True)
class Measured:
    """One back end's `ticks` for each operation, and how its scalar multiplication compares.

    `ratio` is that time over the baseline prime's, give or take the fraction `noise`. `efficiency`
    is Hamburg's score, the baseline's being 1. `rank` is one more than the number of primes that
    are faster by more than the noise, and `ties` are those within it.
    """

    ticks: dict[str, float]
    ratio: float
    noise: float
    efficiency: float
    rank: int
    ties: tuple[str, ...]
    frontier: bool


@dataclass(frozen=True)
class Findings:
    """The reductions are those of a ladder step on saturated limbs.

    `layouts` has the limbs' widths in each representation. `instructions` counts those of the
    assembly back ends, and `declined` says why a back end does not take this prime.
    `known_as` is its name in the spec file, if it has one.
    """

    prime: Prime
    layouts: dict[str, tuple[int, ...]]
    reduce_after_add: bool
    reduce_after_sub: bool
    instructions: dict[str, dict[str, int]]
    declined: dict[str, str]
    measured: dict[str, Measured] = field(default_factory=dict)
    known_as: str = ""

    @property
    def name(self) -> str:
        return name_of(self.prime)

    @property
    def label(self) -> str:
        """For tables and plots, which have no room for a long prime."""
        if len(self.name) <= _WIDEST:
            return self.name
        return self.known_as or f"{self.name[:12]}..{self.name[-10:]}"

    def to_json(self) -> dict[str, Any]:
        prime = self.prime
        return {
            "prime": self.name,
            "m": prime.m,
            "delta": prime.delta,
            "shape": prime.shape,
            "form": "montgomery" if prime.is_montgomery else "folded",
            "security_bits": security_bits(prime),
            "p_mod_4": prime.p % 4,
            "p_mod_8": prime.p % 8,
            "kappa": prime.saturated.kappa,
            "free_bits": prime.free_bits,
            "reduce_after_add": self.reduce_after_add,
            "reduce_after_sub": self.reduce_after_sub,
            "layouts": self.layouts,
            "instructions": self.instructions,
            "declined": self.declined,
            "measured": {backend: asdict(found) for backend, found in self.measured.items()},
        }


@dataclass(frozen=True)
class Evaluation:
    """`baseline` and `machine` are empty if nothing was timed.

    With a `formula`, that takes the place of the scalar multiplication.
    """

    rows: tuple[Findings | Unsupported, ...]
    backends: tuple[str, ...]
    baseline: str = ""
    machine: str = ""
    formula: str = ""
    notes: tuple[str, ...] = ()

    @property
    def supported(self) -> list[Findings]:
        return [row for row in self.rows if isinstance(row, Findings)]

    def to_json(self) -> list[dict[str, Any]]:
        """One object for each prime. An unsupported one has `unsupported`, which says why."""
        timed = {"baseline": self.baseline, "machine": self.machine} if self.machine else {}
        timed |= {"formula": self.formula} if self.formula else {}
        return [
            row.to_json() | timed
            if isinstance(row, Findings)
            else {"prime": row.text, **dict.fromkeys(_PROMISED), "unsupported": row.reason}
            for row in self.rows
        ]


def name_of(prime: Prime) -> str:
    """A prime with a fold may be compared with itself in the other form."""
    return str(prime).replace(" ", "") + " (Montgomery)" * (prime.has_fold and prime.is_montgomery)


def security_bits(prime: Prime) -> float:
    """Half the bits of the prime subgroup of a Montgomery curve whose twist is as good as can be.

    The orders of a curve and its twist add up to 2p + 2, so for p = 1 (mod 4) the cofactors cannot
    both be 4; curves then take 8, as Curve25519 does.
    """
    return (prime.m - (2 if prime.p % 4 == 3 else 3)) / 2
