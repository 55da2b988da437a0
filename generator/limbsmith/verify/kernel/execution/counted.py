"""Loops whose counters and addresses are affine in a length n and in the rounds done."""

from dataclasses import dataclass, replace
from typing import Self

from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.execution import counts
from limbsmith.verify.kernel.execution.counts import ROUND, Affine, Domain
from limbsmith.verify.kernel.execution.induction import Guess, Head
from limbsmith.verify.kernel.execution.state import State

Interval = tuple[int, int]  # the least and the most


def domain_of(done: Affine, left: Interval, lengths: Interval, piece: int = 1) -> Domain:
    """A domain with every n in `lengths` for which n - piece*done is in `left`, and k >= 1.

    `done` is a constant, or k plus a constant. With no such n the domain is empty.
    """
    shortest, longest = lengths
    least, most = (x + piece * done.constant for x in left)  # of n, or of n - piece*k
    if not done.per_round:
        least, most = max(least, shortest), min(most, longest)
        return [(least, 0), (most, 0)] if least <= most else []
    last = (longest - least) // piece
    rounds = (1, last) if last >= 1 else ()
    lower = [(least + piece * k, k) for k in rounds]
    return lower + [(longest if most >= longest else most + piece * k, k) for k in rounds]


@dataclass
class CountedHead(Head):
    """`done` counts the rounds so far. In a guess, k stands for that number."""

    state: State
    done: Affine

    def guesses(self, node: Node, following: tuple[Self, Node] | None) -> list[Guess]:
        """What changes from this round to the next goes on changing so."""
        now = counts.of_word(node, self.state.domain)
        if now is None:
            return []
        later = following and counts.of_word(following[1], following[0].state.domain)
        step = later.constant - now.constant if later else 0
        return [now.plus(ROUND, step).plus(self.done, -step)]

    def holds(self, guess: Guess, node: Node) -> bool:
        assert isinstance(guess, Affine)
        return counts.is_word(node, guess.with_round(self.done), self.state.domain)

    def in_any_round(self) -> Self:
        return replace(self, state=self.state.copy(), done=ROUND)

    def word(self, guess: Guess) -> Node:
        assert isinstance(guess, Affine)
        return guess.node(self.state.graph)
