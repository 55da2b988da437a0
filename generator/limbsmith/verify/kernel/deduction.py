"""What follows from theorems."""

from collections import defaultdict
from collections.abc import Iterable

from limbsmith.verify.kernel.facts import Fact
from limbsmith.verify.kernel.stack_use import StackUse, Traces, traces
from limbsmith.verify.kernel.theorem import Theorem


def corollary(fact: Fact, premises: Iterable[Fact]) -> Theorem:
    """A theorem for which no code is run. Its caller says why it follows from the premises.

    With no premise it rests on itself, and so is never established. It uses the stack as its
    premises about the same symbol do.
    """
    rests_on = frozenset(premises) or frozenset([fact])
    is_same_code = any(premise.symbol == fact.symbol for premise in rests_on)
    hands_on = StackUse(calls=((fact.symbol, 0),), uncleared="its registers")
    return Theorem(fact, rests_on, hands_on if is_same_code else None)


def _in_order(theorems: Iterable[Theorem]) -> dict[Fact, Theorem]:
    """One theorem for each fact that follows from these, after the facts that it rests on."""
    found: dict[Fact, Theorem] = {}
    waiting = list(theorems)
    while ready := {each.fact: each for each in waiting if each.rests_on <= found.keys()}:
        found |= ready
        waiting = [theorem for theorem in waiting if theorem.fact not in found]
    return found


def established(theorems: Iterable[Theorem]) -> set[Fact]:
    """The facts that follow from these theorems and nothing else. A circle yields none."""
    return set(_in_order(theorems))


def traces_of(theorems: Iterable[Theorem]) -> dict[Fact, Traces]:
    """What a whole call does to the stack and the registers, for each established fact."""
    found: dict[Fact, Traces] = {}
    for fact, theorem in _in_order(theorems).items():
        if theorem.stack is None or not theorem.rests_on <= found.keys():
            continue
        callees = defaultdict(list)
        for premise in theorem.rests_on:
            callees[premise.symbol].append(found[premise])
        found[fact] = traces(theorem.stack, callees)
    return found
