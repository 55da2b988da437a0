"""Proves the compiled divstep inversion, part by part.

code       the hints, and a symbolic call of one function on the prover's machine
floors     signed arithmetic in a normal form
reading    the call's words in that form
steps      a round of steps
numbers    the matrix updates, and the conversions from and to bytes
driver     the calls from part to part
algebra    that those calls invert, if the steps are enough
witness    an input that shows a part wrong, where its proof fails
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from limbsmith.spec import Prime
from limbsmith.verify.kernel.divsteps import algebra, driver, numbers, witness
from limbsmith.verify.kernel.divsteps.code import Code
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.kernel.verdict import (
    Deadline,
    NotProvedError,
    Verdict,
    ViolationError,
    WrongResultError,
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
) -> Iterator[Verdict]:
    """One verdict for each of `parts`, whose code may use the CPU features in `baseline`."""
    images = load(plain), load(marked)
    for part in parts:
        symbol, clock = f"{prefix}_divsteps_{part}", Deadline()
        try:
            _prove(Code(*images, prime, prefix, baseline), part)
        except NotProvedError as error:
            violation = isinstance(error, ViolationError)
            inputs = error.inputs if isinstance(error, WrongResultError) else None
            yield Verdict(symbol, False, str(error), clock.elapsed, violation, inputs)
        else:
            relies = (f"{prefix}_divsteps_{each}" for each in driver.PARTS if part == "invert")
            yield Verdict(symbol, True, "", clock.elapsed, relies=tuple(relies))


def _prove(code: Code, part: str) -> None:
    try:
        PROOFS[part](code)
    except ViolationError:
        raise
    except NotProvedError:
        witness.refute(code, part)
        raise
