"""Looks for operands that break a claim, by running its steps on integers."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence

import gmpy2

from limbsmith.contract import Bound
from limbsmith.verify.kernel.algebra.claim import Claim, Part
from limbsmith.verify.kernel.algebra.graph import compute

GLANCE, WORK = 30_000, 1_500_000  # steps to evaluate; a million take about a second

Operands = list[tuple[int, ...]]


def run(claim: Claim, operands: Operands, stop: int | None = None) -> list[int]:
    """The value of every step before `stop`."""
    given = {
        step: limb
        for part, limbs in zip(claim.operands, operands, strict=True)
        for step, limb in zip(part.limbs, limbs, strict=True)
    }
    values: list[int] = []
    for op, args, data in claim.steps[:stop]:
        if op == "symbol":
            values.append(min(given[len(values)], data[1]))
        else:
            values.append(
                data if op == "constant" else compute(op, [values[i] for i in args], data)
            )
    return values


def loses_bits(claim: Claim, values: Sequence[int], step: int) -> bool:
    """Whether a step cuts a number that does not fit below the cut."""
    op, args, bits = claim.steps[step]
    return op in ("low", "high") and values[args[0]] >> bits != 0


def _limbs(values: Sequence[int], part: Part) -> tuple[int, ...]:
    return tuple(values[i] for i in part.limbs)


def _is_broken(claim: Claim, values: Sequence[int]) -> bool:
    return all(part.bound.holds(_limbs(values, part)) for part in claim.operands) and any(
        (values[part.whole] - values[expected]) % claim.modulus
        or not part.bound.holds(_limbs(values, part))
        for part, expected in zip(claim.results, claim.expected, strict=True)
    )


def _spread(value: int, bound: Bound) -> tuple[int, ...]:
    limbs = []
    for weight, most in zip(reversed(bound.weights), reversed(bound.limbs), strict=True):
        limbs.append(min(value >> weight, most))
        value -= limbs[-1] << weight
    return tuple(reversed(limbs))


def _near_an_end(rng: random.Random, most: int) -> int:
    distance = min(most, rng.choice([0, 0, 1, rng.getrandbits(rng.randint(1, 12))]))
    wide = rng.getrandbits(rng.randint(1, most.bit_length() or 1))
    return rng.choice([distance, most - distance, most - distance, min(wide, most), most // 2])


def _extreme(rng: random.Random, bound: Bound, p: int) -> tuple[int, ...]:
    kind = rng.randrange(5)
    if kind == 0:
        return _spread(rng.randint(0, bound.value), bound)
    if kind == 1:
        centre = rng.choice([0, p, 2 * p, bound.value, bound.value // p * p])
        return _spread(min(max(centre + rng.randint(-40, 40), 0), bound.value), bound)
    limbs = [_near_an_end(rng, most) for most in bound.limbs]
    if kind == 2:
        limbs = [
            rng.choice([x, most, most, most]) for x, most in zip(limbs, bound.limbs, strict=True)
        ]
    return (
        tuple(limbs)
        if bound.holds(limbs)
        else _spread(bound.evaluate(limbs) % (bound.value + 1), bound)
    )


def _square_root(x: int, p: int) -> int:
    """A square root of x, if it has one; by Müller's Lucas sequence where p is 1 modulo 4."""
    if p % 4 == 3:
        return int(gmpy2.powmod(x, (p + 1) // 4, p))
    for t in range(1, min(p, 64)):
        if gmpy2.jacobi(t * t * x - 4, p) == -1:
            return int(gmpy2.lucasv_mod(t * t * x - 2, 1, (p - 1) // 4, p) * pow(t, -1, p) % p)
    return 0


def _last_operand(claim: Claim, others: Operands, wanted: int) -> int | None:
    """One that makes the first result `wanted`, if that is linear in it or a scaled square."""
    p, bound, step = claim.modulus, claim.operands[-1].bound, claim.expected[0]
    start, one, two = (
        run(claim, [*others, _spread(x, bound)], step + 1)[step] % p for x in range(3)
    )
    if math.gcd(one - start, p) != 1:
        return None
    ratio = (wanted - start) * pow(one - start, -1, p) % p
    return ratio if (two - 2 * one + start) % p == 0 else _square_root(ratio, p)


def _candidates(claim: Claim) -> Iterator[Operands]:
    """Extreme operands; and operands whose result is extreme, as the last carries need."""
    rng, p = random.Random(0), claim.modulus
    bounds, aim = [part.bound for part in claim.operands], claim.results[0].bound
    while True:
        operands = [_extreme(rng, bound, p) for bound in bounds]
        yield operands
        if not bounds:
            continue
        others = [
            rng.choice([limbs, _spread(rng.randint(0, bound.value), bound)])
            for limbs, bound in zip(operands[:-1], bounds, strict=False)
        ]
        last = _last_operand(claim, others, aim.evaluate(_extreme(rng, aim, p)))
        if last is not None:
            spare = max(0, (bounds[-1].value - last) // p)
            last += p * rng.choice([spare, rng.randint(0, spare)])
            yield [*others, _spread(last, bounds[-1])]


def search(claim: Claim, work: int = WORK) -> Operands | None:
    """The limbs of operands within their bounds for which a result is wrong, if any are found."""
    for operands in itertools.islice(_candidates(claim), work // max(len(claim.steps), 200)):
        values = run(claim, operands)
        if _is_broken(claim, values):
            return [_limbs(values, part) for part in claim.operands]
    return None
