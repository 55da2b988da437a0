"""What a proof establishes. Only the kernel makes a `Theorem`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from limbsmith.content import digest
from limbsmith.spec import Target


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
    """`fact` holds if all that it `rests_on` does: the facts that stood in for its calls."""

    fact: Fact
    rests_on: frozenset[Fact] = frozenset()


def corollary(fact: Fact, premises: Iterable[Fact]) -> Theorem:
    """A step that the caller justifies by hand. With no premise it rests on itself, and is void."""
    return Theorem(fact, frozenset(premises) or frozenset([fact]))


def established(theorems: Iterable[Theorem]) -> set[Fact]:
    """The facts that follow from these theorems and nothing else. A circle yields none."""
    facts: set[Fact] = set()
    waiting = list(theorems)
    while ready := {theorem.fact for theorem in waiting if theorem.rests_on <= facts}:
        facts |= ready
        waiting = [theorem for theorem in waiting if theorem.fact not in facts]
    return facts
