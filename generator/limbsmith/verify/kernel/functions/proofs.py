"""Proves a list of statements, each with the help of those before it."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from limbsmith.contract import Routine
from limbsmith.errors import InputError
from limbsmith.spec import Target
from limbsmith.verify.kernel.functions import comparison
from limbsmith.verify.kernel.functions.algebra import Algebra
from limbsmith.verify.kernel.functions.lengths import Induction
from limbsmith.verify.kernel.functions.runs import Runs, Summary
from limbsmith.verify.kernel.functions.statement import Batch, Statement
from limbsmith.verify.kernel.functions.summaries import RoutineCall, call_function
from limbsmith.verify.kernel.instruction_sets import link
from limbsmith.verify.kernel.verdict import (
    Deadline,
    NotProvedError,
    Verdict,
    WrongResultError,
    rarely_collecting,
)

SECONDS_LIMIT = 60.0  # for each symbol
_DEPTH = 20_000  # a decision diagram is as deep as its strings have bits

Claim = Statement | Batch


@contextmanager
def _deeply() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _DEPTH))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class FunctionProver:
    """Proves functions of some objects. `baseline` has the features that all their code may use."""

    def __init__(
        self, objects: Sequence[Path], target: Target, baseline: Collection[str] = ()
    ) -> None:
        self.image, self.target, self.baseline = link(objects), target, baseline
        self.summaries: dict[str, Summary] = {}
        self._claims: dict[str, list[Claim]] = {}
        self._algebras: dict[bool, Algebra] = {}

    def trust(self, claims: Iterable[Claim]) -> None:
        """From now on, calls to their symbols are replaced by them."""
        for symbol, own in _by_symbol(claims).items():
            self._summarise(symbol, partial(call_function, known=own))
            self._claims[symbol] = own

    def trust_routine(self, routine: Routine, features: Collection[str]) -> None:
        self._summarise(routine.symbol, RoutineCall(routine, features))
        self._claims.pop(routine.symbol, None)

    def _summarise(self, symbol: str, summary: Summary) -> None:
        if symbol not in self.image.local | self.image.weak:  # programs may link to other code
            self.summaries[symbol] = summary

    def algebra(self, exact: bool) -> Algebra:
        """Statements share one, and so the work on what they have in common."""
        if exact not in self._algebras:
            self._algebras[exact] = Algebra(self.target, exact, self.image.instruction_set.reports)
        return self._algebras[exact]

    @rarely_collecting()
    @_deeply()
    def prove(self, claims: Sequence[Claim]) -> Verdict:
        """All the statements of one symbol."""
        symbol, deadline, relies = claims[0].symbol, Deadline(SECONDS_LIMIT), set[str]()
        others = {name: summary for name, summary in self.summaries.items() if name != symbol}
        case = ""
        self._algebras = {key: f for key, f in self._algebras.items() if not f.logic.is_crowded}
        try:
            if symbol in self.image.local | self.image.weak:
                raise NotProvedError("is local or weak, so programs may link to other code")
            for claim in claims:
                each = claim.each if isinstance(claim, Batch) else claim
                f = self.algebra(each.exact)
                f.logic.deadline = deadline
                start = partial(Runs, f, self.image, baseline=self.baseline, relies=relies)
                if isinstance(claim, Statement):
                    comparison.prove(start(claim, others))
                    continue
                if claim.lengths is None:
                    Induction(claim, start, others, self._claims).prove()
                for n in claim.lengths or ():
                    case = f"with n = {n}: "
                    comparison.prove(start(claim.of(n), others))
        except (NotProvedError, InputError, RecursionError) as error:
            self._algebras.clear()  # they may be what was too large
            deep = isinstance(error, RecursionError)
            reason = case + ("an expression is too deep" if deep else str(error))
            if isinstance(error, WrongResultError):
                found = error.inputs, error.suspect
                return Verdict(symbol, False, reason, deadline.elapsed, True, *found)
            return Verdict(symbol, False, reason, deadline.elapsed)
        return Verdict(symbol, True, "", deadline.elapsed, relies=tuple(sorted(relies)))


def _by_symbol(claims: Iterable[Claim]) -> dict[str, list[Claim]]:
    found: dict[str, list[Claim]] = {}
    for claim in claims:
        found.setdefault(claim.symbol, []).append(claim)
    return found


def prove_functions(
    objects: Sequence[Path],
    target: Target,
    statements: Iterable[Claim],
    *,
    routines: Mapping[tuple[str, ...], Iterable[Routine]] | None = None,
    given: Iterable[Claim] = (),
    baseline: Collection[str] = (),
) -> list[Verdict]:
    """One verdict for each symbol of `statements`, in their order.

    `routines` lists contracts under the CPU features that they need. Those, `given` and the earlier
    statements stand in for the calls to their symbols. A proof holds only if all that it `relies`
    on is proved of these very contracts and statements. A damaged object raises InputError.
    """
    prover, verdicts = FunctionProver(objects, target, baseline), []
    for features, contracts in (routines or {}).items():
        for routine in contracts:
            prover.trust_routine(routine, features)
    prover.trust(given)
    for claims in _by_symbol(statements).values():
        verdicts.append(prover.prove(claims))
        prover.trust(claims)
    return verdicts
