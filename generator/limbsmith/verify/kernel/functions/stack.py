"""A stack whose frames may be realigned, by a distance that stays unknown.

Rounding the stack pointer down opens a new storey: a part of the stack with offsets of its own, far
below the last. No address moves from one storey to another, and the space between two is out of
bounds. So one run covers every alignment that the stack may have on entry.
"""

from collections.abc import Hashable
from typing import NamedTuple

from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.execution.abi import CALL_ALIGNMENT
from limbsmith.verify.kernel.execution.state import (
    STACK,
    STACK_ALIGNMENT,
    STACK_LIMIT,
    State,
    forget,
)
from limbsmith.verify.kernel.verdict import NotProvedError

HEIGHT = 1 << 32


def top_of_storey(offset: int) -> int:
    return (offset + HEIGHT // 2) // HEIGHT * HEIGHT


class Storey(NamedTuple):
    """A realigned part of the stack, below `top`. The part above it ends at `ceiling`."""

    top: int
    alignment: int
    ceiling: int


class StoreyedState(State):
    storeys: tuple[Storey, ...] = ()
    _offered = Storey(0, CALL_ALIGNMENT, 0)  # the last one, which counts once the pointer is there

    @property
    def shape(self) -> Hashable:
        return self.stack_offset, self.storeys, self._offered

    @property
    def was_realigned(self) -> bool:
        return self._offered.top != 0

    def _storey(self, offset: int) -> Storey | None:
        top = top_of_storey(offset)
        found = next((storey for storey in self.storeys if storey.top == top), None)
        if top and not found:
            raise NotProvedError("loses track of a realigned stack")
        return found

    def depths(self, offset: int) -> tuple[int, int]:
        if (storey := self._storey(offset)) is None:
            return super().depths(offset)
        least, most = self.depths(storey.ceiling)
        below = storey.top - offset
        return least + below, most + storey.alignment + below

    def stack_residue(self, offset: int, alignment: int) -> int:
        if (storey := self._storey(offset)) is None:
            return super().stack_residue(offset, alignment)
        if alignment > storey.alignment:
            raise NotProvedError("relies on more alignment than its frame has")
        return offset % alignment

    def aligned(self, offset: int, alignment: int) -> int:
        storey = self._storey(offset)
        known = storey.alignment if storey else CALL_ALIGNMENT
        if offset != self.stack_offset or not known < alignment <= STACK_ALIGNMENT:
            return super().aligned(offset, alignment)
        self._offered = Storey(self._offered.top - HEIGHT, alignment, offset)
        return self._offered.top

    def move_stack(self, value: Node) -> None:
        if value.op != "pointer" or value.data[0] != STACK:
            return super().move_stack(value)  # which refuses it
        offset, now = value.data[1], self.stack_offset
        floor, cells = self.stack_floor, self.memory[STACK]
        top = top_of_storey(offset)
        if top == top_of_storey(now):
            lost = range(floor, offset - self.abi.red_zone)
        elif offset == self._offered.top and now == self._offered.ceiling:
            self.storeys, lost = (*self.storeys, self._offered), range(floor, now)
        else:
            self._storey(offset)
            self.storeys = tuple(storey for storey in self.storeys if storey.top >= top)
            lost = range(floor, offset - self.abi.red_zone)
        if not top - STACK_LIMIT <= offset <= top:
            raise NotProvedError("moves the stack pointer out of its frame")
        self.registers[self.stack_pointer] = value
        if len(lost) > len(cells):
            self.memory[STACK] = {at: byte for at, byte in cells.items() if at >= lost.stop}
        else:
            forget(cells, lost)
        return None

    def locate(self, address: Node, size: int, writing: bool) -> tuple[str, int]:
        name, offset = super().locate(address, size, writing)
        for storey in self.storeys if name == STACK else ():
            if offset + size > storey.top and offset < storey.ceiling:
                raise NotProvedError("reaches across a realignment of its stack")
        return name, offset
