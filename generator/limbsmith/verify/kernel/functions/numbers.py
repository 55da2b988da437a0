"""Reads the numbers that a buffer holds, each within a bound, and makes buffers that hold some."""

from collections.abc import Sequence

from limbsmith.contract import BIT, PLAIN, Bound, Element
from limbsmith.verify.kernel.algebra.logic import FALSE, TRUE
from limbsmith.verify.kernel.algebra.terms import Term
from limbsmith.verify.kernel.execution.frame import limb_offsets
from limbsmith.verify.kernel.execution.state import Byte, gather, scatter
from limbsmith.verify.kernel.functions.algebra import Algebra
from limbsmith.verify.kernel.functions.bits import Bits, fitted, value_of
from limbsmith.verify.kernel.functions.reading import Blend, Content, Fragment, Held, Reading
from limbsmith.verify.kernel.verdict import NotProvedError

CASE_LIMIT = 300
Cases = list[tuple[int, tuple[int, ...]]]  # each with the conditions that hold in it


class NumberReading(Reading):
    def selector(self, data: Sequence[Byte], element: Element) -> Bits:
        word = self.string(data[element.offset : element.offset + element.width])
        if any(word.row[1:]):
            raise NotProvedError(f"{element.name} may be neither 0 nor 1")
        return word[0]

    def value(self, data: Sequence[Byte], element: Element) -> Term | Bits:
        """A selector's bit, or else the term of a number that must be within its bound."""
        if element.bound == BIT:
            return self.selector(data, element)
        return self.within(self.number(data, element), element)

    def within(self, held: Held, element: Element) -> Term:
        if held.bound is not element.bound and not held.bound.within(element.bound):
            raise NotProvedError(f"{element.name} may exceed its bound")
        shift = held.representation.r - element.representation.r
        return held.term * pow(2, shift, self.f.p) if shift else held.term

    def number(self, data: Sequence[Byte], element: Element) -> Held:
        """The limbs that lie where `element` has them, whatever its bound and representation."""
        found = self._untouched(data, element)
        if found is None and element.width > 1:
            found = self._chosen(data, element)
        return found or self._spelt(data, element)

    def _untouched(self, data: Sequence[Byte], element: Element) -> Held | None:
        node, at = data[start := element.offset]
        content, weights = self.contents.get(node), element.bound.weights
        held = content and content.numbers.get((at, element.width))
        if not (content and held and held.stride == element.stride):
            return None
        span = element.stride * (len(weights) - 1) + element.width
        same = data[start : start + span] == content.data[at : at + span]
        return held if same and held.bound.weights == weights else None

    def _chosen(self, data: Sequence[Byte], element: Element) -> Held | None:
        """In each case the limbs must be those of one number, or all constant."""
        width = element.width
        words = (gather(self.graph, data[at : at + width]) for at in limb_offsets(element))
        limbs = [_by_condition(self.blend(word, 0, 8 * width)) for word in words]
        cases = self.f.once(_cases, frozenset().union(*limbs))
        if cases is None:
            return None
        found = []
        for holds, active in cases:
            pieces = [[x for bit in active for x in limb.get(bit, ())] for limb in limbs]
            if (held := self._one(pieces, element)) is None:
                return None
            found.append((holds, held))
        return self.among(found, element)

    def among(self, cases: Sequence[tuple[int, Held]], element: Element) -> Held:
        """The number that is each of these in its case."""
        bound = cases[0][1].bound
        for _, held in cases[1:]:
            bound = bound if held.bound is bound else bound.join(held.bound)
        form, p = element.representation, self.f.p
        options = [
            (
                holds,
                x.term
                if x.representation == form
                else x.term * pow(2, x.representation.r - form.r, p),
            )
            for holds, x in cases
        ]
        return Held(self.f.terms.choice(options), bound, form, element.stride)

    def _one(self, limbs: list[list[Fragment]], element: Element) -> Held | None:
        weights = element.bound.weights
        values, symbols = [0] * len(limbs), list[Fragment]()
        for i, pieces in enumerate(limbs):
            for piece in pieces:
                if isinstance(piece, int):
                    values[i] ^= piece
            symbols += [piece for piece in pieces if not isinstance(piece, int)] or [0]
        if not any(symbols):
            bound = Bound.of_limbs(weights, values)
            return Held(self.f.constant(bound.value), bound, PLAIN, 0)
        if any(values) or isinstance(symbols[0], int) or symbols[0][1] % 8:
            return None
        node, start = symbols[0]
        held = self.contents[node].numbers.get((start // 8, element.width))
        if held is None or held.bound.weights != weights:
            return None
        wanted = [(node, start + 8 * held.stride * i) for i in range(len(limbs))]
        return held if symbols == wanted else None

    def _spelt(self, data: Sequence[Byte], element: Element) -> Held:
        """A number whose limbs are known bit by bit, and do not overlap."""
        weights, whole, most = element.bound.weights, tuple[int, ...](), dict[int, int]()
        for weight, at in sorted(zip(weights, limb_offsets(element), strict=True)):
            row = self.string(data[at : at + element.width]).row
            if any(whole[weight:]) or weight in most:
                raise NotProvedError(f"{element.name} is not an input or the result of a call")
            whole = fitted(whole, weight) + row
            most[weight] = value_of([min(bit, TRUE) for bit in row]) or 0
        bound, string = Bound.of_limbs(weights, (most[w] for w in weights)), Bits(self.logic, whole)
        limit = element.bound.value
        if bound.value > limit and string.below(limit + 1).row == (TRUE,):
            bound = Bound(weights, bound.limbs, limit)
        return Held(self.f.number(string), bound, PLAIN, 0)

    def buffer(self, size: int, values: Sequence[tuple[Element, Held | Term | Bits]]) -> list[Byte]:
        """New bytes, of which nothing is known but that they hold these values."""
        node = self.graph.fresh(8 * size)
        content = self.contents[node] = Content(scatter(node, size))
        data = content.data[:]
        for element, value in values:
            if isinstance(value, Bits):
                data[element.offset : element.offset + len(value) // 8] = self.data(value)
                continue
            if isinstance(value, Term):
                value = Held(value, element.bound, element.representation, element.stride)
            content.numbers[element.offset, element.width] = value
        return data

    def data(self, string: Bits) -> list[Byte]:
        return scatter(self.word(string), len(string) // 8)


def _by_condition(blend: Blend) -> dict[int, list[Fragment]]:
    found: dict[int, list[Fragment]] = {}
    for piece, bit in blend.pieces.items():
        found.setdefault(bit, []).append(piece)
    return found


def _cases(f: Algebra, conditions: frozenset[int]) -> Cases | None:
    """Every way in which some of them can hold and the others not; None if there are too many."""
    logic, cases, rest = f.logic, Cases(), TRUE
    for bit in sorted(conditions):
        if not logic.implies(bit, rest):
            inside = [(logic.both(holds, bit), (*active, bit)) for holds, active in cases]
            outside = [(logic.both(holds, bit ^ 1), active) for holds, active in cases]
            cases = [case for case in inside + outside if case[0] != FALSE]
        if (alone := logic.both(rest, bit)) != FALSE:
            cases.append((alone, (bit,)))
        rest = logic.both(rest, bit ^ 1)
        if len(cases) > CASE_LIMIT:
            return None
    return cases if rest == FALSE else [*cases, (rest, ())]
