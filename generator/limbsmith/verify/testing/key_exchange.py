"""Runs `scalarmult` and its kin against the model's ladder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.contract.family import family_of
from limbsmith.model import ladder
from limbsmith.spec import Target
from limbsmith.verify.backends import row_of
from limbsmith.verify.testing.harness import Buffer, Call, Harness

_RANDOM_CASES = 8
_BATCH_SIZES = (0, 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 35, 70)


@dataclass(frozen=True)
class Case:
    scalar: bytes
    u: bytes
    out: bytes


@dataclass(frozen=True)
class Multiplication:
    """A function that does `lanes` multiplications; None if it is told how many."""

    symbol: str
    fixed_base: bool
    lanes: int | None

    def call(self, cases: Sequence[Case], in_place: int = 0, slack: int = 0) -> Call:
        """`in_place` is the position of the argument that is also the output, if not 0."""
        scalars = Buffer(b"".join(case.scalar for case in cases), slack, secret=True)
        us = [] if self.fixed_base else [Buffer(b"".join(case.u for case in cases), slack)]
        buffers = [Buffer(b"\x5a" * len(scalars.data), slack), scalars, *us]
        count = [len(cases)] if self.lanes is None else []
        return Call(self.symbol, (buffers[in_place], *buffers[1:], *count))

    def first_fault(self, harness: Harness, target: Target) -> str | None:
        """What went wrong and on which input; None if every call agrees with the model."""
        return self.first_fault_among(harness, cases(target, self.fixed_base))

    def first_fault_among(self, harness: Harness, known: Sequence[Case]) -> str | None:
        """The same for given answers, alone and in batches, in place and misaligned."""
        places = range(2 if self.fixed_base else 3)
        groups = list(self._groups(known))
        trials = [(g, self.call(g, place, place % 2)) for g in groups for place in places]
        outcomes = harness.run([call for _, call in trials])
        for (group, call), outcome in zip(trials, outcomes, strict=True):
            out, *inputs = (a for a in call.arguments if isinstance(a, Buffer))
            status = 0 if all(any(case.out) for case in group) else -1
            setting = f"{len(group)} at once" + ", in place" * (out in inputs)
            for i, case in enumerate(group):
                got = outcome.after[out][i * len(case.out) : (i + 1) * len(case.out)]
                if got != case.out:
                    return (
                        f"{self.symbol} gives {got.hex()}, but the model gives {case.out.hex()}, "
                        f"for scalar {case.scalar.hex()} and u {case.u.hex()} "
                        f"(place {i} of {setting})"
                    )
            if outcome.value != status:
                return f"{self.symbol} returns {outcome.value}, not {status} ({setting})"
            if outcome.overran or any(outcome.after[b] != b.data for b in inputs if b is not out):
                return f"{self.symbol} writes outside its output ({setting})"
        return None

    def _groups(self, known: Sequence[Case]) -> Iterator[list[Case]]:
        """Every case in every lane, then a zero result in each place among ordinary ones."""
        for start in range(len(known) if self.lanes else 1):
            yield [known[(start + i) % len(known)] for i in range(self.lanes or len(known))]
        if self.lanes == 1:
            return
        ordinary = [case for case in known if any(case.out)] or list(known)
        zero = [case for case in known if not any(case.out)]
        for n in [self.lanes] if self.lanes else _BATCH_SIZES:
            group = [ordinary[(n + i) % len(ordinary)] for i in range(n)]
            yield group
            for place in (range(n) if n < 10 else (0, n - 1)) if zero else ():
                yield [*group[:place], zero[(n + place) % len(zero)], *group[place + 1 :]]


def entries(manifest: Manifest, backend: BackendClaims | None) -> list[Multiplication]:
    """The functions that a back end, or the dispatcher, must have; none without a ladder."""
    if not family_of(manifest.target).has_ladder:
        return []
    endings: dict[str, int | None] = {"": 1, "_batch": None}
    stem = f"{manifest.prefix}_scalarmult"
    if backend:
        stem, row = f"{manifest.prefix}_{backend.name}_scalarmult", row_of(backend)
        endings = {str(row.lanes): row.lanes, "_batch": None} if row.batch else {"": 1}
    return [
        Multiplication(stem + "_base" * fixed_base + ending, fixed_base, count)
        for ending, count in endings.items()
        for fixed_base in (False, True)
    ]


@lru_cache(maxsize=4)
def cases(target: Target, fixed_base: bool) -> tuple[Case, ...]:
    """Extreme and random scalars with, unless the base is fixed, awkward and random u."""
    prime, curve = target.prime, target.ladder_curve
    assert curve is not None
    p, size, random = prime.p, prime.byte_length, Random(prime.p)

    def noise() -> int:
        return random.getrandbits(8 * size)

    ones = (1 << 8 * size) - 1
    scalars = [0, ones, *(ones // 255 * byte for byte in (0x55, 0x77, 0x88, 0x0F))]
    pairs = [(scalar, curve.base) for scalar in (*scalars, *_annihilators(target))]
    pairs += [(noise(), curve.base if fixed_base else noise()) for _ in range(_RANDOM_CASES)]
    if not fixed_base:
        awkward = [0, 1, p - 1, p, p + 1, p - 2, 2, (1 << prime.m) - 1, ones]
        x, z = ladder.neutral(curve)
        awkward += [x * pow(z, -1, p) % p, z * pow(x, -1, p) % p] if x * z % p else []
        pairs += [(noise(), u & ones) for u in awkward]
    encoded = [(k.to_bytes(size, "little"), u.to_bytes(size, "little")) for k, u in pairs]
    return tuple(Case(k, u, ladder.scalarmult(prime, curve, k, u)) for k, u in encoded)


def _annihilators(target: Target) -> list[int]:
    """A scalar that takes the base point to the neutral element, if the clamp lets one through."""
    curve = target.curve
    assert curve is not None
    if not curve.order:
        return []
    clamp = ladder.clamp(target.prime, curve.cofactor)
    multiples = (curve.order * i // clamp.multiplier for i in range(1, 65))
    limit = 1 << 8 * target.prime.byte_length
    return [k for k in multiples if k < limit and clamp(k) % curve.order == 0][:1]
