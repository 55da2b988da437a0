"""The part of an array function that does one group of items, as its template sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith.api import Function, arrays
from limbsmith.api.field_parts import LANES
from limbsmith.compiler.bundle.dispatch import Host
from limbsmith.compiler.bundle.part import Depth, Request
from limbsmith.compiler.drivers.stack import FRAME_BYTES, TIGHT_FRAME_BYTES, deeper, deepest
from limbsmith.compiler.folder.field_lanes import Lanes


@dataclass(frozen=True)
class Group:
    """`element` names the type, which has `words` words. It calls the routines of `hosts`."""

    row: Function
    request: Request
    element: str
    words: int
    hosts: Sequence[Host]
    lanes: Lanes | None

    @property
    def name(self) -> str:
        return arrays.stem(self.row)

    @property
    def size(self) -> int:
        return arrays.group(self.row, self.request.target.prime)

    @property
    def arguments(self) -> list[str]:
        first = "r" if self.row.params[0].repeats else "total"
        return [first, *(param.name for param in self.row.inputs)]

    @property
    def prototype(self) -> str:
        written, *read = (f"{self.element} *{name}" for name in self.arguments)
        parameters = ", const ".join([written, *read])
        return f"void {self.request.prefix}_fe_{self.name}_group({parameters})"

    def stack(self, one_by_one: Depth) -> Depth:
        """From that of the function that does its items one by one, which makes the same calls."""
        element, below = 8 * self.words, one_by_one
        if self.lanes:
            below = deeper(deepest(below, self.lanes.stack), LANES * element)
        return deeper(below, FRAME_BYTES + element, TIGHT_FRAME_BYTES + element)


def usual_hosts(hosts: Sequence[Host]) -> list[Host]:
    """The first scalar back end of each architecture, or else the first that is for any."""
    scalar = [host for host in hosts if host.lanes == 1]
    first = {host.part.architecture: host for host in reversed(scalar)}
    return [host for host in scalar if host.part.architecture and host in first.values()] or scalar[
        :1
    ]
