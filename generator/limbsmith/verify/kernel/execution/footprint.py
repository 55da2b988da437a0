"""Watches what the runs of one function do to the stack, and what they leave behind.

A depth counts bytes down from the caller's stack pointer, so it includes a return address.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from limbsmith.verify.kernel.algebra.graph import SECRET, UNDEFINED, Node
from limbsmith.verify.kernel.stack_use import StackUse

_BELOW_ANY_STACK = 1 << 32


@dataclass
class Footprint:
    """What all the runs of one proof do to the stack, so each figure is that of the worst path.

    A wipe counts only if it comes after the last branch that may go either way. So the induction
    for a loop need not know of it.
    """

    result_bits: int = 0  # of the result register, which may be secret
    depth: int = 0
    calls: dict[str, int] = field(default_factory=dict)  # the depth at which each is called
    holds_secrets: bool = False
    uncleared: str = ""  # a register that may hold a secret at some return

    _inherited: set[Node] = field(default_factory=set)  # what the caller had in its registers
    # Sets of bytes, in which bit i stands for the byte from depth i to depth i + 1.
    _soiled: int = 0  # those that may ever have held a secret
    _cleaned: int = 0  # overwritten with harmless data in this run
    _cleaned_at_returns: int = -1

    def is_harmless(self, node: Node) -> bool:
        """Junk may be a secret that a callee left, unless it is the caller's own."""
        return not node.taint & (SECRET | UNDEFINED) or node in self._inherited

    def enter(self, words: Iterable[Node]) -> None:
        """`words` are all that the function is given: registers, stacked arguments, the canary."""
        for node in words:
            if node.taint & SECRET:
                self.holds_secrets = True
            else:
                self._inherited.add(node)

    def begin_run(self) -> None:
        self._cleaned = 0

    def reach(self, depth: int) -> None:
        self.depth = max(self.depth, depth)

    def store(self, least: int, most: int, data: list[Node]) -> None:
        """Notes a store of these bytes. The deepest lands at a depth from `least` to `most`."""
        self.reach(most)
        top, is_harmless = least - len(data), all(map(self.is_harmless, set(data)))
        touched = (1 << max(most, 0)) - (1 << max(top, 0))
        if is_harmless:
            self._cleaned |= touched if least == most else 0
        elif top < 0:
            self.uncleared = "its arguments on the stack"
        else:
            self._soil(touched)

    def call(self, symbol: str, least: int, most: int) -> None:
        """The callee's stack starts at a depth from `least` to `most`."""
        self.calls[symbol] = max(self.calls.get(symbol, 0), most)
        self._soil(-1 << max(least, 0))

    def _soil(self, touched: int) -> None:
        self._soiled |= touched
        self._cleaned &= ~touched

    def leave(self, uncleared: str) -> None:
        self.uncleared = self.uncleared or uncleared
        self._cleaned_at_returns &= self._cleaned

    def stack_use(self) -> StackUse:
        """What the runs have shown, once all of them are made."""
        left = self._soiled & ~self._cleaned_at_returns
        wiped = (left & -left).bit_length() - 1 if left else _BELOW_ANY_STACK  # its lowest bit
        calls = tuple(sorted(self.calls.items()))
        return StackUse(self.depth, calls, wiped, self.uncleared, self.holds_secrets)
