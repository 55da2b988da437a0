"""The file of IFMA kernels that the field API's array functions call."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from limbsmith.api import Function, arrays
from limbsmith.compiler.arithmetic.datapath import IFMA
from limbsmith.compiler.bundle.dispatch import Choice, Dispatch, Host
from limbsmith.compiler.bundle.part import Depth, Request
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.c.arrays import IfmaOnArrays
from limbsmith.compiler.codegen.c.source import Definition
from limbsmith.compiler.kernels.arrays import ArrayKernel


@dataclass(frozen=True)
class Lanes:
    """They take the elements of `host`, of `words` words, where the back end `unit` runs."""

    request: Request
    host: Host
    unit: Choice
    words: int

    @classmethod
    def of(cls, request: Request, dispatch: Dispatch, words: int) -> "Lanes | None":
        """A folder has them if it has IFMA, and its first scalar back end has full words."""
        units = [c for c in dispatch.choices if c.part.claims.features == IFMA.features]
        hosts = [host for host in dispatch.hosts if host.part.x86 and host.lanes == 1]
        if request.target.small or not (units and hosts and request.target.asks_for("arrays")):
            return None
        weights = hosts[0].part.claims.reduced.weights
        is_full = weights == tuple(range(0, 64 * request.target.prime.saturated.kappa, 64))
        return cls(request, hosts[0], units[0], words) if is_full else None

    def symbol(self, row: Function) -> str:
        return f"{self.request.prefix}_fe_ifma_{arrays.stem(row)}"

    def prototype(self, row: Function) -> str:
        inputs = ", ".join(f"const uint64_t *{param.name}" for param in row.inputs)
        return f"void {self.symbol(row)}(uint64_t *r, {inputs})"

    @cached_property
    def _printed(self) -> tuple[IfmaOnArrays, Sequence[Definition]]:
        dialect, prime = IfmaOnArrays(self.words), self.request.target.prime
        linkage = f"{self.request.folder.upper()}_HIDDEN "
        kernels = (
            ArrayKernel(x, prime, self.host.part.claims, self.words) for x in arrays.IN_LANES
        )
        return dialect, [dialect.definition(k, self.prototype(k.row), linkage) for k in kernels]

    @property
    def stack(self) -> Depth:
        """They are only built with optimisation. A compiler may spill some words of its own."""
        size = IFMA.stride * (16 + 3 * self._printed[0].slots // 2)
        return Depth(size, size)

    def files(self) -> dict[str, str]:
        (dialect, functions), stem = self._printed, f"{self.request.prefix}_ifma_arrays"
        text = render(
            "kernels/ifma_arrays.c.j2",
            prefix=self.request.folder,
            prime=self.request.target.prime,
            stem=f"{self.request.prefix}_fe_ifma",
            host=self.host,
            functions=functions,
            dialect=dialect,
        )
        stand_in = render(f"selftest/{dialect.stand_in}.j2", prefix=self.request.folder)
        return {f"{stem}_field.c": text, f"test/{self.request.folder}_{dialect.stand_in}": stand_in}
