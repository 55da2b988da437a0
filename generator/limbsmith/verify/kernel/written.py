"""Compares what a routine computes with the text of a user's formula."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from limbsmith.contract import BIT
from limbsmith.verify.kernel.algebra.claim import Formula, Number
from limbsmith.verify.kernel.algebra.logic import Logic
from limbsmith.verify.kernel.algebra.terms import Terms
from limbsmith.verify.kernel.verdict import NotProvedError, RefutedError

_TRIALS = 32

# The values of all the numbers that follow from these inputs, in the ring that has this zero.
Follow = Callable[[dict[Number, Any], Any], Mapping[Number, Any]]


def compare(
    p: int,
    inputs: Sequence[Number],
    outputs: Sequence[Number],
    sources: Sequence[Number],
    follow: Follow,
    model: Formula,
) -> None:
    """Each source must be the model's output, as a function of the inputs and the bits."""
    ring = Terms(p, Logic())  # a formula may be far too large to expand

    def differing(given: Sequence[Any]) -> list[str]:
        found = follow(dict(zip(inputs, given, strict=True)), ring.zero)
        if not found.keys() >= set(sources):
            raise NotProvedError("an output does not follow from the inputs of its own lane")
        rows = zip(outputs, sources, model(given), strict=True)
        return [out.name for out, x, wanted in rows if ring.lift(found[x]) is not ring.lift(wanted)]

    if unlike := differing([ring.atom(i) for i in range(len(inputs))]):
        random = Random(0)
        for _ in range(_TRIALS):
            if wrong := differing([random.randrange(2 if x.bound == BIT else p) for x in inputs]):
                raise RefutedError(f"its {wrong[0]} is not that of the formula's text")
        raise NotProvedError(f"its {unlike[0]} does not take the steps of the formula's text")
