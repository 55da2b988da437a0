"""The model's answers that a self-test checks of the target's formulas."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from limbsmith.model.formula import evaluate
from limbsmith.spec import Prime, Target
from limbsmith.spec.formula import Formula


@dataclass(frozen=True)
class Case:
    """One call. Each pointer is a place in the array `r` of results, or `a` of operands."""

    name: str
    places: list[tuple[str, int]]
    bits: list[int]
    results: list[bytes]


@dataclass(frozen=True)
class Answers:
    operands: list[bytes]
    cases: list[Case]

    @property
    def most_results(self) -> int:
        return max(len(case.results) for case in self.cases)


def answers(target: Target) -> Answers | None:
    if not target.formulas:
        return None
    prime, count = target.prime, max(1, *(len(formula.taken) for formula in target.formulas))
    strings = (hashlib.shake_128(bytes([i])).digest(prime.byte_length) for i in range(count))
    values = [int.from_bytes(string, "little") % prime.p for string in strings]
    cases = [case for formula in target.formulas for case in _cases(target, formula, values)]
    return Answers(_encoded(prime, values), cases)


def _cases(target: Target, formula: Formula, values: list[int]) -> Iterator[Case]:
    """Each bit is tried as 0 and as 1."""
    places = [
        (array, at)
        for array, groups in (("r", formula.outputs), ("a", formula.inputs))
        for at in list(accumulate((len(group.values) for group in groups), initial=0))[:-1]
    ]
    for first in (0, 1) if formula.bits else (0,):
        bits = [(first + i) % 2 for i in range(len(formula.bits))]
        given = values[: len(formula.taken)] + bits
        results = evaluate(formula, target.prime.p, given, target.formulas)
        yield Case(formula.name, places, bits, _encoded(target.prime, results))


def _encoded(prime: Prime, values: list[int]) -> list[bytes]:
    return [value.to_bytes(prime.byte_length, "little") for value in values]
