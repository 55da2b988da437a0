"""The back ends that emit x86-64 assembly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from limbsmith.arithmetic.base import Arithmetic
from limbsmith.arithmetic.saturated import Saturated, Strategy
from limbsmith.arithmetic.unsaturated import unsaturated
from limbsmith.backends.scalar import Printed, ScalarBackend
from limbsmith.bundle.part import Request
from limbsmith.bundle.render import render
from limbsmith.ir.split import split_wide
from limbsmith.kernels.kernel import Kernel
from limbsmith.spec import Prime, Target
from limbsmith.x86 import blocks
from limbsmith.x86.printer import GNU, NASM, print_routine
from limbsmith.x86.routine import Assembly, assemble


@lru_cache(maxsize=8)
def _saturated(prime: Prime, strategy: Strategy) -> Saturated:
    return Saturated(prime, strategy)


@dataclass(frozen=True)
class AssemblyBackend(ScalarBackend):
    """`rows` are the ways to sum products that its instructions allow; none if unsaturated."""

    rows: tuple[str, ...] = ()

    @property
    def mulx(self) -> bool:
        return "bmi2" in (self.features or ())

    def arithmetic(self, target: Target) -> Arithmetic:
        if not self.rows:
            return unsaturated(target.prime)
        return _saturated(target.prime, Strategy(self.rows[0]))

    def compile(self, kernel: Kernel) -> Assembly:
        found = blocks.blocks(split_wide(kernel.ops), self.mulx)
        return assemble(kernel, blocks.flatten(found, range(len(found))))

    def print(self, request: Request, kernels: Sequence[Kernel]) -> Printed:
        stem = f"{request.prefix}_{self.name}"
        compiled = [self.compile(kernel) for kernel in kernels]
        routines = [
            replace(
                code.kernel.routine(stem, f"{stem}_field.S", True, code.places()),
                win64_shift=code.win64_shift,
            )
            for code in compiled
        ]
        files = {
            f"{stem}_field.{syntax.suffix}": render(
                f"assembly.{syntax.suffix}.j2",
                backend=self.name,
                symbols=[routine.symbol for routine in routines],
                routines=[print_routine(code, stem, syntax) for code in compiled],
                **request.variables(),
            )
            for syntax in (GNU, NASM)
        }
        stack = max(code.stack_bytes for code in compiled)
        return Printed(files, routines, stack, stack)
