"""Lets the model compute on nodes, in plain field terms whatever their representation."""

from limbsmith.contract.representation import Representation
from limbsmith.verify.kernel.algebra.graph import Graph, Node
from limbsmith.verify.kernel.verdict import NotProvedError


class ScaledNode:
    """node / 2^r modulo `modulus`; if r is 0, the integer itself.

    The divisor stays out of the node, so that a product is that of the operands as they are held,
    whose bounds are known.
    """

    def __init__(self, graph: Graph, node: Node, r: int, modulus: int) -> None:
        self.graph, self.node, self.r, self.modulus = graph, node, r, modulus

    def _like(self, node: Node, r: int) -> "ScaledNode":
        return ScaledNode(self.graph, node, r, self.modulus)

    def _term(self, x: "ScaledNode | int") -> "ScaledNode":
        return x if isinstance(x, ScaledNode) else self._like(self.graph.constant(x), 0)

    def scaled(self, r: int) -> Node:
        """A node that is congruent to this value times 2^r."""
        if r == self.r:
            return self.node
        return self.graph.sum([(pow(2, r - self.r, self.modulus), self.node)])

    def _linear(self, mine: int, theirs: int, other: "ScaledNode | int") -> "ScaledNode":
        other = self._term(other)
        r = max(self.r, other.r)
        return self._like(self.graph.sum([(mine, self.scaled(r)), (theirs, other.scaled(r))]), r)

    def __add__(self, other: "ScaledNode | int") -> "ScaledNode":
        return self._linear(1, 1, other)

    def __sub__(self, other: "ScaledNode | int") -> "ScaledNode":
        return self._linear(1, -1, other)

    def __rsub__(self, other: int) -> "ScaledNode":
        return self._linear(-1, 1, other)

    def __bool__(self) -> bool:
        raise TypeError("only a selector can be tested")

    def __eq__(self, other: object) -> bool:
        raise TypeError("only a selector can be compared")

    def __neg__(self) -> "ScaledNode":
        return self._linear(-1, 0, 0)

    def __mul__(self, other: "ScaledNode | int") -> "ScaledNode":
        other = self._term(other)
        return self._like(self.graph.product(self.node, other.node), self.r + other.r)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent: int, modulus: int | None = None) -> "ScaledNode":
        if not 1 <= exponent <= 4:
            raise NotProvedError("a high power can only be proved from hints or calls")
        return self if exponent == 1 else self * self ** (exponent - 1)

    def __rshift__(self, bits: int) -> "ScaledNode":
        if self.r:
            raise NotProvedError("the model takes a quotient that the prover cannot express")
        return self._like(self.graph.high(self.node, bits), 0)

    def __mod__(self, modulus: int) -> "ScaledNode":
        if modulus.bit_count() != 1 or self.r:
            raise NotProvedError("the model takes a remainder that the prover cannot express")
        return self._like(self.graph.low(self.node, modulus.bit_length() - 1), 0)


def decoded(graph: Graph, held: Node, form: Representation, modulus: int) -> ScaledNode | int:
    """The value that a number stands for. A plain constant, such as a selector, stays an int."""
    if held.op == "constant" and not form.r:
        return int(held.data)
    return ScaledNode(graph, held, form.r, modulus)


def encoded(graph: Graph, value: ScaledNode | int, form: Representation, modulus: int) -> Node:
    """A node that is congruent to every number that stands for this value."""
    term = (
        value
        if isinstance(value, ScaledNode)
        else ScaledNode(graph, graph.constant(value), 0, modulus)
    )
    return term.scaled(form.r)
