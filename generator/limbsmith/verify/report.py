"""What `verify` found about one folder, with this compiler and on this CPU."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from limbsmith.contract.manifest import FORMAT
from limbsmith.verify.evidence import Evidence, Result, some_of
from limbsmith.verify.kernel.facts import Build


@dataclass
class Report(Evidence):
    """All the evidence about a folder, and its wording for people and as JSON.

    `compiler` built the code that was checked, with its own options and then `flags`. `format` is
    the manifest's.
    """

    folder: str = ""
    compiler: str = ""
    cpu: str = ""
    format: int = FORMAT
    flags: list[str] = field(default_factory=list)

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

    def insist(self) -> None:
        """Make a failure of all that is not proved."""
        self.failures += self.unproved
        self.notes = [note for note in self.notes if note not in self.unproved]

    def demand_checks(self, remedy: str) -> None:
        """A public function that has no proof must at least have been run."""
        idle = (r for r in self.results.values() if r.proof == "not attempted")
        if names := [r.symbol for r in idle if r.claim and _word(r) == "not checked"]:
            self.fall_short(f"neither proved nor run here: {some_of(names)}; {remedy}")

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
        if self.only_tested and not self.counts["proved"]:
            lines.append("only tested: everything, as nothing is proved")
        elif self.only_tested:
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
        del found["corollaries"], found["finished"]
        return found


def _theorems(result: Result) -> list[dict[str, Any]]:
    """One for each build. A statement has no short text, so it is given by its digest."""
    builds: dict[Build, list[str]] = {}
    for theorem in result.theorems:
        builds.setdefault(theorem.fact.build, []).append(theorem.fact.statement.hex()[:16])
    return [asdict(build) | {"statements": digests} for build, digests in builds.items()]


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {status}" for status, count in counts.items())


def _word(result: Result) -> str:
    if result.status in ("proved", "failed"):
        return result.status
    return "tested" if result.test.startswith("tested") else "not checked"
