"""What a proof establishes. Only the kernel makes a `Theorem`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from limbsmith.content import digest
from limbsmith.spec import Target
from limbsmith.verify.kernel.stack_use import StackUse, Traces, traces


class About(Protocol):
    """A contract or a statement: anything that says what one symbol does."""

    @property
    def symbol(self) -> str: ...


@dataclass(frozen=True)
class Build:
    """A folder's machine code for one architecture and calling convention.

    One check compiles each source once for each build, and no two sources define one symbol.
    """

    architecture: str
    abi: str = ""  # its name, unless it is the architecture's usual one


@dataclass(frozen=True)
class Fact:
    """That in `build`, the code of `symbol` meets the statement with this digest."""

    build: Build
    symbol: str
    statement: bytes

    @classmethod
    def of(cls, build: Build, target: Target, statement: About) -> "Fact":
        return cls(build, statement.symbol, digest((target, statement)))


@dataclass(frozen=True)
class Theorem:
    """`fact` holds if all that it `rests_on` does: the facts that stood in for its calls.

    `stack` is what its own code does to the stack and the registers, if that was watched.
    """

    fact: Fact
    rests_on: frozenset[Fact] = frozenset()
    stack: StackUse | None = None


def corollary(fact: Fact, premises: Iterable[Fact]) -> Theorem:
    """A step that the caller justifies by hand. With no premise it rests on itself, and is void.

    It uses the stack as its premises about the same symbol do.
    """
    rests_on = frozenset(premises) or frozenset([fact])
    is_same_code = any(premise.symbol == fact.symbol for premise in rests_on)
    return Theorem(fact, rests_on, StackUse(calls=((fact.symbol, 0),)) if is_same_code else None)


def _in_order(theorems: Iterable[Theorem]) -> dict[Fact, Theorem]:
    """One for each fact that follows from them, after those that it rests on."""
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
