"""What checks have found so far: failures, gaps, and the theorems about each symbol."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from limbsmith.verify.kernel.deduction import established
from limbsmith.verify.kernel.facts import Fact
from limbsmith.verify.kernel.verdict import Verdict

if TYPE_CHECKING:
    from limbsmith.verify.kernel.theorem import Theorem

Proof = Literal["proved", "not proved with this compiler", "failed", "not attempted"]
Test = Literal["tested", "tested on a stand-in", "not run on this CPU", "failed", "not run"]
# A later one outweighs.
_TESTS = ("not run", "not run on this CPU", "tested on a stand-in", "tested", "failed")


@dataclass
class Result:
    """One routine or function. `reason` says why it is not proved, if a proof was tried.

    A public one has a `claim`: what it does, in the checker's words. It is proved if each of its
    `theorems` stands. They rest on statements about the symbols in `relies`. A call of it is proved
    to use no more than `stack_bytes`.
    """

    symbol: str
    backend: str
    proof: Proof = "not attempted"
    test: Test = "not run"
    reason: str = ""
    seconds: float = 0.0
    claim: str = ""
    relies: list[str] = field(default_factory=list)
    stack_bytes: int | None = None
    theorems: list["Theorem"] = field(default_factory=list)

    @property
    def status(self) -> str:
        """The strongest thing that can be said of it here."""
        if "failed" in (self.proof, self.test):
            return "failed"
        return self.test if self.proof == "not attempted" else self.proof


@dataclass
class Evidence:
    """`failures` are checks that failed; `notes` are checks that could not be made here.

    `unproved` has those notes that keep the folder from being `proved`. `assumed` is what no
    check covers. `finished` names the jobs that this is the outcome of.
    """

    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)
    unproved: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    corollaries: list["Theorem"] = field(default_factory=list)
    finished: set[str] = field(default_factory=set)

    @property
    def ok(self) -> bool:
        """Whether nothing failed. That is less than `proved`."""
        return not self.failures

    @property
    def proved(self) -> bool:
        """Whether nothing failed, and all that should be proved is proved here."""
        return self.ok and not self.unproved

    def fall_short(self, note: str) -> None:
        """Enter something that is not shown wrong, but should have been proved."""
        self.notes.append(note)
        self.unproved.append(note)

    def result(self, symbol: str, backend: str = "") -> Result:
        """The entry for `symbol`, made if there is none."""
        return self.results.setdefault(symbol, Result(symbol, backend))

    def record(self, verdict: Verdict, backend: str, must_prove: bool = False) -> None:
        """Enter a proof's outcome. Unless it `must_prove`, code may be beyond the prover."""
        result = self.result(verdict.symbol, backend)
        if verdict.proved and result.proof not in ("not attempted", "proved"):
            return  # a symbol may have several statements, and must meet them all
        if result.proof == "failed" and not (verdict.violation or verdict.refuted):
            return
        result.reason = verdict.reason
        result.seconds = round(result.seconds + verdict.seconds, 3)
        if verdict.proved:
            result.proof, result.relies = "proved", sorted({*result.relies, *verdict.relies})
            result.theorems += verdict.theorems
        elif verdict.violation or verdict.refuted or must_prove:
            result.proof = "failed"
            self.failures.append(f"{verdict.symbol} is not proved: {verdict.reason}")
        else:
            result.proof = "not proved with this compiler"
            self.fall_short(f"{verdict.symbol} is {result.proof}: {verdict.reason}")

    def absorb(self, part: "Evidence") -> None:
        """Add what a separate check found."""
        self.failures += part.failures
        self.notes += part.notes
        self.unproved += part.unproved
        self.assumed += part.assumed
        self.corollaries += part.corollaries
        self.finished |= part.finished
        for new in part.results.values():
            result = self.result(new.symbol, new.backend)
            result.test = max(result.test, new.test, key=_TESTS.index)
            if new.proof != "not attempted" and result.proof in ("not attempted", "proved"):
                result.proof, result.reason = new.proof, new.reason
            result.relies = sorted({*result.relies, *new.relies})
            result.theorems += new.theorems
            result.seconds += new.seconds

    def settle(self) -> None:
        """Withdraw each proof that relies on something unproved, or in a circle on itself."""
        proved = [result for result in self.results.values() if result.status == "proved"]
        theorems = [theorem for result in proved for theorem in result.theorems]
        facts, withdrawn = established([*theorems, *self.corollaries]), []
        for result in proved:
            if missing := {f for theorem in result.theorems for f in theorem.rests_on} - facts:
                result.proof, result.reason = "not proved with this compiler", _lacking(missing)
                withdrawn.append(result.symbol)
        if withdrawn:
            self.fall_short(f"these rely on something that is not proved: {some_of(withdrawn)}")

    def prefixed(self, words: str) -> "Evidence":
        """Put `words` before each message, to say which build it is about."""
        for messages in (self.failures, self.notes, self.unproved):
            messages[:] = [words + message for message in messages]
        return self


def _lacking(missing: set[Fact]) -> str:
    symbol, architecture = min((fact.symbol, fact.build.architecture) for fact in missing)
    return f"relies on {symbol}, which is not proved for {architecture}"


def some_of(names: list[str], most: int = 12) -> str:
    """The first few names, for a message."""
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
