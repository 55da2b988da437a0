"""Public values that depend on a loop's count n and on the number k of rounds already done."""

from collections.abc import Sequence
from typing import NamedTuple

from limbsmith.verify.prover.graph import (
    COUNT,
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

    def only_value(self, domain: Domain) -> int | None:
        values = {self.at(*corner) for corner in domain}
        return values.pop() if len(values) == 1 and self.region is None else None

    def node(self, graph: Graph) -> Node:
        """The 64-bit word with this value."""
        terms = [(self.per_count, count(graph)), (self.per_round, graph.symbol("k", 64, COUNT))]
        if self.region is not None:
            terms.append((1, graph.pointer(self.region)))
        return graph.low(graph.sum(terms, self.constant), 64)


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
        return Affine(0, 1, 0) if node.data[0] == "n" else Affine(0, 0, 1)
    if node.op == "low" and node.data == 64 and node.args[0].op == "sum":
        return _sum(node.args[0], domain, depth, wraps=True)
    if node.op == "sum":
        return _sum(node, domain, depth, wraps=False)
    args = []
    for arg in node.args:
        found = affine(arg, domain, depth - 1)
        if found is None or found.region is not None:
            return None
        args.append(found)
    if node.op in ("low", "high"):
        return _split(node.op, args[0], node.data, domain)
    values = [value for arg in args if (value := arg.only_value(domain)) is not None]
    return Affine(compute(node.op, values, node.data)) if len(values) == len(args) else None


def _sum(node: Node, domain: Domain, depth: int, wraps: bool) -> Affine | None:
    total = Affine(node.data[-1])
    for factor, arg in zip(node.data, node.args, strict=False):
        term = affine(arg, domain, depth - 1)
        if term is None:
            return None
        # An address is known only modulo 2^64.
        if term.region is not None and (factor != 1 or total.region is not None or not wraps):
            return None
        total = Affine(
            total.constant + factor * term.constant,
            total.per_count + factor * term.per_count,
            total.per_round + factor * term.per_round,
            total.region or term.region,
        )
    if total.region is not None:
        return total._replace(constant=to_signed(total.constant, 64))
    return _split("low", total, 64, domain) if wraps else total


def _split(op: str, x: Affine, bits: int, domain: Domain) -> Affine | None:
    windows = {x.at(*corner) >> bits for corner in domain}
    if len(windows) != 1:
        return None
    window = windows.pop()
    return Affine(window) if op == "high" else x._replace(constant=x.constant - (window << bits))
