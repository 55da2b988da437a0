"""How a proof ends: with theorems, or with the reason why there are none."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from limbsmith.verify.kernel.theorem import Theorem


@dataclass(frozen=True)
class Verdict:
    """The outcome for one symbol: a theorem for each of its statements, or else a `reason`.

    Code that is not proved is a `violation` if it certainly breaks its contract; otherwise the
    prover could not decide. `counterexample` holds the limbs of each input, if the fault is a
    wrong result, and `suspect` the instruction where that result seems to go astray. The code is
    `refuted` if a part of it, as its hints or its calls divide it, is shown to be wrong.
    """

    symbol: str
    reason: str = ""
    seconds: float = 0.0
    theorems: tuple[Theorem, ...] = ()
    violation: bool = False
    refuted: bool = False
    counterexample: Mapping[str, tuple[int, ...]] | None = None
    suspect: str = ""

    @classmethod
    def failed(cls, symbol: str, error: Exception, seconds: float, case: str = "") -> "Verdict":
        """`case` says under which condition the proof stopped, and starts the reason."""
        reason = "an expression is too deep" if isinstance(error, RecursionError) else str(error)
        wrong = error if isinstance(error, WrongResultError) else None
        return cls(
            symbol,
            case + reason,
            seconds,
            violation=isinstance(error, ViolationError),
            refuted=isinstance(error, RefutedError),
            counterexample=wrong.inputs if wrong else None,
            suspect=wrong.suspect if wrong else "",
        )

    @property
    def proved(self) -> bool:
        """Whether it has theorems. They count only if all that they rest on is proved too."""
        return bool(self.theorems)

    @property
    def relies(self) -> tuple[str, ...]:
        """The other symbols that its theorems rest on."""
        symbols = {fact.symbol for theorem in self.theorems for fact in theorem.rests_on}
        return tuple(sorted(symbols - {self.symbol}))


def all_proved(verdicts: Iterable[Verdict]) -> bool:
    return all(verdict.proved for verdict in verdicts)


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


def require(holds: bool, reason: str) -> None:
    if not holds:
        raise NotProvedError(reason)


def no_search(*_: object) -> None:
    """In place of a search for failing inputs, which may raise a more telling error."""
