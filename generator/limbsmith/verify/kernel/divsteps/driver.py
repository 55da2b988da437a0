"""Proves that the inversion passes the right words from part to part, for every round."""

import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from limbsmith.model.divsteps import START
from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.divsteps.code import Code, element, require
from limbsmith.verify.kernel.execution.frame import (
    WRITTEN,
    Limbs,
    limb_addresses,
    read_element,
)
from limbsmith.verify.kernel.execution.state import State, scatter

PARTS = ("start", "round", "update_fg", "update_de", "finish")


@dataclass
class StandIns:
    """Stands in for the parts: what each writes is a symbol, named after all that it read."""

    code: Code
    origins: dict[Node, tuple[str, tuple[Limbs, ...]]] = field(default_factory=dict)  # by symbol
    _numbers: dict[tuple[str, tuple[Limbs, ...]], int] = field(default_factory=dict)

    @property
    def summaries(self) -> dict[str, Callable[[State], None]]:
        return {self.code.stem + part: partial(self.summarise, part) for part in PARTS}

    def results(self, part: str, *inputs: Limbs) -> list[Limbs]:
        number = self._numbers.setdefault((part, inputs), len(self._numbers))
        symbol = self.code.graph.symbol
        written = [element(a) for a in self.code.arguments(part) if a.kind in WRITTEN]
        results = [
            tuple(symbol((number, e.name, at), 8 * e.width) for at in e.bound.weights)
            for e in written
        ]
        self.origins |= dict.fromkeys(itertools.chain(*results), (part, inputs))
        return results

    def updated(self, t: Limbs, f: Limbs, g: Limbs, d: Limbs, e: Limbs) -> list[Limbs]:
        return self.results("update_fg", f, g, t) + self.results("update_de", d, e, t)

    def summarise(self, part: str, state: State) -> None:
        inputs, targets = list[Limbs](), []
        touched: Counter[tuple[str, int]] = Counter()
        arguments = self.code.arguments(part)
        for argument, word in zip(arguments, state.call_arguments(len(arguments)), strict=True):
            whole = element(argument)
            if argument.kind == "word":
                inputs.append((word,))
                continue
            region, start = state.locate(word, argument.size, argument.kind in WRITTEN)
            region = state.mirrors.get(region, (region,))[0]
            touched.update((region, start + i) for i in range(argument.size))
            if argument.kind != "out":
                inputs.append(read_element(state, word, whole))
            if argument.kind in WRITTEN:
                targets.append((limb_addresses(state.graph, word, whole), whole.width))
        require(max(touched.values()) == 1, f"passes overlapping buffers to {part}")
        for (addresses, width), words in zip(targets, self.results(part, *inputs), strict=True):
            for address, word in zip(addresses, words, strict=True):
                state.store(address, scatter(word, width))


def prove_driver(code: Code) -> None:
    """Its result is that of the loop below, in whichever order it makes the calls."""
    graph = code.graph
    parts = StandIns(code)
    for call in code.calls("invert", summaries=parts.summaries):
        zeta: Limbs = (graph.constant(START % 2**64),)
        d = (graph.zero,) * code.plan.limbs
        e = (graph.one, *d[1:])
        f, g = parts.results("start", call.before["in"])
        if code.plan.fused:  # its first matrix changes nothing, and its last is applied after it
            one = graph.constant(1 << code.plan.bits)
            t: Limbs = (one, graph.zero, graph.zero, one)
            for _ in range(code.plan.rounds):
                t, zeta, f, g, d, e = parts.results("round", t, zeta, f, g, d, e)
            f, g, d, e = parts.updated(t, f, g, d, e)
        else:
            for _ in range(code.plan.rounds):
                t, zeta = parts.results("round", zeta, f[:1], g[:1])
                f, g, d, e = parts.updated(t, f, g, d, e)
        (out,) = parts.results("finish", d, f[-1:])
        require(call.after["out"] == out, "is not shown to call its parts as it should")
