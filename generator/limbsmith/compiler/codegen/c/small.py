"""Prints the kernels of a small folder: two limbs share a word, and kernels call each other."""

from collections.abc import Sequence
from dataclasses import replace

from limbsmith.compiler.arithmetic.base import Arithmetic, Number
from limbsmith.compiler.arithmetic.datapath import PACKED
from limbsmith.compiler.arithmetic.unsaturated.columns import Columns
from limbsmith.compiler.arithmetic.unsaturated.encoding import least, unpack
from limbsmith.compiler.arithmetic.unsaturated.montgomery import MontgomeryLimbs
from limbsmith.compiler.codegen.c.body import Term
from limbsmith.compiler.codegen.c.calls import limbs_of, literals, words_of
from limbsmith.compiler.codegen.c.narrow import Narrow
from limbsmith.compiler.ir.builder import Builder
from limbsmith.compiler.ir.word import Cell, Op, Word
from limbsmith.compiler.kernels.field import field_kernel
from limbsmith.compiler.kernels.kernel import Kernel
from limbsmith.contract import api

_WIDEST_IN_A_LOOP = 30  # bits of a limb: with a carry, it must fit 32
_FRAMES = 80  # the saved registers and pointers of a product, and of a kernel that calls it


class _Digits(MontgomeryLimbs):
    """Converts between strings and limbs, but not to Montgomery form or from it."""

    def entered(
        self, builder: Builder, operation: str, words: Sequence[Word], start: int
    ) -> Columns:
        limbs = unpack(builder, words, self.radix.weights, self.radix.widths)
        return Columns(builder, self.datapath, self.radix, limbs)

    def residue(self, builder: Builder, number: Number, plain: bool) -> list[Word]:
        return least(builder, self.radix, number.words)


def _most_live_bytes(ops: Sequence[Op]) -> int:
    last_use = {word: i for i, op in enumerate(ops) for word in op.operands}
    most, live = 0, list[Word]()
    for i, op in enumerate(ops):
        live = [*(word for word in live if last_use.get(word, 0) >= i), *op.results]
        most = max(most, sum(8 if word.high >> 32 else 4 for word in live))
    return most


class Small(Narrow):
    """Unless it `squares`, `sqr` calls `mul`. If it `loops`, a Montgomery product is a loop."""

    template = "kernels/small_kernels.c.j2"
    datapath = PACKED

    def __init__(self, stem: str, arithmetic: Arithmetic, squares: bool, loops: bool) -> None:
        self.stem, self.arithmetic, self.squares = stem, arithmetic, squares
        self.montgomery, self.loops = None, False
        # Where values rest below 2p, a product by 1 needs only one conditional subtraction.
        if isinstance(arithmetic, MontgomeryLimbs) and arithmetic.rounds.multiple == 2:
            self.montgomery = arithmetic
            self.loops = loops and arithmetic.rounds.eta <= _WIDEST_IN_A_LOOP

    def helpers(self) -> list[Kernel]:
        """The local functions that its kernels call."""
        if not self.montgomery:
            return []
        digits = _Digits(self.montgomery.rounds, self.datapath)
        named = (
            (api.FROM_BYTES, "unpack", "r = the low m bits of the string a, as a plain number"),
            (api.TO_BYTES, "pack", "r = the least residue of the plain number a, as a string"),
        )
        return [
            field_kernel(replace(operation, name=name, summary=summary), digits)
            for operation, name, summary in named
        ]

    def own_body(self, kernel: Kernel) -> list[str]:
        return [f"    {line}" for line in self._statements(kernel.signature.name)]

    def _statements(self, name: str) -> list[str]:
        stem, words = self.stem, self.arithmetic.words
        match name:
            case api.CSWAP.name:
                limbs = len(self.arithmetic.reduced.limbs)
                head = f"for (size_t i = 0; i < {limbs}; i++)"
                return ["half mask = opaque(0 - (half)bit);", head, "    swap(a, b, i, mask);"]
            case api.NEG.name:
                return [self._constant("zero", 0), f"{stem}_sub(r, zero, a);"]
            case api.SQR.name if not self.squares:
                return [f"{stem}_mul(r, a, a);"]
            case api.MUL.name if self.loops:
                return ["product(r, a, b);"]
            case api.FROM_BYTES.name if self.montgomery:
                square = self._constant("r_squared", 1 << self.montgomery.radix.wrap)
                return [square, f"{stem}_unpack(r, a);", f"{stem}_mul(r, r, r_squared);"]
            case api.TO_BYTES.name if self.montgomery:
                return [
                    f"static const uint64_t one[{words}] = {{1}};",
                    f"uint64_t plain[{words}];",
                    f"{stem}_mul(plain, a, one);",
                    f"{stem}_pack(r, plain);",
                ]
        return []

    def _constant(self, name: str, value: int) -> str:
        words = words_of([value], self.arithmetic)
        return f"static const uint64_t {name}[{len(words)}] = {literals(words)};"

    def tight_stack(self, kernels: Sequence[Kernel]) -> int:
        """What any of them uses on a Cortex-M4, if every live word is spilled."""
        spills = max(_most_live_bytes(self.arrange(kernel)) for kernel in kernels)
        return _FRAMES + spills + (8 * self.arithmetic.words if self.montgomery else 0)

    @property
    def modulus(self) -> str:
        return literals(limbs_of(self.arithmetic.prime.p, self.arithmetic.reduced))

    @property
    def cancelling(self) -> int:
        """-1/p, modulo the weight of the second limb."""
        assert self.montgomery
        return pow(-self.arithmetic.prime.p, -1, 1 << self.montgomery.rounds.eta)

    @property
    def closing(self) -> tuple[str, ...]:  # type: ignore[override]
        """An odd number of limbs leaves half a word, in which no old secret may stay."""
        outputs = (e for e in self.signature.outputs if e.width == PACKED.limb_bytes)
        limbs = len(self.arithmetic.reduced.limbs)
        return tuple(f"put({e.argument}, {limbs}, 0)" for e in outputs if limbs % 2)

    def access(self, kind: str, cell: Cell, operands: Sequence[Term]) -> str:
        width = self.signature.element_in(cell.argument).width
        if kind == "argument" or width != PACKED.limb_bytes:
            return super().access(kind, cell, operands)
        arguments = [cell.argument, str(cell.offset // width), *map(self.text, operands)]
        return f"{'put' if kind == 'store' else 'get'}({', '.join(arguments)})"
