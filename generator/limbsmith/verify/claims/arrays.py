"""The contracts of the IFMA kernels that the array functions may call."""

from collections.abc import Iterator
from dataclasses import replace

from limbsmith.api import Function, arrays
from limbsmith.api.field_parts import LANES
from limbsmith.api.function import Total
from limbsmith.contract import Argument, BackendClaims, Element, Manifest, Routine
from limbsmith.verify.backends import ROWS, row_of
from limbsmith.verify.claims.elements import element_size, field_backends_of, holding

FEATURES = ROWS["ifma_batch"].features


def kernels(field: Manifest) -> Iterator[Routine]:
    """They take the elements of the first back end for x86-64. Each call is held to that."""
    hosts = [x for x in field_backends_of(field) if row_of(x).architecture == "x86_64"]
    held = (holding(field, host) for host in hosts[:1])
    return (_kernel(field, host, row) for host in held for row in arrays.IN_LANES)


def _kernel(field: Manifest, host: BackendClaims, row: Function) -> Routine:
    """For a total, each lane has every eighth item, and gives the total of those."""
    size, count = element_size(field), arrays.group(row, field.target.prime)
    is_total, name = isinstance(row.statement, Total), arrays.stem(row)
    lanes = LANES if is_total else count

    def element(argument: str, item: int) -> Element:
        bound, form = host.reduced if argument == "r" else host.accepted, host.representation
        return Element(f"{argument}{item}", argument, bound, item * size, representation=form)

    taken = [Argument(p.name, "in", size * (count if p.repeats else 1)) for p in row.inputs]
    inputs = (
        replace(element(p.name, item if p.repeats else 0), name=f"{p.name}{item}")
        for lane in range(lanes)
        for item in range(lane, count, lanes)
        for p in row.inputs
    )
    return Routine(
        f"{field.prefix}_fe_ifma_{name}",
        name if is_total else "mul",
        "",
        "c",
        (Argument("r", "out", lanes * size), *taken),
        tuple(inputs),
        tuple(element("r", lane) for lane in range(lanes)),
        "proved when compiled",
        aliases=() if is_total else tuple(p.name for p in row.params if p.repeats),
        lanes=lanes,
    )
