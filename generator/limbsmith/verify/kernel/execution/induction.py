"""The one induction, for every loop that has a count or a length.

A loop is cut at its head. There each register and byte gets some guesses at what it holds in any
round: what it holds now, a counter, the results so far. The guesses make the invariant. One round
is run from the most general CPU that meets it, and each arrival at the head strikes out the guesses
that it contradicts. That is repeated until none is struck out.

So every CPU that reaches the head is an instance of one that has been run on. How the guesses are
made does not matter to that: a poor guess can only make a proof fail.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Generic, NamedTuple, Self, TypeVar

from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.execution.state import Byte, State
from limbsmith.verify.kernel.verdict import NotProvedError

HEAD_LIMIT = 64  # a compiler may copy a loop's head, but only a few times

# A node stands for itself. What any other guess means is up to the kind of loop.
Guess = Hashable
# None and the number of a general register; a vector's number and a byte; a region and an offset.
Location = tuple[int | str | None, int]


class Head(ABC):
    """A CPU at the head of a loop, and how far the loop has come. Each kind of loop extends it."""

    state: State

    @property
    def place(self) -> Hashable:
        """Heads with one place share an invariant."""
        return self.state.address, self.state.has_returned, self.state.shape

    @abstractmethod
    def advance(self) -> Iterable[Self]:
        """Every way to run one more round, to a head again. It also deals with the ways out."""

    @abstractmethod
    def guesses(self, node: Node, following: tuple[Self, Node] | None) -> Iterable[Guess]:
        """What a word may be, the best guess first. `following` has it one round later."""

    @abstractmethod
    def holds(self, guess: Guess, node: Node) -> bool:
        """Whether the word is shown to be what the guess says, in this round."""

    @abstractmethod
    def in_any_round(self) -> Self:
        """A copy that knows nothing of how far the loop has come, or by which way."""

    @abstractmethod
    def word(self, guess: Guess) -> Node:
        """For a head that `in_any_round` gave: new junk in any bits that the guess leaves open."""


H = TypeVar("H", bound=Head)


def contents(state: State) -> dict[Location, Byte]:
    found: dict[Location, Byte] = {(None, i): (node, 0) for i, node in enumerate(state.registers)}
    for number, data in state.vectors.items():
        found.update(((number, i), byte) for i, byte in enumerate(data))
    for region, cells in state.memory.items():
        found.update(((region, offset), byte) for offset, byte in cells.items())
    return found


def refill(state: State, held: Mapping[Location, Byte]) -> None:
    """Leaves the state with these contents. All else is undefined, its flags too."""
    state.forget_registers()
    state.memory, state.flags = {region: {} for region in state.memory}, {}
    for (where, at), byte in held.items():
        if where is None:
            state.registers[at] = byte[0]
        elif isinstance(where, int):
            state.vectors[where][at] = byte
        else:
            state.memory[where][at] = byte


class _Entry(NamedTuple):
    """A location holds this byte of the word that the first of the guesses describes."""

    guesses: tuple[Guess, ...]
    byte: int


class _Invariant(Generic[H]):
    """Only a node in `fixed`, a constant or an address may be guessed to stay as it is.

    Any other may be made of the unknowns of `in_any_round`, which mean something else each round.
    """

    def __init__(self, first: H, fixed: Collection[Node]) -> None:
        self._first, second = first, _following(first)
        later = contents(second.state) if second else {}

        @cache
        def guesses(node: Node, next_node: Node | None) -> tuple[Guess, ...]:
            following = (second, next_node) if second and next_node else None
            found = tuple(first.guesses(node, following))
            return (*found, node) if node in fixed or node.op in ("constant", "pointer") else found

        self._entries = {
            location: _Entry(guesses(node, later[location][0] if location in later else None), byte)
            for location, (node, byte) in contents(first.state).items()
        }
        self.weaken(first)
        if second:
            self.weaken(second)

    def weaken(self, head: H) -> bool:
        """Strikes out what the head contradicts. False if it was an instance already."""

        @cache
        def surviving(guesses: tuple[Guess, ...], node: Node) -> tuple[Guess, ...]:
            return tuple(
                guess
                for guess in guesses
                if (guess is node if isinstance(guess, Node) else head.holds(guess, node))
            )

        held, entries, changed = contents(head.state), dict[Location, _Entry](), False
        for location, (guesses, byte) in self._entries.items():
            found = held.get(location)
            kept = surviving(guesses, found[0]) if found and found[1] == byte else ()
            if kept:
                entries[location] = _Entry(kept, byte)
            changed |= kept[:1] != guesses[:1]
        self._entries = entries
        return changed

    def most_general(self) -> H:
        """Each location gets its own word: two that meet one guess may differ in other bits."""
        head, held = self._first.in_any_round(), dict[Location, Byte]()
        for location, ((guess, *_), byte) in self._entries.items():
            held[location] = guess if isinstance(guess, Node) else head.word(guess), byte
        refill(head.state, held)
        return head


def _following(head: H) -> H | None:
    """The same head one round later, which tells a counter from a constant."""
    with suppress(NotProvedError):  # if that is a fault of the code, the general round meets it too
        return next((later for later in head.advance() if later.place == head.place), None)
    return None


def induct(first_arrivals: Iterable[H]) -> list[H]:
    """General heads that cover these and all that follow them. Each has been advanced."""
    arrivals = list(first_arrivals)
    fixed = {node for head in arrivals for node, _ in contents(head.state).values()}
    invariants: dict[Hashable, _Invariant[H]] = {}
    general: dict[Hashable, H] = {}
    while arrivals:
        head = arrivals.pop(0)
        place = head.place
        if place not in invariants:
            if len(invariants) == HEAD_LIMIT:
                raise NotProvedError("its loop does not come back to one place with one stack")
            invariants[place] = _Invariant(head, fixed)
        elif not invariants[place].weaken(head):
            continue
        general[place] = invariants[place].most_general()
        arrivals += general[place].advance()
    return list(general.values())
