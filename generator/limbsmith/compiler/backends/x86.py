"""The back ends that emit x86-64 assembly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from limbsmith.compiler.arithmetic.saturated import Products, usual_strategy
from limbsmith.compiler.backends.assembly import AssemblyBackend
from limbsmith.compiler.backends.backend import Printed
from limbsmith.compiler.bundle.part import Depth, Request
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.shared.blocks import Block
from limbsmith.compiler.codegen.shared.costs import CostModel
from limbsmith.compiler.codegen.shared.printer import Syntax
from limbsmith.compiler.codegen.x86.compile import Passes
from limbsmith.compiler.codegen.x86.costs import cost_models
from limbsmith.compiler.codegen.x86.printer import GNU, NASM, print_routine
from limbsmith.compiler.codegen.x86.routine import Assembly
from limbsmith.compiler.kernels.kernel import Kernel
from limbsmith.spec import Prime


@dataclass(frozen=True)
class X86Backend(AssemblyBackend):
    @property
    def mulx(self) -> bool:
        return "bmi2" in self.features

    @property
    def models(self) -> tuple[CostModel, ...]:
        return cost_models()

    def usual_strategy(self, prime: Prime) -> Products:
        double = all(model.double_shifts_pay for model in cost_models(self.cpu))
        return usual_strategy(prime, self.rows, double)

    def scheduled(self, kernel: Kernel) -> tuple[list[Block], list[int]]:
        return Passes(self.mulx, self.cpu).scheduled(kernel, self.tuned_weave(kernel))

    def compile(self, kernel: Kernel, frame_pointer: bool = False) -> Assembly:
        return Passes(self.mulx, self.cpu, frame_pointer).compile(kernel, self.tuned_weave(kernel))

    def source(
        self, routines: Sequence[tuple[str, Any]], syntax: Syntax = GNU, **variables: Any
    ) -> str:
        return render(
            f"assembly/assembly.{syntax.suffix}.j2",
            symbols=[f"{stem}_{code.kernel.signature.name}" for stem, code in routines],
            routines=[print_routine(code, stem, syntax) for stem, code in routines],
            **variables,
        )

    def print(self, request: Request, kernels: Sequence[Kernel]) -> Printed:
        stem = f"{request.prefix}_{self.name}"
        compiled = [self.compile(kernel, request.target.frame_pointer) for kernel in kernels]
        routines = [
            replace(
                code.kernel.routine(stem, f"{stem}_field.S", True, code.places()),
                win64_shift=code.win64_shift,
            )
            for code in compiled
        ]
        named = [(stem, code) for code in compiled]
        variables = request.variables() | {"contents": f"the {self.name} back end"}
        files = {
            f"{stem}_field.{syntax.suffix}": self.source(named, syntax, **variables)
            for syntax in (GNU, NASM)
        }
        stacks = {c.kernel.signature.name: Depth(c.stack_bytes, c.stack_bytes) for c in compiled}
        return Printed(files, routines, stacks)
