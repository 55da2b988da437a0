"""Checks that a contract is well formed, so that it can be proved and run at all."""

from collections.abc import Iterator, Sequence

from limbsmith.contract import Element, Routine
from limbsmith.model import operations
from limbsmith.spec import Target
from limbsmith.spec.formula.declaration import MAX_ARGUMENTS

_MAX_BUFFER = 1 << 16

_READ = ("in", "inout", "word", "bits")
_WRITTEN = ("out", "inout")


def malformed(target: Target, routine: Routine) -> Iterator[str]:
    """Each way in which the elements do not fit the arguments or the operation."""
    arguments = {argument.name: argument for argument in routine.arguments}
    if len(arguments) != len(routine.arguments) or len(arguments) > MAX_ARGUMENTS:
        yield "has too many arguments, or two of one name"
    for name, argument in arguments.items():
        if not 0 < argument.size <= (8 if argument.kind == "word" else _MAX_BUFFER):
            yield f"gives {name} an impossible size"
    pointers = {name for name, a in arguments.items() if a.kind in ("in", *_WRITTEN)}
    if not pointers.issuperset(routine.aliases):
        yield "aliases something that is not a pointer"
    for elements, kinds in ((routine.inputs, _READ), (routine.outputs, _WRITTEN)):
        for element in elements:
            holder = arguments.get(element.argument)
            if holder is None or holder.kind not in kinds or not _fits(element, holder.size):
                yield f"has an element {element.name} that does not fit its argument"
                return
    lanes = routine.lanes
    if lanes < 1 or len(routine.inputs) % lanes or len(routine.outputs) % lanes:
        yield "has elements that do not divide into its lanes"
        return
    taken, given = len(routine.inputs) // lanes, len(routine.outputs) // lanes
    if _overlap(routine.outputs) or _overlap(routine.inputs[:taken]):
        yield "has elements that overlap"
    try:
        fits = len(operations.expected(routine.operation, target, [1] * taken)) == given
    except (KeyError, TypeError, ValueError):
        fits = False
    if not fits:
        yield f"claims {routine.operation!r} on {taken} inputs, which the model does not define"


def _fits(element: Element, size: int) -> bool:
    limbs = element.bound.limbs
    end = element.offset + (len(limbs) - 1) * element.stride + element.width
    inside = element.offset >= 0 and 0 < element.width <= 8 and element.stride > 0 and end <= size
    return inside and max(limbs).bit_length() <= 8 * element.width


def _overlap(elements: Sequence[Element]) -> bool:
    places = [
        (element.argument, element.offset + i * element.stride + byte)
        for element in elements
        for i in range(len(element.bound.limbs))
        for byte in range(element.width)
    ]
    return len(set(places)) != len(places)
