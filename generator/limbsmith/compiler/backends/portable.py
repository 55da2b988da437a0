"""The back ends that emit plain C."""

from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith.compiler.arithmetic.base import Arithmetic
from limbsmith.compiler.arithmetic.unsaturated import layouts
from limbsmith.compiler.backends.backend import Backend, Printed
from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.codegen.c.portable import Portable
from limbsmith.compiler.codegen.c.source import print_source
from limbsmith.compiler.kernels.kernel import Kernel
from limbsmith.spec import Target


@dataclass(frozen=True, kw_only=True)
class PortableBackend(Backend):
    dialect: type[Portable] = Portable

    loops = False

    def layouts(self, target: Target) -> Sequence[Arithmetic]:
        return layouts(target.prime, self.dialect.datapath)

    def arithmetic(self, target: Target) -> Arithmetic:
        return self.chosen_layout(self.layouts(target))

    def print(self, request: Request, kernels: Sequence[Kernel]) -> Printed:
        stem = f"{request.prefix}_{self.name}"
        name = f"{stem}_field.c"
        text, routines = print_source(kernels, stem, name, self.dialect(), request.prefix)
        # Without optimisation each word has its own slot; with it, far fewer are live at once.
        words = {kernel.signature.name: len(kernel.ops) for kernel in kernels}
        stacks = {each: (512 + 4 * count, 512 + 48 * count) for each, count in words.items()}
        return Printed({name: text}, routines, stacks)
