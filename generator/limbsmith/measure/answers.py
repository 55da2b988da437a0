"""Checks a scalar multiplication's answers before it is timed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from random import Random

from limbsmith import api
from limbsmith.measure.stopwatch import Candidate, Stopwatch
from limbsmith.model import edwards, ladder
from limbsmith.spec import Edwards, Prime, Target
from limbsmith.spec.target import LadderCurve

VARIABLE, FIXED = api.ladder.SCALARMULT.name, api.ladder.SCALARMULT_BASE.name
BATCH = 8  # fills every vector back end a whole number of times
_TRIALS = 2
_SLACK = bytes(1024)  # a function for a larger curve may be tried on a smaller one's buffers

_Operands = tuple[Callable[[], bytes], bytes]  # a source of scalars, and the base point


@dataclass(frozen=True)
class Exchange:
    """Buffers for `BATCH` key exchanges, packed, and the results of each job."""

    out: bytes
    scalars: bytes
    points: bytes
    bases: bytes
    results: dict[str, list[bytes]]


def right_answers(
    stopwatch: Stopwatch, target: Target, job: str, call: Callable[[Exchange], Candidate]
) -> int:
    """How many results of `job` each `call` gets right, from the first on."""
    trials = exchanges(target)
    pairs = list(zip(stopwatch.call([call(trial) for trial in trials]), trials, strict=True))
    for count in range(BATCH, 0, -1):
        if pairs and all(out.startswith(b"".join(t.results[job][:count])) for out, t in pairs):
            return count
    return 0


@cache
def exchanges(target: Target) -> tuple[Exchange, ...]:
    """Ordinary inputs, whose points are public keys. A bare prime has none."""
    if target.ladder_curve:
        row = api.ladder.SCALARMULT
        scalar, base = _ladder(target.prime, target.ladder_curve, Random(0))
    elif target.edwards_curve:
        row = api.edwards.SCALARMULT
        scalar, base = _points(target.prime, target.edwards_curve, Random(0))
    else:
        return ()
    multiply = partial(row.reference, target)

    def exchange() -> Exchange:
        scalars = [scalar() for _ in range(BATCH)]
        keys = [multiply(k, base) for k in scalars]
        points = keys[1:] + keys[:1]
        return Exchange(
            out=bytes(BATCH * len(base)) + _SLACK,
            scalars=b"".join(scalars) + _SLACK,
            points=b"".join(points) + _SLACK,
            bases=base * BATCH + _SLACK,
            results={VARIABLE: list(map(multiply, scalars, points)), FIXED: keys},
        )

    return tuple(exchange() for _ in range(_TRIALS))


def _points(prime: Prime, curve: Edwards, rng: Random) -> _Operands:
    base = edwards.encode(prime, curve.base)
    return lambda: rng.getrandbits(prime.m).to_bytes(len(base), "little"), base


def _ladder(prime: Prime, curve: LadderCurve, rng: Random) -> _Operands:
    size, clamp = prime.byte_length, ladder.clamp(prime, curve.cofactor)

    def clamped() -> bytes:
        """With its top four bits set, so that a peer that clamps carelessly is still right."""
        k = clamp(rng.getrandbits(8 * size) | 15 << (clamp.top - 3))
        return (k // clamp.multiplier).to_bytes(size, "little")

    return clamped, curve.base.to_bytes(size, "little")
