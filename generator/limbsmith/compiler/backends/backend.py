"""A row of the table of back ends."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar, TypeVar

from limbsmith.compiler.arithmetic.base import Arithmetic
from limbsmith.compiler.backends.packing import Packing
from limbsmith.compiler.bundle.part import Depth, Request
from limbsmith.compiler.ir.field import Program
from limbsmith.compiler.kernels.kernel import Kernel
from limbsmith.compiler.kernels.ladder import step_kernel
from limbsmith.compiler.plan import Plan
from limbsmith.contract import Routine
from limbsmith.spec import Target
from limbsmith.tuning import Recipe
from limbsmith.tuning.record import short_digest

Layout = TypeVar("Layout", bound=Arithmetic)


@dataclass(frozen=True)
class Printed:
    """Kernels as source files. `stacks` has what each uses, by its name."""

    files: dict[str, str]
    routines: Sequence[Routine]
    stacks: Mapping[str, Depth]


@dataclass(frozen=True)
class Backend(ABC):
    """A row's class is its arithmetic and its printer, and its fields say the rest.

    It needs a CPU of its `architecture`, if it has one, with these `features`. Its C is compiled
    where the macro `<PREFIX>_<guard>` is true. A `compact` back end is only a fallback, and so
    saves code where that costs little time. Unless it `fuses`, its formulas only call its field
    functions.

    A copy of a row may carry a `recipe` from a tuning record, or the name of a `cpu` model.
    """

    name: str
    summary: str
    features: tuple[str, ...]
    _: KW_ONLY
    architecture: str | None = None
    guard: str | None = None
    packing: Packing = field(default=Packing())
    compact: bool = False
    fuses: bool = True
    recipe: Recipe = field(default=Recipe())
    formula_recipes: tuple[tuple[str, Recipe], ...] = ()  # by the meaning of each operation
    cpu: str | None = None
    canonical: bool = False  # whether it is what `on_words` gives

    loops: ClassVar[bool] = True  # whether the printer puts the ladder's loop in the kernel

    @abstractmethod
    def arithmetic(self, target: Target) -> Arithmetic: ...

    @abstractmethod
    def print(self, request: Request, kernels: Sequence[Kernel]) -> Printed: ...

    @property
    def needs(self) -> frozenset[str]:
        """What `toolchain.cpu_features` must hold for it to run."""
        return frozenset(filter(None, (self.architecture, *self.features)))

    def on_words(self) -> "Backend":
        """The copy of a scalar row whose elements are full words below p."""
        return replace(self, name=f"{self.name}_canonical", canonical=True, formula_recipes=())

    def callees(self, request: Request, kernel: Kernel) -> set[str]:
        """The names of the other kernels that the printed one calls."""
        signature = kernel.signature
        repeats = signature.count and not signature.fused and not self.loops
        return {signature.operation} if repeats else set()

    def declines(self, target: Target) -> str | None:
        """Why this back end does not support the target; None if it does."""
        return None

    def step_times(self, step: Plan) -> dict[str, float]:
        """By kind of CPU, the modelled time of a vector step over that of a scalar one."""
        return {}

    def layouts(self, target: Target) -> Sequence[Arithmetic]:
        """The limb layouts that a recipe may choose from, the likely best first."""
        return ()

    def chosen_layout(self, layouts: Sequence[Layout]) -> Layout:
        """The one that the recipe names, or else the first."""
        for layout in layouts:
            if self.recipe.layout in ((), layout.reduced.weights):
                return layout
        raise ValueError("its limb layout is not among those that the spec allows")

    def fingerprint(self, target: Target) -> str:
        """A digest of what the recipe decides. ValueError or Overflow if it cannot be followed."""
        return short_digest(str(self.arithmetic(target).reduced.weights))

    def recipe_for(self, meaning: str) -> Recipe:
        """How to build the kernel of a user's formula."""
        return dict(self.formula_recipes).get(meaning, Recipe())

    def step(self, target: Target, arithmetic: Arithmetic, program: Program) -> Kernel:
        """The kernel of a ladder step on single elements."""
        return step_kernel(arithmetic, program, self.loops)
