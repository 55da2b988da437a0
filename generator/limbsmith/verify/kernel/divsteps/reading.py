"""Reads the words of a dataflow graph as signed values, from words whose values are given."""

from collections.abc import Hashable, Iterable, Sequence

from limbsmith.verify.kernel.algebra.graph import BITWISE, Node
from limbsmith.verify.kernel.divsteps.floors import Floors, Signed, trailing_zeros
from limbsmith.verify.kernel.verdict import NotProvedError


class SignedReading:
    """A word that depends on a symbol with no given value cannot be read."""

    def __init__(self, floors: Floors) -> None:
        self.floors = floors
        self._values: dict[Node, Signed] = {}
        self._names: dict[Hashable, Signed] = {}
        self._ones: dict[Hashable, int] = {}
        self._xors: dict[Hashable, frozenset[Hashable]] = {}
        self._xor_terms: dict[Hashable, Signed] = {}

    def give(self, words: Iterable[Node], values: Iterable[Signed]) -> None:
        """Each word holds its value, in two's complement."""
        for word, value in zip(words, values, strict=True):
            self._values[word] = self.floors.low(value, 64)

    def name(self, value: Signed) -> Signed:
        """An unknown that stands for `value` wherever the code computes it."""
        self._names[value.key] = self.floors.unknown(value.low, value.high)
        return self._names[value.key]

    def signed(self, word: Node) -> Signed:
        return self.floors.signed(self.unsigned(word), 64)

    def unsigned(self, word: Node) -> Signed:
        needed, pending = set(), [word]
        while pending:
            node = pending.pop()
            if node not in needed and node not in self._values:
                needed.add(node)
                pending += node.args
        for node in sorted(needed, key=lambda node: node.index):
            value = self._evaluate(node, [self._values[arg] for arg in node.args])
            self._values[node] = self._names.get(value.key, value) if self._names else value
        return self._values[word]

    def _evaluate(self, node: Node, args: Sequence[Signed]) -> Signed:
        floors, op, data = self.floors, node.op, node.data
        if op == "constant":
            return Signed.of(data)
        if op == "sum":
            return Signed.sum([*zip(data, args, strict=False), (data[-1], 1)])
        if op == "product":
            return floors.product(args[0], args[1])
        if op == "low":
            return floors.low(args[0], data)
        if op == "high":
            return floors.high(args[0], data)
        if op == "join":
            return Signed.sum([(1, args[0]), (1 << data, args[1])])
        if op == "pick" and args[0].constant is not None:
            return args[1 + args[0].constant]
        if op in BITWISE:
            return self._bitwise(op, args[0], args[1])
        raise NotProvedError("depends on something that it should not")

    def _bitwise(self, op: str, a: Signed, b: Signed) -> Signed:
        """The graph never applies these to negative numbers."""
        for x, y in ((a, b), (b, a)):
            if y.constant is not None:
                return self._with_constant(op, x, y.constant)
        ones = self._possible_ones(a), self._possible_ones(b)
        if ones[0] & ones[1] == 0:
            self._ones[(a + b).key] = ones[0] | ones[1]
            return Signed.of(0) if op == "and" else a + b
        if op != "xor":
            raise NotProvedError(f"takes the `{op}` of two words that may overlap")
        self._xor_terms |= {a.key: a, b.key: b}
        terms = self._xors.get(a.key, frozenset([a.key])) ^ self._xors.get(b.key, {b.key})
        if len(terms) <= 1:
            return Signed.sum((1, self._xor_terms[term]) for term in terms)
        result = self.floors.unknown(0, ones[0] | ones[1])
        self._xors[result.key] = terms
        return result

    def _with_constant(self, op: str, x: Signed, mask: int) -> Signed:
        apply = BITWISE[op]
        if x.constant is not None:
            return Signed.of(apply(x.constant, mask))
        if cases := self.floors.cases(x):
            bit, if_zero, if_one = cases
            return (apply(if_one, mask) - apply(if_zero, mask)) * bit + apply(if_zero, mask)
        both, rest = Signed.of(0), mask
        while rest:
            start = trailing_zeros(rest)
            end = (rest ^ (rest + (1 << start))).bit_length() - 1
            both += (1 << start) * self.floors.low(self.floors.high(x, start), end - start)
            rest = rest >> end << end
        if op == "and":
            return both
        total = x + mask - (1 if op == "or" else 2) * both
        most = self._possible_ones(x) | mask
        return Signed(total.form, max(total.low, 0), min(total.high, most))

    def _possible_ones(self, x: Signed) -> int:
        zeros = min(map(trailing_zeros, x.form.values()))
        return self._ones.get(x.key, -1) & ((1 << x.high.bit_length()) - 1) & -(1 << zeros)
