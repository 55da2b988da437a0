"""Our own field functions as dependent chains of calls, with their answers checked."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from limbsmith.contract import Element, Routine
from limbsmith.measure.conventions import MEANINGS, ROOM, trials
from limbsmith.measure.stopwatch import Candidate, Same, Stopwatch
from limbsmith.spec import Prime
from limbsmith.verify.testing.samples import clipped

_ROUNDS = 16  # of a routine with a loop, so that its entry and exit hardly count


def field_chain(file: Path, routine: Routine, scalar: bool = False) -> Candidate:
    """Calls of `routine` on inputs within its bounds, each result being the next call's input."""
    memory = _inputs(routine)
    words = {"word": 1, "count": _rounds(routine)}
    arguments: list[bytes | int | Same] = [
        words.get(argument.kind) or memory[argument.name] for argument in routine.arguments
    ]
    first, *rest = routine.arguments
    if rest and first.kind == "out" and {first.name, rest[0].name} <= set(routine.aliases):
        arguments[:2] = arguments[1], Same(0)
    results = routine.lanes * _rounds(routine)
    return Candidate(file, routine.symbol, tuple(arguments), results, scalar)


def starts_right(routine: Routine, p: int, output: bytes) -> bool:
    """Whether `output` is the result of the chain's first call, for one of `MEANINGS`."""
    memory = _inputs(routine)
    first_lane = (element for element in routine.inputs if element.offset == 0)
    operands = [_value(element, memory[element.argument], p) for element in first_lane]
    expected = MEANINGS[routine.operation].plain(operands[0], operands[-1], p)
    return _value(routine.outputs[0], output, p) == expected


def api_chain(
    stopwatch: Stopwatch, file: Path, stem: str, operation: str, prime: Prime, scalar: bool
) -> Candidate | None:
    """Likewise for the function `stem`_`operation` of the field API; None if it is wrong."""

    def each(name: str, inputs: Sequence[bytes]) -> list[bytes]:
        return stopwatch.call([Candidate(file, f"{stem}_{name}", (bytes(ROOM), x)) for x in inputs])

    pairs = trials(prime.p)
    elements = each("decode", [x.to_bytes(ROOM, "little") for pair in pairs for x in pair])
    calls = [
        Candidate(file, f"{stem}_{operation}", (a, Same(0), b), scalar=scalar)
        for a, b in zip(elements[::2], elements[1::2], strict=True)
    ]
    results = [int.from_bytes(string, "little") for string in each("encode", stopwatch.call(calls))]
    right = results == [MEANINGS[operation].plain(a, b, prime.p) for a, b in pairs]
    return calls[0] if right else None


def _rounds(routine: Routine) -> int:
    return _ROUNDS if any(argument.kind == "count" for argument in routine.arguments) else 1


def _inputs(routine: Routine) -> dict[str, bytes]:
    rng, rounds = Random(0), _rounds(routine)
    memory = {a.name: bytearray(rounds if a.kind == "bits" else a.size) for a in routine.arguments}
    for element in routine.inputs:
        limbs = clipped(element.bound, [rng.randint(0, most) for most in element.bound.limbs])
        for place, limb in zip(_places(element), limbs, strict=True):
            memory[element.argument][place] = limb.to_bytes(element.width, "little")
    return {name: bytes(data) for name, data in memory.items()}


def _places(element: Element) -> list[slice]:
    """Where each limb lies, in the first lane."""
    starts = (element.offset + i * element.stride for i in range(len(element.bound.limbs)))
    return [slice(start, start + element.width) for start in starts]


def _value(element: Element, data: bytes, p: int) -> int:
    limbs = [int.from_bytes(data[place], "little") for place in _places(element)]
    return element.representation.decode(element.bound.evaluate(limbs), p)
