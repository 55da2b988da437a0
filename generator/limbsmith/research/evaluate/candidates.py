"""The primes to evaluate: those that the user names, or all in a range of sizes."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from limbsmith.errors import InputError
from limbsmith.spec import Prime, Target, is_prime
from limbsmith.spec.arguments import TargetLike, as_prime, as_text
from limbsmith.spec.catalog import Catalog
from limbsmith.spec.notation import parse_integer
from limbsmith.spec.prime import DELTA_LIMIT, MAX_BITS, MIN_BITS
from limbsmith.spec.wording import quoted

DEFAULT_MAX_DELTA = 63
DEFAULT_MAX_FACTOR = 63
MOST_PRIMES = 1000


@dataclass(frozen=True)
class Unsupported:
    """A prime, as the user wrote it, of a size for which there is no arithmetic."""

    text: str
    reason: str


def named(catalog: Catalog, given: TargetLike | Prime) -> Prime | Unsupported:
    """The prime that is given or named. `InputError` if it is no prime at all."""
    try:
        return as_prime(given, catalog)
    except InputError as error:
        if isinstance(given, Target | Prime) or not _is_a_prime(as_text(given)):
            raise
        return Unsupported(" ".join(as_text(given).split()), str(error))


def _is_a_prime(text: str) -> bool:
    try:
        return is_prime(parse_integer(text))
    except InputError:
        return False


def parse_bits(text: str) -> tuple[int, int]:
    """From `LOW-HIGH`, or one size."""
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:(?:-|–|\.\.)\s*([0-9]{1,18})\s*)?", text)
    if not match:
        raise InputError(f"--bits {quoted(text)} is not a range of sizes such as 250-270")
    return int(match[1]), int(match[2] or match[1])


def in_range(
    low: int, high: int, max_delta: int, trinomials: bool, max_factor: int | None = None
) -> list[Prime]:
    """The primes of `low` to `high` bits that are 2^m - delta with delta <= `max_delta`.

    Perhaps also the trinomials, and c*2^k +- 1 with c <= `max_factor`.
    """
    if low > high:
        raise InputError(f"--bits {low}-{high} is reversed; did you mean {high}-{low}?")
    if low < MIN_BITS or high > MAX_BITS:
        raise InputError(f"--bits {low}-{high}: primes must have {MIN_BITS} to {MAX_BITS} bits")
    least = 0 if trinomials or max_factor is not None else 1
    if not least <= max_delta < DELTA_LIMIT:
        raise InputError(f"--max-delta {max_delta}: it must be at least {least}, and below 2^34")
    if max_factor is not None and not 3 <= max_factor < DELTA_LIMIT:
        raise InputError(f"--max-factor {max_factor}: it must be at least 3, and below 2^34")
    sizes, most = range(low, high + 1), max_factor or 0
    # By the prime number theorem; an odd number is twice as likely to be prime.
    expected = sum((max_delta + trinomials * m + 2 * most) / (m * math.log(2)) for m in sizes)
    if expected > MOST_PRIMES:
        raise InputError(
            f"that range holds about {expected:,.0f} primes, and the limit is {MOST_PRIMES:,}; "
            f"narrow --bits or lower --max-delta{' or --max-factor' * bool(most)}"
        )
    found = [
        Prime(m, delta)
        for m in sizes
        for delta in sorted(set(_deltas(m, max_delta, trinomials, most)))
        if is_prime((1 << m) - delta)
    ]
    if not found:
        raise InputError(
            f"no prime of {low} to {high} bits is 2^m - delta with delta <= {max_delta}"
            f"{' or a trinomial' * trinomials}{f' or c*2^k +- 1 with c <= {most}' * bool(most)}; "
            f"widen --bits or raise {'--max-factor' if most else '--max-delta'}"
        )
    return found


def _deltas(m: int, max_delta: int, trinomials: bool, max_factor: int) -> Iterator[int]:
    yield from range(1, max_delta + 1, 2)
    if trinomials:
        yield from ((1 << k) + 1 for k in range(1, m // 2 + 1))
    for c in range(3, max_factor + 1, 2):
        yield from ((1 << m) - (c << m - c.bit_length()) + sign for sign in (1, -1))
