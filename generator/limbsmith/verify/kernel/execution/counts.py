"""Public values that depend on a loop's count n and on the number k of rounds already done."""

from collections.abc import Sequence
from typing import NamedTuple

from limbsmith.verify.kernel.algebra.graph import (
    COUNT,
    IMAGE,
    SECRET,
    UNDEFINED,
    Graph,
    Node,
    compute,
    to_signed,
)

# The corners (n, k) of a convex set. An affine function takes its extremes at them.
Domain = Sequence[tuple[int, int]]


class Affine(NamedTuple):
    """constant + per_count*n + per_round*k, past the start of `region` if there is one."""

    constant: int
    per_count: int = 0
    per_round: int = 0
    region: str | None = None

    def at(self, n: int, k: int) -> int:
        return self.constant + self.per_count * n + self.per_round * k

    def plus(self, other: "Affine", times: int = 1) -> "Affine":
        """self + times*other. Only one of the two may have a region, and that counts once."""
        return Affine(
            self.constant + times * other.constant,
            self.per_count + times * other.per_count,
            self.per_round + times * other.per_round,
            self.region or other.region,
        )

    def with_round(self, k: "Affine") -> "Affine":
        return self._replace(per_round=0).plus(k, self.per_round)

    def only_value(self, domain: Domain) -> int | None:
        values = {self.at(*corner) for corner in domain}
        return values.pop() if len(values) == 1 and self.region is None else None

    def node(self, graph: Graph) -> Node:
        """The 64-bit word with this value."""
        terms = [(self.per_count, count(graph)), (self.per_round, graph.symbol("k", 64, COUNT))]
        if self.region is not None:
            terms.append((1, graph.pointer(self.region)))
        return graph.low(graph.sum(terms, self.constant), 64)


LENGTH, ROUND, ONE = Affine(0, per_count=1), Affine(0, per_round=1), Affine(1)


def count(graph: Graph) -> Node:
    return graph.symbol("n", 64, COUNT)


def affine(node: Node, domain: Domain, depth: int = 24) -> Affine | None:
    """The node as an affine function on the domain, or None if it is not seen to be one."""
    if node.op == "constant":
        return Affine(node.data)
    if node.op == "pointer":
        return Affine(node.data[1], region=node.data[0])
    if node.taint & (SECRET | UNDEFINED) or not node.taint & COUNT or not depth:
        return None
    if node.op == "symbol":
        return {"n": LENGTH, "k": ROUND}.get(node.data[0])
    if _is_wrapped_sum(node):
        total = modular(node, domain, depth)
        return total if total is None or total.region else _split("low", total, 64, domain)
    if node.op == "sum":
        total = _sum(node, [affine(arg, domain, depth - 1) for arg in node.args])
        return None if total is None or total.region else total
    args = []
    for arg in node.args:
        found = affine(arg, domain, depth - 1)
        if found is None or found.region is not None:
            return None
        args.append(found)
    if node.op in ("low", "high"):
        return _split(node.op, args[0], node.data, domain)
    if node.op == "join":
        return args[0].plus(args[1], 1 << node.data)
    if node.op == "zero":
        ends = [args[0].at(*corner) for corner in domain]
        return Affine(0) if min(ends) > 0 else None if any(ends) else ONE
    values = [x for arg in args if (x := arg.only_value(domain)) is not None]
    return Affine(compute(node.op, values, node.data)) if len(values) == len(args) else None


def modular(node: Node, domain: Domain, depth: int = 24) -> Affine | None:
    """Like `affine`, but right only modulo 2^64, which is all that is known of an address."""
    if _is_wrapped_sum(node) and not node.taint & (SECRET | UNDEFINED) and depth:
        total = node.args[0]
        found = _sum(total, [modular(arg, domain, depth - 1) for arg in total.args])
    else:
        found = affine(node, domain, depth)
    return found and found._replace(constant=to_signed(found.constant, 64))


def of_word(node: Node, domain: Domain) -> Affine | None:
    """What a register holds. An address in the image is no offset from the image's start."""
    is_in_image = node.op == "pointer" and node.data[0] == IMAGE
    return None if is_in_image or node.bits > 64 else modular(node, domain)


def is_word(node: Node, wanted: Affine, domain: Domain) -> bool:
    found = of_word(node, domain)
    if found is None or found.region != wanted.region:
        return False
    return all(found.at(*corner) == wanted.at(*corner) for corner in domain)


def _is_wrapped_sum(node: Node) -> bool:
    return node.op == "low" and node.data == 64 and node.args[0].op == "sum"


def _sum(node: Node, terms: Sequence[Affine | None]) -> Affine | None:
    total = Affine(node.data[-1])
    for factor, term in zip(node.data, terms, strict=False):
        if term is None or (term.region and (factor != 1 or total.region or term.region == IMAGE)):
            return None
        total = total.plus(term, factor)
    return total


def _split(op: str, x: Affine, bits: int, domain: Domain) -> Affine | None:
    windows = {x.at(*corner) >> bits for corner in domain}
    if len(windows) != 1:
        return None
    window = windows.pop()
    return Affine(window) if op == "high" else x._replace(constant=x.constant - (window << bits))


def value(node: Node, domain: Domain) -> int | None:
    """The node's value, if it is seen to be the same all over the domain."""
    found = affine(node, domain)
    return None if found is None else found.only_value(domain)
