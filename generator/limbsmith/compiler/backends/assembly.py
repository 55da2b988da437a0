"""What the back ends that emit assembly share, whatever their architecture."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from limbsmith.compiler.arithmetic.base import Arithmetic
from limbsmith.compiler.arithmetic.datapath import SCALAR
from limbsmith.compiler.arithmetic.saturated import (
    Products,
    Strategy,
    parse_strategy,
    saturated,
)
from limbsmith.compiler.arithmetic.saturated.canonical import SaturatedCanonical
from limbsmith.compiler.arithmetic.unsaturated import layouts
from limbsmith.compiler.backends.backend import Backend
from limbsmith.compiler.codegen.shared.blocks import Block
from limbsmith.compiler.codegen.shared.body import Body
from limbsmith.compiler.codegen.shared.costs import CostModel
from limbsmith.compiler.ir.field import Program, swapped
from limbsmith.compiler.kernels.kernel import Kernel
from limbsmith.compiler.kernels.ladder import step_kernel, step_program, typical_curve
from limbsmith.compiler.kernels.written import written_kernel
from limbsmith.contract.formula import operation_of
from limbsmith.spec import Prime, Target
from limbsmith.spec.formula import Formula
from limbsmith.tuning.record import Recipe, short_digest


@lru_cache(maxsize=16)
def _step(arithmetic: Arithmetic, program: Program, swaps: str, reductions: str) -> Kernel:
    chosen = dict(pair.partition(":")[::2] for pair in reductions.split())
    return step_kernel(arithmetic, swapped(program, swaps.split()), reductions=chosen)


@dataclass(frozen=True)
class AssemblyBackend(Backend):
    """`rows` are the ways to sum products that its instructions allow; none if unsaturated.

    With a `focus`, that formula of the target takes the place of the ladder step in tuning.
    """

    rows: tuple[str, ...] = ()
    focus: Formula | None = None

    @property
    @abstractmethod
    def models(self) -> tuple[CostModel, ...]:
        """The cost models of all the CPUs of its architecture."""

    @abstractmethod
    def usual_strategy(self, prime: Prime) -> Products: ...

    @abstractmethod
    def scheduled(self, kernel: Kernel) -> tuple[list[Block], list[int]]: ...

    @abstractmethod
    def compile(self, kernel: Kernel, frame_pointer: bool = False) -> Body: ...

    @abstractmethod
    def source(self, routines: Sequence[tuple[str, Any]], **variables: Any) -> str:
        """A `.S` file of what `compile` gave, each after the prefix of its symbol."""

    def strategy(self, prime: Prime) -> Products:
        if self.recipe.strategy:
            strategy = parse_strategy(prime, self.recipe.strategy)
            if strategy.rows not in self.rows:
                raise ValueError(f"{self.name} cannot sum products as {strategy.rows!r}")
            return strategy
        return self.usual_strategy(prime)

    def layouts(self, target: Target) -> Sequence[Arithmetic]:
        return () if self.rows else layouts(target.prime, SCALAR)

    def on_words(self) -> Backend:
        if not self.rows:  # its instructions serve for full words too
            return replace(self, rows=("columns", "single"), recipe=Recipe()).on_words()
        return super().on_words()

    def arithmetic(self, target: Target) -> Arithmetic:
        if self.canonical and not target.prime.is_montgomery:
            strategy = self.strategy(target.prime)
            assert isinstance(strategy, Strategy)
            return SaturatedCanonical(target.prime, strategy)
        if self.rows:
            least = self.canonical or bool(target.compat)
            return saturated(target.prime, self.strategy(target.prime), least)
        return self.chosen_layout(self.layouts(target))

    def step(self, target: Target, arithmetic: Arithmetic, program: Program) -> Kernel:
        if "x1" not in program.inputs:
            return step_kernel(arithmetic, program)
        return _step(arithmetic, program, self.recipe.swapped, self.recipe.reductions)

    def variable_step(self, target: Target) -> Kernel:
        arithmetic = self.arithmetic(target)
        if self.focus:
            operation = operation_of(self.focus)
            return written_kernel(self.focus, operation, target, arithmetic, self.recipe)
        return self.step(target, arithmetic, step_program(arithmetic, typical_curve(target)))

    def weave(self, kernel: Kernel) -> list[str]:
        """The field operation of each block, in scheduled order."""
        found, order = self.scheduled(kernel)
        return [found[index].node for index in order[1:]]

    def tuned_weave(self, kernel: Kernel) -> str:
        meaning = kernel.signature.operation
        return (
            self.recipe if self.focus or meaning == "ladder_step" else self.recipe_for(meaning)
        ).weave

    def focused(self, formula: Formula, recipe: Recipe) -> "AssemblyBackend":
        """For tuning that formula from `recipe`. The arithmetic stays that of the other kernels."""
        own = replace(recipe, layout=self.recipe.layout, strategy=self.recipe.strategy)
        return replace(self, recipe=own, focus=formula)

    def fingerprint(self, target: Target) -> str:
        body = self.compile(self.variable_step(target)).body
        return short_digest(str([(i.mnemonic, i.operands) for i in body if i.real]))
