"""Prints the kernels on arrays as IFMA's intrinsics."""

from collections.abc import Sequence
from itertools import chain, groupby, zip_longest
from operator import attrgetter
from typing import ClassVar

from limbsmith.api import arrays
from limbsmith.api.function import Total
from limbsmith.compiler.codegen.c.body import Term
from limbsmith.compiler.codegen.c.ifma import Ifma
from limbsmith.compiler.codegen.c.pipeline import interleaved
from limbsmith.compiler.codegen.c.source import Definition
from limbsmith.compiler.codegen.c.spills import with_spills
from limbsmith.compiler.ir.order import on_demand
from limbsmith.compiler.ir.word import Cell, Op, Word, without_dead
from limbsmith.compiler.kernels.arrays import EVEN, HALF, ODD, ArrayKernel

_EARLY_WORDS = 8


class IfmaOnArrays(Ifma):
    """The elements have `pitch` words. `slots` is the most words that a kernel has spilled."""

    further_names: ClassVar[list[str]] = ["even", "odd", "weave", "load_halves", "store_halves"]

    def __init__(self, pitch: int) -> None:
        super().__init__(())
        self.pitch, self.slots = pitch, 0

    def definition(self, kernel: ArrayKernel, prototype: str, linkage: str) -> Definition:
        ops = self._in_order(kernel)
        slots = max((op.amount + 1 for op in ops if op.kind == "spill"), default=0)
        self.slots = max(self.slots, slots)
        lines = [*[f"SPILLS({slots})"] * bool(slots), *self.opening]
        for op in ops:
            text = self.spell(op, [Term(word, str(word)) for word in op.operands])
            lines.append(f"word {op.results[0]} = {text}" if op.results else text)
        body = [f"    {line};" for line in (*lines, *self.closing)]
        size, summary = arrays.group(kernel.row, kernel.prime), "{name}_array, for {size} elements"
        if isinstance(kernel.row.statement, Total):
            summary = "r[j] = the {name} of every eighth of {size} items, from the j-th on"
        banner = "// " + summary.format(name=kernel.name, size=size)
        return Definition([banner], prototype, linkage, body)

    def _in_order(self, kernel: ArrayKernel) -> list[Op]:
        """Two vectors of elements go in step, as one alone leaves the multipliers waiting."""
        ops = without_dead(self.unmasked(kernel.ops(), "mac", first=1))
        stores = [op for op in ops if op.kind == "store"]
        work = [op for op in ops if op.results]
        lazy = {op.results[0] for op in work if op.kind in ("load", "argument", "weave")}
        wanted = [op.results[0] for op in work if op.results[0] not in lazy]
        work = on_demand(work, [*wanted, *(op.operands[0] for op in stores)])
        work.sort(key=attrgetter("node"))
        vectors = [list(group) for _, group in groupby(work, attrgetter("node"))]
        work = [op for op in chain(*zip_longest(*vectors)) if op]
        timed = interleaved(work, _EARLY_WORDS, urgent_first=False).ops
        made: list[Word] = [op.results[0] for op in timed if not op.cell]
        ordered = on_demand(work, made) + stores
        return with_spills(ordered, self.unit.registers - 2, rereads=lambda _: False)

    def instruction(self, op: Op, operands: Sequence[Term]) -> str:
        if op.kind != "weave":
            return super().instruction(op, operands)
        a, b = map(self.text, operands)
        if name := {EVEN: "even", ODD: "odd"}.get(op.amount):
            return f"{name}({a}, {b})"
        order = tuple(op.amount >> 4 * lane & 15 for lane in range(self.unit.lanes))
        return f"weave({a}, {b}, {self._entry(order)})"

    def access(self, kind: str, cell: Cell, operands: Sequence[Term]) -> str:
        if kind == "argument":
            return f"spread({cell.argument}[{cell.offset // 8}])"
        place = [f"{cell.argument} + {cell.offset // 8}"]
        if cell.width == 8 * HALF:
            kind, place = f"{kind}_halves", [*place, str(HALF * self.pitch)]
        return f"{kind}({', '.join([*place, *map(self.text, operands)])})"
