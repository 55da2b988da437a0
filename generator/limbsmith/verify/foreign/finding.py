"""What `prove` reports."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from limbsmith.contract import above
from limbsmith.spec import Prime
from limbsmith.verify.foreign.convention import FULL_WORDS, OPS, Convention, limit_text

Outcome = Literal["proved", "wrong", "unsafe", "undecided"]


@dataclass(frozen=True)
class Failure:
    """Inputs that give a wrong result. `got` is None if the routine could not be run here."""

    inputs: Mapping[str, int]
    expected: int
    got: int | None
    limbs: Mapping[str, tuple[int, ...]] = dataclasses.field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    """What `prove` found, for inputs below `input_bound` in limbs of these `widths`.

    `input_bits` rounds that bound down to a power of two.

    `wrong` comes with a `failure`. `unsafe` is a stray access, a broken ABI, or a branch or an
    address that depends on data. If `proved`, every result is at most `output_bound`, with limbs
    below 2^`output_limb_bits`, and `aliasing` says whether that is also proved when r is the same
    array as an input. Otherwise `suggestion` may have flags that suit the routine better.
    """

    symbol: str
    operation: str
    prime: Prime
    input_bits: int
    outcome: Outcome
    reason: str = ""
    output_bound: int | None = None
    aliasing: bool = False
    failure: Failure | None = None
    seconds: float = 0.0
    input_bound: int | None = None
    widths: tuple[int, ...] = FULL_WORDS
    word_bits: int = 64
    limb_bits: int | None = None
    output_limb_bits: int | None = None
    assumed_constant: bool = False
    suggestion: tuple[str, ...] = ()
    architecture: str = "x86_64"

    @property
    def proved(self) -> bool:
        return self.outcome == "proved"

    def summary(self) -> str:
        lines = self._proof() if self.proved else self._fault()
        if self.suggestion:
            lines.append(f"try {' '.join(self.suggestion)}")
        if self.assumed_constant:
            lines.append("assumed: writable data keeps the values that the file gives it")
        return "\n  ".join(lines)

    def _proof(self) -> list[str]:
        assert self.output_bound is not None
        op, p, most = OPS[self.operation], self.prime.p, self.output_bound
        claim = f"r = {op.formula} (mod {self.prime}) for all {', '.join(op.operands)}"
        lines = [f"{self.symbol}: proved {claim} {self._input_limit()}"]
        if op.montgomery:
            lines.append(f"R = 2^{sum(self.widths)}")
        lines.append(f"r < {above(most) if (most + 1) % p else limit_text(most + 1, p)}")
        if self.widths != FULL_WORDS * len(self.widths) or self.limb_bits:
            given = f"below 2^{self.limb_bits}" if self.limb_bits else "within those widths"
            lines += [
                f"limbs of {', '.join(map(str, self.widths))} bits, in {self.word_bits}-bit words",
                f"input limbs are {given}; those of r are below 2^{self.output_limb_bits}",
            ]
        return [
            *lines,
            "no branch or address depends on data; memory and registers are respected",
            f"r may be the same array as an input: {'' if self.aliasing else 'not '}proved",
        ]

    def _input_limit(self) -> str:
        """Exact. A long number that only follows from the limbs' bound is not shown."""
        limit = self.input_bound or 1 << self.input_bits
        limbs_alone = Convention(self.operation, self.prime, self.widths, limb_bits=self.limb_bits)
        if limit > limbs_alone.inputs.value and limit.bit_count() > 1:
            return f"with limbs < 2^{self.limb_bits}"
        return f"< {limit_text(limit, self.prime.p)}"

    def _fault(self) -> list[str]:
        verdict = "could not decide" if self.outcome == "undecided" else self.outcome
        lines = [f"{self.symbol}: {verdict}: {self.reason}"]
        if failure := self.failure:
            for name, value in failure.inputs.items():
                line = f"{name} = {value:#x}"
                if set(self.widths) != {self.word_bits}:
                    line += f", in limbs {', '.join(map(hex, failure.limbs[name]))}"
                lines.append(line)
            lines.append(f"expected r = {failure.expected:#x} (mod {self.prime})")
            if failure.got is not None:
                lines.append(f"running it gives r = {failure.got:#x}")
        return lines

    def to_json(self) -> dict[str, Any]:
        """Large numbers are decimal strings."""
        failure = self.failure and {
            "inputs": {name: str(value) for name, value in self.failure.inputs.items()},
            "limbs": {name: list(map(str, limbs)) for name, limbs in self.failure.limbs.items()},
            "expected": str(self.failure.expected),
            "got": _decimal(self.failure.got),
            "confirmed": self.failure.got is not None,
        }
        return dataclasses.asdict(self) | {
            "prime": str(self.prime),
            "proved": self.proved,
            "input_bound": _decimal(self.input_bound),
            "output_bound": _decimal(self.output_bound),
            "failure": failure,
            "seconds": round(self.seconds, 3),
            "widths": list(self.widths),
            "suggestion": list(self.suggestion),
        }


def _decimal(number: int | None) -> str | None:
    return None if number is None else str(number)
