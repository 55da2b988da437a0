"""Kernels on a group of the field API's own elements, with an element in each lane of IFMA.

Besides the usual ops and `mac_low` and `mac_high`, they have:

    weave a, b      lane i is that lane of a and then b which the i-th hex digit of `amount` names
    load, store     with a cell of 32 bytes: those, and the same of the element four places on
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from limbsmith.api import Function, arrays
from limbsmith.api.field_parts import LANES
from limbsmith.compiler.arithmetic.digits import Digits, LaneBuilder
from limbsmith.compiler.ir.word import WORD_MAX, Cell, Op, Word, without_dead
from limbsmith.contract import BackendClaims
from limbsmith.spec import Prime

HALF = LANES // 2  # words in half a vector
EVEN, ODD = 0xE6C4A280, 0xF7D5B391  # orders of `weave` that have instructions of their own
_LOW_PAIRS, _HIGH_PAIRS = 0xDC549810, 0xFE76BA32


@dataclass(frozen=True)
class ArrayKernel:
    """For the function `row`, on elements of `pitch` words that `host` holds.

    For a total, it gives one element for each lane: the total of the items in that lane.
    """

    row: Function
    prime: Prime
    host: BackendClaims
    pitch: int

    @property
    def name(self) -> str:
        return arrays.stem(self.row)

    def ops(self) -> list[Op]:
        builder = LaneBuilder(64)
        digits, memory = Digits(builder, self.prime, self.host), _Memory(builder, self)
        firsts = range(0, arrays.group(self.row, self.prime), LANES)
        if self.row is arrays.SUM:
            memory.store(0, digits.sum([memory.load("a", first) for first in firsts]))
        elif self.row is arrays.DOT:
            memory.store(0, digits.dot([memory.factors(first) for first in firsts]))
        else:
            for first in firsts:
                builder.node = str(first)
                memory.store(first, digits.dot([memory.factors(first)]))
        return without_dead(builder.ops)


@dataclass(frozen=True)
class _Memory:
    """Transposes eight elements, from number `first` on, to a vector for each word; and back."""

    builder: LaneBuilder
    kernel: ArrayKernel

    @property
    def _highs(self) -> Sequence[int]:
        return self.kernel.host.accepted.limbs

    def factors(self, first: int) -> tuple[list[Word], list[Word]]:
        if self.kernel.row is not arrays.SCALE_ARRAY:
            return self.load("a", first), self.load("b", first)
        spread = (self.builder.argument(Cell("k", 8 * i), x) for i, x in enumerate(self._highs))
        return self.load("a", first), list(spread)

    def load(self, name: str, first: int) -> list[Word]:
        pitch, words = self.kernel.pitch, dict[int, Word]()
        if pitch < HALF:
            rows = [self.builder.load(cell, WORD_MAX) for cell in self._vectors(name, first)]
            for i in range(len(self._highs)):
                words[i] = self._gathered(rows, range(i, LANES * pitch, pitch))
        for start, cells in self._blocks(name, first):
            rows = [self.builder.load(cell, WORD_MAX) for cell in cells]
            words = dict(enumerate(self._transposed(rows), start)) | words
        for i, high in enumerate(self._highs):
            words[i].high = high
        return [words[i] for i in range(len(self._highs))]

    def store(self, first: int, words: Sequence[Word]) -> None:
        """What it writes beyond the host's words is zero."""
        pitch, padded = self.kernel.pitch, [*words, *[self.builder.zero] * HALF]
        if pitch < HALF:
            places = [LANES * (at % pitch) + at // pitch for at in range(LANES * pitch)]
            for i, cell in enumerate(self._vectors("r", first)):
                self.builder.store(cell, self._gathered(padded, places[LANES * i :][:LANES]))
        for start, cells in self._blocks("r", first):
            for cell, row in zip(cells, self._transposed(padded[start:][:HALF]), strict=True):
                self.builder.store(cell, row)

    def _vectors(self, name: str, first: int) -> list[Cell]:
        """Short elements are moved as whole vectors."""
        pitch = self.kernel.pitch
        return [Cell(name, 8 * (first * pitch + LANES * i), 8 * LANES) for i in range(pitch)]

    def _blocks(self, name: str, first: int) -> list[tuple[int, list[Cell]]]:
        """Longer ones are moved four words at a time. The last four may overlap those before."""
        pitch, count = self.kernel.pitch, len(self._highs)
        starts = [*range(0, count - HALF, HALF), max(count - HALF, 0)] if pitch >= HALF else []
        cell = Cell(name, width=8 * HALF)
        return [
            (at, [replace(cell, offset=8 * ((first + j) * pitch + at)) for j in range(HALF)])
            for at in starts
        ]

    def _weave(self, a: Word, b: Word, order: int) -> Word:
        return self.builder.emit("weave", WORD_MAX, a, b, amount=order) if a.high or b.high else a

    def _transposed(self, rows: Sequence[Word]) -> list[Word]:
        """Four by four words, in each half of the vectors."""
        a, b, c, d = rows
        mixed = [(self._weave(a, b, order), self._weave(c, d, order)) for order in (EVEN, ODD)]
        return [self._weave(*pair, order) for order in (_LOW_PAIRS, _HIGH_PAIRS) for pair in mixed]

    def _gathered(self, rows: Sequence[Word], places: Sequence[int]) -> Word:
        """The words at these places, counted through the rows."""
        first, *others = sorted({place // LANES for place in places})
        found, order = rows[first], [place % LANES for place in places]
        for row in others or [first] * (order != [*range(LANES)]):
            taken = zip(places, order, strict=True)
            order = [LANES + at % LANES if at // LANES == row else lane for at, lane in taken]
            found = self._weave(found, rows[row], sum(x << 4 * i for i, x in enumerate(order)))
            order = [*range(LANES)]
        return found
