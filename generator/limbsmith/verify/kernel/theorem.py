"""What a proof establishes. Only the kernel may import this, so only it makes a `Theorem`."""

from dataclasses import dataclass

from limbsmith.verify.kernel.facts import Fact
from limbsmith.verify.kernel.stack_use import StackUse


@dataclass(frozen=True)
class Theorem:
    """`fact` holds if all that it `rests_on` does: the facts that stood in for its calls.

    `stack` is what its own code does to the stack and the registers, if that was watched.
    """

    fact: Fact
    rests_on: frozenset[Fact] = frozenset()
    stack: StackUse | None = None
