"""How a batch back end's functions build on one operation."""

from collections.abc import Iterator
from dataclasses import replace

from limbsmith.verify.kernel.functions import Batch, Statement

GROUPS = 4  # at most so many groups of lanes share an inversion


def batches(single: Statement, block: str, lanes: int) -> Iterator[Statement | Batch]:
    """A `block` of each size that it has, the batch of any size, and that of one group."""
    yield Batch(replace(single, symbol=block), range(1, GROUPS * lanes + 1))
    yield Batch(replace(single, symbol=f"{single.symbol}_batch"))
    group = Batch(single).of(lanes)
    yield replace(
        group,
        symbol=f"{single.symbol}{lanes}",
        parameters=group.parameters[:-1],
        meaning=lambda f, *strings: group.meaning(f, *strings, lanes),
    )
