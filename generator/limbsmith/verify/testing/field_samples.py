"""Inputs for the functions of the field API."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from limbsmith.contract import Bound
from limbsmith.model.field_api import Kind
from limbsmith.spec import Prime
from limbsmith.verify.testing import samples

Sample = Any  # by its kind: limbs, a list of them, bytes, or an int
_DRAWS = 8
_LONG_BYTES = 4096  # of elements: more than `invert_batch` takes at a time


def cases(
    kinds: Sequence[Kind],
    bound: Bound,
    prime: Prime,
    limbs_of: Callable[[int], samples.Limbs],
    random: Random,
) -> Iterator[tuple[Sample, ...]]:
    """Inputs of those kinds. `limbs_of` gives a residue's limbs. The first case is typical."""
    p, length = prime.p, prime.byte_length

    def elements() -> list[samples.Limbs]:
        values = [pow(random.randrange(p), 2, p), random.randrange(p), 0, 1, p - 1]
        drawn = [samples.draw(bound, prime, random) for _ in range(_DRAWS)]
        return [*map(limbs_of, values), *samples.edges(bound, prime)[:1], zero(), *drawn]

    def zero() -> samples.Limbs:
        """The largest multiple of p."""
        return samples.limbs_of(bound, bound.value // p * p)

    def batches() -> list[list[samples.Limbs]]:
        few, count = elements(), _LONG_BYTES // (8 * len(bound.limbs))
        return [few, [], few[:1], [zero()], random.choices(few, k=count)]

    def strings() -> list[bytes]:
        values = [random.randrange(p), 0, p - 1, p, p + 1, (1 << prime.m) - 1, 256**length - 1]
        values += [p ^ 1 << bit for bit in range(7, 8 * length, 64)] + [p ^ 1 << 8 * length - 1]
        found = [value.to_bytes(length, "little") for value in values]
        return found + [string[::-1] for string in found]

    def any_bytes() -> list[bytes]:
        sizes = (length + 1, 0, 1, 2, length - 1, length, 2 * length - 1, 3 * length)
        return [*map(random.randbytes, sizes), b"\xff" * 2 * length, bytes(3)]

    makers: dict[Kind, Callable[[], Sequence[Sample]]] = {
        "element": elements,
        "elements": batches,
        "string": strings,
        "bytes": any_bytes,
        "number": lambda: [random.getrandbits(64), 0, 1, p % (1 << 64), 1 << 63, (1 << 64) - 1],
        "bit": lambda: [1, 0, 2, 1 << 32, 1 << 63, (1 << 64) - 1],
    }
    columns = [makers[kind]() for kind in kinds]
    # Alike columns first meet on equal values, such as 0 and 0, and then on different ones.
    for shift in range(min(len(kinds), 2)):
        for row in range(max(map(len, columns))):
            yield tuple(column[(row + shift * i) % len(column)] for i, column in enumerate(columns))
