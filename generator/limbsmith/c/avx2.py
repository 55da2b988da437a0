"""Prints kernels as C with AVX2 intrinsics: a word is four lanes of 64 bits."""

from collections.abc import Sequence

from limbsmith.arithmetic.unsaturated import VECTOR
from limbsmith.c.body import Dialect, Term
from limbsmith.c.unit import print_unit
from limbsmith.contract import Routine
from limbsmith.ir.lanes import LANES
from limbsmith.ir.word import Cell, Op, Word
from limbsmith.kernels.batch import lane_distance
from limbsmith.kernels.kernel import Kernel, Signature

_NAMES = {"and": "keep", "or": "join", "select": "choose"}
_NEIGHBOURS = 0b10_11_00_01


def print_vector_kernels(
    kernels: Sequence[Kernel], prefix: str, backend: str, file_name: str
) -> tuple[str, list[Routine]]:
    """The text of `file_name` and the contracts of `<prefix>_<backend>_<kernel name>`.

    The kernels come from `kernels.batch` or `kernels.lanes`.
    """
    return print_unit(kernels, f"{prefix}_{backend}", file_name, Avx2(), prefix)


class Avx2(Dialect):
    """`table` collects the constants. They are loaded, as compilers build them slowly."""

    template = "avx2_kernels.c.j2"
    opening = ("ENTER;",)
    closing = ("_mm256_zeroupper();",)

    def __init__(self) -> None:
        self.table: dict[tuple[int, ...], int] = {}

    def type_of(self, word: Word) -> str:
        return "word"

    def constant(self, value: int) -> str:
        return self._entry((value,) * LANES) if value else "zero()"

    def _entry(self, lanes: tuple[int, ...]) -> str:
        return f"K[{self.table.setdefault(lanes, len(self.table))}]"

    def repeats(self, op: Op) -> bool:
        return VECTOR.is_free(op) or op.kind == "lanes"

    def expression(self, op: Op, operands: Sequence[Term]) -> str:
        if op.kind == "lanes":
            return self._entry(tuple(word.constant or 0 for word in op.operands))
        if op.kind == "mul":
            return f"mul({self._factors(operands)})"
        if op.kind == "add" and (last := operands[1]).source and last.source.kind == "mul":
            return f"mac({self.text(operands[0])}, {self._factors(last.operands)})"
        texts = list(map(self.text, operands))
        if op.kind == "permute" and op.amount == _NEIGHBOURS:
            return f"neighbours({texts[0]})"
        if op.kind == "blend":  # the instruction takes a bit for each half of a lane
            texts.append(hex(sum(3 << 2 * i for i in range(LANES) if op.amount >> i & 1)))
        elif op.amount or op.kind == "permute":
            texts.append(str(op.amount))
        return f"{_NAMES.get(op.kind, op.kind)}({', '.join(texts)})"

    def _factors(self, terms: Sequence[Term]) -> str:
        """The multiplier reads only the low half of a lane, so that needs no masking."""
        unmasked = (t.operands[0] if t.source and VECTOR.is_free(t.source) else t for t in terms)
        return ", ".join(map(self.text, unmasked))

    def access(self, signature: Signature, kind: str, cell: Cell, operands: Sequence[Term]) -> str:
        texts = list(map(self.text, operands))
        if kind == "argument":
            return f"spread({cell.argument})"
        distance = lane_distance(signature, cell.argument)
        if signature.element_in(cell.argument).width == 1:
            where = [f"{cell.argument} + {cell.offset}", str(cell.width), str(distance)]
            return f"{kind}_bytes({', '.join([*where, *texts])})"
        if distance == 0:
            return f"spread({cell.argument}[{cell.offset // 8}])"
        return f"{kind}({', '.join([f'{cell.argument} + {cell.offset // 8}', *texts])})"
