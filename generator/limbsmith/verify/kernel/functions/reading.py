"""Reads the words of a run: bit by bit, or as whole limbs that masks choose among."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from limbsmith.contract import Bound, Representation
from limbsmith.verify.kernel.algebra.graph import PUBLIC, SECRET, Graph, Node
from limbsmith.verify.kernel.algebra.logic import FALSE, TRUE
from limbsmith.verify.kernel.algebra.terms import Term
from limbsmith.verify.kernel.execution.state import Byte
from limbsmith.verify.kernel.functions.algebra import Algebra
from limbsmith.verify.kernel.functions.bits import (
    Bits,
    Row,
    add_multiple,
    fitted,
    multiply,
    row_of,
    value_of,
)

Fragment = int | tuple[Node, int]  # a constant, or the bits of a symbol from some position on


class Held(NamedTuple):
    """A field element in memory: its term, its bound, and the bytes from one limb to the next."""

    term: Term
    bound: Bound
    representation: Representation
    stride: int


@dataclass
class Content:
    """The bytes of a symbol, and the numbers in them by their offset and their limbs' width."""

    data: list[Byte]
    numbers: dict[tuple[int, int], Held] = field(default_factory=dict)


class Blend(NamedTuple):
    """A word as the XOR of the fragments whose conditions hold; zero unless `support` holds."""

    pieces: dict[Fragment, int]
    support: int


class Reading:
    """`strings` has the symbols whose bits are known, and `contents` those that hold limbs.

    The bits of any other symbol are unknowns of their own, as are those of each address.
    """

    def __init__(self, f: Algebra, graph: Graph) -> None:
        self.f, self.graph, self.logic = f, graph, f.logic
        self.strings: dict[Node, Row] = {}
        self.contents: dict[Node, Content] = {}
        self._rows: dict[tuple[Node, int, int], Row] = {}
        self._totals: dict[Node, Row] = {}
        self._blends: dict[tuple[Node, int, int], Blend] = {}

    def word(self, value: Bits, public: bool = False) -> Node:
        """A node with these bits."""
        if public and (known := value_of(value.row)) is not None:
            return self.graph.constant(known)
        node = self.graph.fresh(len(value), PUBLIC if public else SECRET)
        self.strings[node] = value.row
        return node

    def string(self, data: Sequence[Byte]) -> Bits:
        row, start = list[int](), 0
        while start < len(data):
            (node, first), size = data[start], 1
            while start + size < len(data) and data[start + size] == (node, first + size):
                size += 1
            row += self.bits(node, 8 * first, 8 * size)
            start += size
        return Bits(self.logic, row)

    def bits(self, node: Node, start: int, count: int) -> Row:
        """floor(node / 2^start) modulo 2^count."""
        if start >= node.bits or not count:
            return (FALSE,) * count
        if start + count > node.bits:
            return fitted(self.bits(node, start, node.bits - start), count)
        found = self._rows.get(key := (node, start, count))
        if found is None:
            found = self._rows[key] = self._evaluate(node, start, count)
        return found

    def _evaluate(self, node: Node, start: int, count: int) -> Row:
        op, args, data, logic = node.op, node.args, node.data, self.logic
        if op == "constant":
            return row_of(data >> start, count)
        if op in ("symbol", "pointer"):
            return self._leaf(node, start, count)
        if op in ("low", "high"):
            return self.bits(args[0], start + data if op == "high" else start, count)
        if op == "join":
            below = min(max(data - start, 0), count)
            upper = self.bits(args[1], max(start - data, 0), count - below)
            return self.bits(args[0], start, below) + upper
        if op in ("sum", "product"):
            return self._total(node, start + count)[start : start + count]
        if op == "zero":
            return (logic.any(self.bits(args[0], 0, data)) ^ 1,)
        if op == "pick":
            found = (FALSE,) * count
            for holds, option in self._cases(node):
                kept = (logic.both(holds, bit) for bit in self.bits(option, start, count))
                found = tuple(map(logic.either, found, kept))
            return found
        operation = {"and": logic.both, "or": logic.either, "xor": logic.differ}[op]
        return tuple(map(operation, *(self.bits(arg, start, count) for arg in args)))

    def _leaf(self, node: Node, start: int, count: int) -> Row:
        if node in self.strings:
            return self.strings[node][start : start + count]
        if node.op == "symbol" and node.taint == PUBLIC:
            whole = self.f.fact(("word", node.data[0]), node.bits)
            return whole.row[start : start + count]
        name: Hashable = node.data
        return tuple(self.logic.variable((name, i), i % 64) for i in range(start, start + count))

    def _total(self, node: Node, count: int) -> Row:
        """At least the low `count` bits of a sum or a product."""
        if len(total := self._totals.get(node, ())) >= count:
            return total
        rows = [self.bits(arg, 0, count) for arg in node.args]
        if node.op == "product":
            total = multiply(self.logic, *rows)
        else:
            total = row_of(node.data[-1], count)
            for factor, row in zip(node.data, rows, strict=False):
                total = add_multiple(self.logic, total, factor, row)
        self._totals[node] = total
        return total

    def _cases(self, pick: Node) -> list[tuple[int, Node]]:
        index, *options = pick.args
        number = Bits(self.logic, self.bits(index, 0, (len(options) - 1).bit_length()))
        cases = [(number.equals(i).row[0], option) for i, option in enumerate(options)]
        return [case for case in cases if case[0] != FALSE]

    def blend(self, node: Node, start: int, count: int) -> Blend:
        """The same bits as `bits` gives, but with the limbs among them kept whole."""
        found = self._blends.get(key := (node, start, count))
        if found is None:
            found = self._blends[key] = self._whole(*key) or self._bit_by_bit(*key)
        return found

    def _bit_by_bit(self, node: Node, start: int, count: int) -> Blend:
        places: dict[int, int] = {}
        for i, bit in enumerate(self.bits(node, start, count)):
            places[bit] = places.get(bit, 0) | 1 << i
        places.pop(FALSE, None)
        support = self.logic.any(places) if len(places) < 3 else TRUE
        return Blend({mask: bit for bit, mask in places.items()}, support)

    def _whole(self, node: Node, start: int, count: int) -> Blend | None:
        op, args, data, ones = node.op, node.args, node.data, (1 << count) - 1
        if op == "constant":
            value = data >> start & ones
            return Blend({value: TRUE}, TRUE) if value else Blend({}, FALSE)
        if start + count > node.bits and op in ("symbol", "low"):
            return None
        if op == "symbol":
            return Blend({(node, start): TRUE}, TRUE) if node in self.contents else None
        if op in ("low", "high"):
            return self.blend(args[0], start + data if op == "high" else start, count)
        if op == "join":
            return self._joined(node, start, count)
        if op == "sum" and len(args) == 1 and data[0] == -1:
            if data[1] & data[1] + 1 == 0 and start + count <= data[1].bit_length():  # a NOT
                return self._xor(self.blend(args[0], start, count), Blend({ones: TRUE}, TRUE))
        elif op == "pick":
            found = Blend({}, FALSE)
            for holds, option in self._cases(node):
                found = self._xor(found, self._where(holds, self.blend(option, start, count)))
            return found
        elif op in ("and", "or", "xor"):
            a, b = (self.blend(arg, start, count) for arg in args)
            if op == "xor":
                return self._xor(a, b)
            if common := self._and(a, b, ones):
                return common if op == "and" else self._xor(self._xor(a, b), common)
        return None

    def _joined(self, node: Node, start: int, count: int) -> Blend | None:
        """A limb that was moved in parts is whole again if the parts meet."""
        (low, high), below = node.args, node.data - start
        if below <= 0 or below >= count:
            return self.blend(high, -below, count) if below <= 0 else self.blend(low, start, count)
        first, second = self.blend(low, start, below), self.blend(high, 0, count - below)
        limbs = {x: bit for x, bit in first.pieces.items() if isinstance(x, tuple)}
        rest = {x: bit for x, bit in second.pieces.items() if isinstance(x, tuple)}
        if not limbs or rest != {(symbol, at + below): bit for (symbol, at), bit in limbs.items()}:
            return None
        upper: dict[Fragment, int] = {
            x << below: c for x, c in second.pieces.items() if type(x) is int
        }
        return self._xor(first, Blend(upper, second.support))

    def _xor(self, a: Blend, b: Blend) -> Blend:
        pieces = dict(a.pieces)
        for piece, bit in b.pieces.items():
            if (total := self.logic.differ(pieces.pop(piece, FALSE), bit)) != FALSE:
                pieces[piece] = total
        if len(pieces) == 1:
            return Blend(pieces, *pieces.values())
        return Blend(pieces, self.logic.either(a.support, b.support) if pieces else FALSE)

    def _where(self, holds: int, a: Blend) -> Blend:
        kept = ((piece, self.logic.both(holds, bit)) for piece, bit in a.pieces.items())
        return Blend({x: bit for x, bit in kept if bit != FALSE}, self.logic.both(holds, a.support))

    def _and(self, a: Blend, b: Blend, ones: int) -> Blend | None:
        """If the two are never both set, or one is a mask."""
        if self.logic.both(a.support, b.support) == FALSE:
            return Blend({}, FALSE)
        for mask, other in ((a, b), (b, a)):
            if len(mask.pieces) == 1 and ones in mask.pieces:
                return self._where(mask.pieces[ones], other)
        return None
