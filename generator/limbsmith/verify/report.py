"""What `verify` found about one folder, with this compiler and on this CPU."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from limbsmith.contract.manifest import FORMAT
from limbsmith.verify.kernel.deduction import established
from limbsmith.verify.kernel.facts import Build, Fact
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
class Report:
    """`failures` are checks that failed; `notes` are checks that could not be made here.

    `unproved` has those notes that keep the folder from being `proved`. `assumed` is what no
    check covers. `compiler` built the code that was checked, with its own options and then
    `flags`. `format` is the manifest's.
    """

    folder: str = ""
    compiler: str = ""
    cpu: str = ""
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)
    unproved: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    format: int = FORMAT
    corollaries: list["Theorem"] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """Whether nothing failed. That is less than `proved`."""
        return not self.failures

    @property
    def proved(self) -> bool:
        """Whether nothing failed, and all that should be proved is proved here."""
        return self.ok and not self.unproved

    @property
    def counts(self) -> dict[str, int]:
        """How much is proved, no more than tested, and assumed; then what is none of these."""
        found = Counter({"proved": 0, "tested": 0, "assumed": len(self.assumed)})
        for result in self.results.values():
            found[_word(result)] += 1
        return dict(found)

    @property
    def only_tested(self) -> list[str]:
        """The symbols that `counts` calls tested: they agree with the model, but have no proof."""
        return [result.symbol for result in self.results.values() if _word(result) == "tested"]

    def fall_short(self, note: str) -> None:
        """Enter something that is not shown wrong, but should have been proved."""
        self.notes.append(note)
        self.unproved.append(note)

    def insist(self) -> None:
        """Make a failure of all that is not proved."""
        self.failures += self.unproved
        self.notes = [note for note in self.notes if note not in self.unproved]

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

    def absorb(self, part: "Report") -> None:
        """Add what a separate check found."""
        self.failures += part.failures
        self.notes += part.notes
        self.unproved += part.unproved
        self.assumed += part.assumed
        self.corollaries += part.corollaries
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
            self.fall_short(f"these rely on something that is not proved: {_some(withdrawn)}")

    def demand_checks(self, remedy: str) -> None:
        """A public function that has no proof must at least have been run."""
        idle = (r for r in self.results.values() if r.proof == "not attempted")
        if names := [r.symbol for r in idle if r.claim and _word(r) == "not checked"]:
            self.fall_short(f"neither proved nor run here: {_some(names)}; {remedy}")

    def summary(self) -> str:
        """A few lines for people: the verdict, one for each back end, then notes and failures."""
        lines = []
        for backend, results in self._by_backend().items():
            counts: Counter[str] = Counter(r.proof for r in results if r.status != "failed")
            counts.update("failed" if r.status == "failed" else r.test for r in results)
            del counts["not attempted"], counts["not run"]
            lines.append(f"{backend or 'dispatch':<11} {_tally(counts)}")
        return self._framed(lines)

    def listing(self) -> str:
        """The summary for a reviewer, with one line for each public function."""
        public = [r for results in self._by_backend().values() for r in results if r.claim]
        width = max((len(result.symbol) for result in public), default=0)
        return self._framed([f"{_word(r):<11} {r.symbol:<{width}}  {r.claim}" for r in public])

    def _by_backend(self) -> dict[str, list[Result]]:
        groups: dict[str, list[Result]] = {}
        for result in self.results.values():
            groups.setdefault(result.backend, []).append(result)
        return groups

    def _framed(self, middle: list[str]) -> str:
        verdict = "ok" if self.proved else "not fully proved" if self.ok else "FAILED"
        build = f"{self.compiler} with {' '.join(self.flags)}" if self.flags else self.compiler
        head = f"{self.folder}: {verdict} ({build}, {self.cpu}): {_tally(self.counts)}"
        lines = list(middle)
        if self.only_tested:
            lines.append(f"only tested: {', '.join(self.only_tested)}")
        lines += [f"assumed: {fact}" for fact in self.assumed]
        lines += [f"note: {note}" for note in self.notes]
        lines += [f"failed: {failure}" for failure in self.failures]
        return "\n  ".join([head, *lines])

    def to_json(self) -> dict[str, Any]:
        """The whole report as plain data."""
        results = [
            vars(result) | {"status": result.status, "theorems": _theorems(result)}
            for result in self.results.values()
        ]
        verdict = {"ok": self.ok, "proved": self.proved, "counts": self.counts}
        found = verdict | vars(self) | {"only_tested": self.only_tested, "results": results}
        del found["corollaries"]
        return found


def _theorems(result: Result) -> list[dict[str, Any]]:
    """One for each build. A statement has no short text, so it is given by its digest."""
    builds: dict[Build, list[str]] = {}
    for theorem in result.theorems:
        builds.setdefault(theorem.fact.build, []).append(theorem.fact.statement.hex()[:16])
    return [asdict(build) | {"statements": digests} for build, digests in builds.items()]


def _lacking(missing: set[Fact]) -> str:
    symbol, architecture = min((fact.symbol, fact.build.architecture) for fact in missing)
    return f"relies on {symbol}, which is not proved for {architecture}"


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {status}" for status, count in counts.items())


def _word(result: Result) -> str:
    if result.status in ("proved", "failed"):
        return result.status
    return "tested" if result.test.startswith("tested") else "not checked"


def _some(names: list[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
