"""Prints kernels as standard C99, with products of 32-bit words."""

from collections.abc import Sequence

from limbsmith.compiler.arithmetic.datapath import NARROW
from limbsmith.compiler.codegen.c.body import Term
from limbsmith.compiler.codegen.c.portable import SIGNS, Portable
from limbsmith.compiler.ir.word import Cell, Op, Word
from limbsmith.compiler.kernels.kernel import Kernel
from limbsmith.contract import api

_HALF_MAX = (1 << 32) - 1


class Narrow(Portable):
    """A word that fits 32 bits is a `half`. Limbs lie in 64-bit words, as on every back end."""

    template = "kernels/portable32_kernels.c.j2"
    datapath = NARROW

    def own_body(self, kernel: Kernel) -> list[str]:
        if kernel.signature.name != api.CSWAP.name:
            return []
        a, b, bit = (argument.name for argument in kernel.signature.arguments)
        halves = range(2 * len(kernel.signature.inputs[0].bound.limbs))
        swaps = (f"    swap({a}, {b}, {i}, mask);" for i in halves)
        return [f"    half mask = opaque(0 - (half){bit});", *swaps]

    def arrange(self, kernel: Kernel) -> list[Op]:
        """Loads come late and stores early, as registers are few and compilers keep this order."""
        wide = (op for op in kernel.ops if op.kind == "mul" and op.results[0].high > _HALF_MAX)
        self._factors = {word for op in wide for word in op.operands}
        self._disguised = _disguised_products(kernel.ops)
        stores = [op for op in kernel.ops if op.kind == "store"]
        ops = [op for op in kernel.ops if op.kind != "store"]
        loads = {op.results[0]: op for op in ops if op.kind == "load"}
        arranged: list[Op] = []
        for op in (op for op in ops if op.kind != "load"):
            arranged += [*(loads.pop(word) for word in op.operands if word in loads), op]
            for store in [store for store in stores if store.operands[0] in op.results]:
                # An output may be an input, and then it starts at the same address.
                near = [w for w, load in loads.items() if abs(_offset(load) - _offset(store)) < 8]
                arranged += [*map(loads.pop, near), stores.pop(stores.index(store))]
        return [*arranged, *loads.values(), *stores]

    def type_of(self, word: Word) -> str:
        return "half" if word.high <= _HALF_MAX else "word"

    def constant(self, value: int) -> str:
        return f"{value}u" if value < 1 << 16 else f"{value:#x}u"

    def repeats(self, op: Op) -> bool:
        return False

    def access(self, kind: str, cell: Cell, operands: Sequence[Term]) -> str:
        if kind == "store" and self.signature.element_in(cell.argument).width > 1:
            return f"put({cell.argument} + {cell.offset // 8}, {self.text(operands[0])})"
        return super().access(kind, cell, operands)

    def spell(self, op: Op, operands: Sequence[Term]) -> str:
        text = super().spell(op, operands)
        if not op.results or self.type_of(op.results[0]) == "word":
            return text
        text = text if op.kind in SIGNS else f"(half){text}"  # a load or a call gives a whole word
        cut = op.kind == "load" or (op.kind == "and" and self.type_of(op.operands[0]) == "word")
        return f"opaque({text})" if cut and op.results[0] in self._factors else text

    def expression(self, op: Op, operands: Sequence[Term]) -> str:
        if op.kind not in SIGNS:
            return super().expression(op, operands)
        wanted, kinds = self.type_of(op.results[0]), [self.type_of(t.word) for t in operands]
        if op.kind == "mul":
            return self._product(wanted, operands)
        first, *others = operands
        chained = op.kind == "add" and first.source and first.source.kind == "add"
        left = self.text(first) if chained and wanted == kinds[0] == "word" else self._atom(first)
        texts = [left, self._atom(others[0]) if others else str(op.amount)]
        if op.results[0] in self._disguised:
            last = len(operands) - 1
            texts[last], kinds[last] = f"apart({self.text(operands[last])})", "word"
        if wanted == "half" and op.kind == "shr" and kinds[0] == "word":
            return f"(half)({texts[0]} >> {texts[1]})"
        if op.kind == "and" and operands[1].word.constant == _HALF_MAX:
            return f"(half){texts[0]}"
        if wanted == "half":  # the low half of the result needs only those of the operands
            texts[: len(kinds)] = (
                f"(half){x}" if k == "word" else x for x, k in zip(texts, kinds, strict=False)
            )
        elif "word" not in kinds:
            texts[0] = f"(word){texts[0]}"
        return f" {SIGNS[op.kind]} ".join(texts)

    def _product(self, wanted: str, operands: Sequence[Term]) -> str:
        """Never a bare `*`, which a small core does in a time that depends on the factors."""
        kinds = [self.type_of(term.word) for term in operands]
        if wanted == "half":
            name = "mul32"
            texts = [
                self.text(term) if kind == "half" else f"(half){self._atom(term)}"
                for term, kind in zip(operands, kinds, strict=True)
            ]
        else:
            name, texts = "mul64" if "word" in kinds else "mul_wide", [*map(self.text, operands)]
        return f"{name}({', '.join(texts)})"

    def is_call(self, op: Op) -> bool:
        return op.kind not in SIGNS or op.kind == "mul"


def _disguised_products(ops: Sequence[Op]) -> set[Word]:
    """The results that a compiler may get by multiplying, unless their last operand is hidden.

    x + (x << 4) is 17*x, and y - (x << 4) and (y - x) << 4 both have the term -16*x.
    """
    terms: dict[Word, set[Word]] = {}
    found = set()
    for op in (op for op in ops if op.kind in ("add", "sub", "or", "shl")):
        *first, last = (terms.get(x, {x} if x.constant is None else set()) for x in op.operands)
        earlier = set[Word]().union(*first)
        scales_a_sum = op.kind in ("sub", "shl") and op.operands[-1] in terms
        if scales_a_sum or earlier & last:
            found.add(op.results[0])
            last = set()
        terms[op.results[0]] = earlier | last
    return found


def _offset(op: Op) -> int:
    assert op.cell
    return op.cell.offset
