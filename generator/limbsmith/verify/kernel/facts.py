"""A statement about one symbol in one build, which may or may not be proved."""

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
    """A proposition: in `build`, the code of `symbol` meets the statement with this digest."""

    build: Build
    symbol: str
    statement: bytes

    @classmethod
    def of(cls, build: Build, target: Target, statement: About) -> "Fact":
        return cls(build, statement.symbol, digest((target, statement)))
