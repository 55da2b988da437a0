"""How a proof ends, and the limits that make sure it does."""

import gc
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

SECONDS_LIMIT = 300.0


@dataclass(frozen=True)
class Verdict:
    """The outcome for one routine.

    A routine that is not `proved` is a `violation` if it certainly breaks its contract; otherwise
    the prover could not decide. `counterexample` holds the limbs of each input, if the fault is a
    wrong result, and `suspect` the instruction where that result seems to go astray. It is
    `refuted` if a part of it, as its hints or its calls divide it, is shown to be wrong.

    A proof that took the contracts of other symbols on trust `relies` on them. The report calls it
    proved only if they are.
    """

    symbol: str
    proved: bool
    reason: str
    seconds: float
    violation: bool = False
    counterexample: Mapping[str, tuple[int, ...]] | None = None
    suspect: str = ""
    refuted: bool = False
    relies: tuple[str, ...] = ()


class NotProvedError(Exception):
    """The prover could not decide. The code may be right or wrong."""


class RefutedError(NotProvedError):
    """A part is wrong for some operands within their bounds, which inputs may or may not reach."""


class ViolationError(NotProvedError):
    """The code certainly breaks its contract."""


class WrongResultError(ViolationError):
    """A result is wrong for these inputs."""

    def __init__(self, reason: str, inputs: Mapping[str, tuple[int, ...]], suspect: str) -> None:
        super().__init__(reason)
        self.inputs, self.suspect = inputs, suspect


class Deadline:
    """The limit on the CPU time of one proof."""

    def __init__(self, seconds: float = SECONDS_LIMIT) -> None:
        self.seconds = seconds
        self.start = time.process_time()

    @property
    def elapsed(self) -> float:
        return time.process_time() - self.start

    def check(self) -> None:
        if self.elapsed > self.seconds:
            raise NotProvedError(f"no proof within the limit of {self.seconds:g} s")


@contextmanager
def rarely_collecting() -> Iterator[None]:
    """A proof keeps nearly all that it allocates, so looking for garbage is mostly waste."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
