"""Checks a Diffie-Hellman function's answers before it is timed."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from limbsmith.measure.stopwatch import Candidate, Stopwatch
from limbsmith.model import ladder
from limbsmith.spec import Kummer, Montgomery, Target

VARIABLE, FIXED = "scalarmult", "scalarmult_base"
LANES = 4
_TRIALS = 2
_SLACK = bytes(1024)  # a function for a larger curve may be tried on a smaller one's buffers


@dataclass(frozen=True)
class Exchange:
    """Buffers for `LANES` key exchanges, packed, and the results of each job."""

    out: bytes
    scalars: bytes
    points: bytes
    bases: bytes
    results: dict[str, bytes]


def right_answers(
    stopwatch: Stopwatch, target: Target, job: str, call: Callable[[Exchange], Candidate]
) -> int:
    """How many results of `job` each `call` gets right: `LANES`, 1 or 0."""
    trials, size = exchanges(target), target.prime.byte_length
    pairs = list(zip(stopwatch.call([call(trial) for trial in trials]), trials, strict=True))
    for count in (LANES, 1):
        if pairs and all(out.startswith(t.results[job][: size * count]) for out, t in pairs):
            return count
    return 0


@cache
def exchanges(target: Target) -> tuple[Exchange, ...]:
    """Ordinary inputs, on which a function that clamps or masks carelessly is still right.

    The points are public keys. The scalars are clamped already, and their top four bits are set.
    A target without a ladder has none.
    """
    prime, curve, rng = target.prime, target.curve, random.Random(0)
    if not isinstance(curve, Montgomery | Kummer):
        return ()
    size, clamp = prime.byte_length, ladder.clamp(prime, curve.cofactor)
    base = curve.base.to_bytes(size, "little")

    def scalar() -> bytes:
        clamped = clamp(rng.getrandbits(8 * size) | 15 << (clamp.top - 3))
        return (clamped // clamp.multiplier).to_bytes(size, "little")

    def exchange() -> Exchange:
        scalars = [scalar() for _ in range(LANES)]
        keys = [ladder.scalarmult(prime, curve, k, base) for k in scalars]
        points = keys[1:] + keys[:1]
        pairs = zip(scalars, points, strict=True)
        shared = b"".join(ladder.scalarmult(prime, curve, k, u) for k, u in pairs)
        return Exchange(
            out=bytes(LANES * size) + _SLACK,
            scalars=b"".join(scalars) + _SLACK,
            points=b"".join(points) + _SLACK,
            bases=base * LANES + _SLACK,
            results={VARIABLE: shared, FIXED: b"".join(keys)},
        )

    return tuple(exchange() for _ in range(_TRIALS))
