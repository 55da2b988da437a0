"""Proves the compiled divstep inversion, part by part.

code       the hints, and a symbolic call of one function on the prover's machine
floors     signed arithmetic in a normal form
reading    the call's words in that form
steps      a round of steps
numbers    the matrix updates, and the conversions from and to bytes
driver     the calls from part to part
algebra    that those calls invert, if the steps are enough
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from limbsmith.content import digest
from limbsmith.spec import Prime
from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.divsteps import algebra, driver, numbers
from limbsmith.verify.kernel.divsteps.code import Code
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.kernel.theorem import Build, Fact, Theorem
from limbsmith.verify.kernel.verdict import (
    NotProvedError,
    Verdict,
    ViolationError,
    no_search,
)


def _prove_whole(code: Code) -> None:
    driver.prove_driver(code)
    algebra.prove_algebra(code)


PROOFS: dict[str, Callable[[Code], None]] = {
    "start": numbers.prove_start,
    "round": numbers.prove_round,
    "update_fg": numbers.prove_update_fg,
    "update_de": numbers.prove_update_de,
    "finish": numbers.prove_finish,
    "invert": _prove_whole,
}


def prove_inversion(
    plain: Path,
    marked: Path,
    prime: Prime,
    prefix: str,
    parts: Sequence[str] = tuple(PROOFS),
    baseline: Collection[str] = (),
    search: Callable[[Code, str], None] = no_search,
) -> Iterator[Verdict]:
    """One verdict for each of `parts`, whose code may use the CPU features in `baseline`."""
    images = load(plain), load(marked)
    for part in parts:
        symbol, clock = f"{prefix}_divsteps_{part}", Budget()
        try:
            code = Code(*images, prime, prefix, baseline)
            _prove(code, part, search)
        except NotProvedError as error:
            yield Verdict.failed(symbol, error, clock.elapsed)
        else:
            fact = partial(part_fact, images[0].build, prime, prefix)
            callees = frozenset(map(fact, driver.PARTS if part == "invert" else ()))
            theorem = Theorem(fact(part), callees, code.footprint.stack_use())
            yield Verdict(symbol, "", clock.elapsed, (theorem,))


def part_fact(build: Build, prime: Prime, prefix: str, part: str) -> Fact:
    """That this part of the inversion modulo `prime` does what `PROOFS` demands of it."""
    return Fact(build, f"{prefix}_divsteps_{part}", digest((prime, part)))


def _prove(code: Code, part: str, search: Callable[[Code, str], None]) -> None:
    try:
        PROOFS[part](code)
    except ViolationError:
        raise
    except NotProvedError:
        search(code, part)
        raise
