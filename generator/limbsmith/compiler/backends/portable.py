"""The back ends that emit plain C."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from limbsmith.compiler.arithmetic.base import Arithmetic
from limbsmith.compiler.arithmetic.unsaturated import layouts
from limbsmith.compiler.arithmetic.unsaturated.canonical import canonical_words
from limbsmith.compiler.backends.backend import Backend, Printed
from limbsmith.compiler.bundle.part import Depth, Request
from limbsmith.compiler.codegen.c.narrow import Narrow
from limbsmith.compiler.codegen.c.portable import Portable
from limbsmith.compiler.codegen.c.small import Small
from limbsmith.compiler.codegen.c.source import print_source
from limbsmith.compiler.drivers.stack import FRAME_BYTES, deeper, deepest
from limbsmith.compiler.kernels.kernel import Kernel
from limbsmith.spec import Target


@dataclass(frozen=True, kw_only=True)
class PortableBackend(Backend):
    dialect: type[Portable] = Portable

    loops = False

    def layouts(self, target: Target) -> Sequence[Arithmetic]:
        return layouts(target.prime, (Small if self._packs(target) else self.dialect).datapath)

    def _packs(self, target: Target) -> bool:
        return target.small and self.dialect is Narrow and not self.canonical

    def on_words(self) -> Backend:
        return replace(super().on_words(), fuses=False)

    def arithmetic(self, target: Target) -> Arithmetic:
        if self.canonical:
            return canonical_words(target.prime, self.dialect.datapath)
        return self.chosen_layout(self.layouts(target))

    def _dialect(self, request: Request, arithmetic: Arithmetic) -> Portable:
        if not self._packs(request.target):
            return self.dialect()
        # Half of a signature check is squares. Scalars are seldom multiplied at all.
        squares = bool(request.target.edwards_curve)
        return Small(f"{request.prefix}_{self.name}", arithmetic, squares, loops=request.lean)

    def callees(self, request: Request, kernel: Kernel) -> set[str]:
        body = " ".join(self._dialect(request, kernel.plan.arithmetic).own_body(kernel))
        called = re.findall(rf"\b{request.prefix}_{self.name}_(\w+)\(", body)
        return super().callees(request, kernel) | set(called)

    def print(self, request: Request, kernels: Sequence[Kernel]) -> Printed:
        stem = f"{request.prefix}_{self.name}"
        name = f"{stem}_field.c"
        arithmetic = kernels[0].plan.arithmetic
        dialect = self._dialect(request, arithmetic)
        helpers = dialect.helpers() if isinstance(dialect, Small) else []
        text, routines = print_source(kernels, stem, name, dialect, request.prefix, helpers)
        # Without optimisation each word has its own slot; with it, far fewer are live at once.
        words = {kernel.signature.name: len(kernel.ops) for kernel in kernels}
        stacks = {each: Depth(512 + 4 * count, 512 + 48 * count) for each, count in words.items()}
        if isinstance(dialect, Small):  # any of them may call the product
            deepest_kernel = deeper(deepest(*stacks.values()), FRAME_BYTES + 8 * arithmetic.words)
            stacks = dict.fromkeys(
                stacks, deepest_kernel._replace(tight=dialect.tight_stack(kernels))
            )
        elif self.canonical and request.target.small:
            stacks = {name: depth._replace(tight=depth.optimised) for name, depth in stacks.items()}
        return Printed({name: text}, routines, stacks)
