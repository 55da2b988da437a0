"""One function of somebody else's object, to be proved under one convention after another."""

import functools
from contextlib import suppress
from pathlib import Path

from limbsmith.contract import Argument, Bound, Routine
from limbsmith.spec import Target
from limbsmith.verify.foreign.convention import Convention
from limbsmith.verify.kernel.algebra.graph import Graph
from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.execution.executor import Executor
from limbsmith.verify.kernel.execution.frame import Frame, Variant
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.kernel.routines import RoutineProof
from limbsmith.verify.kernel.verdict import NotProvedError
from limbsmith.verify.testing.failing_inputs.routines import Search

_ROOMY = 1024  # bytes; more than any field element takes


class Subject:
    """Raises `InputError` for a bad file or symbol. All its proofs share one `budget`."""

    def __init__(self, path: Path, symbol: str, budget: Budget) -> None:
        self.symbol, self.budget = symbol, budget
        self._load = functools.cache(functools.partial(load, path))
        self.image(assume_constant=False).entry(symbol)

    def image(self, assume_constant: bool) -> Image:
        return self._load(assume_constant)

    def proof(
        self, convention: Convention, result: Bound, aliased: bool = False, search_work: int = 0
    ) -> RoutineProof:
        """With no `search_work` the claim is only a guess, so a fault is looked for first."""
        image = self.image(convention.assume_constant)
        return RoutineProof(
            image,
            convention.contract(self.symbol, result, aliased),
            Target("field", "field", convention.prime),
            image.instruction_set.features,
            budget=self.budget,
            search=Search(search_work, doubtful=not search_work),
        )

    def proves(self, convention: Convention, result: Bound | None = None) -> bool:
        return self.proof(convention, result or convention.outputs()).run().proved

    @functools.cached_property
    def result_size(self) -> int:
        """How many bytes it writes to its first argument; 0 if that is not seen. Only a hint."""
        image = self.image(assume_constant=True)
        cpu, entry = image.instruction_set, image.entry(self.symbol)
        arguments = (Argument("r", "out", _ROOMY), *(Argument(x, "in", _ROOMY) for x in "ab"))
        routine = Routine(self.symbol, "", "", "assembly", arguments, (), (), "tested")
        with suppress(NotProvedError):
            state = Frame(Graph(), image, routine, Variant(), cpu.abi).enter()
            Executor(image, entry, cpu.features, self.budget).run(state, {})
            return max(state.memory["r"], default=-1) + 1
        return 0
