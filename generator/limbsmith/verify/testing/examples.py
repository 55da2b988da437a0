"""Runs a function on buffers whose outputs are known, in place and misaligned too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from limbsmith.verify.testing.harness import Buffer, Call, Harness


@dataclass(frozen=True)
class Judged:
    """An output that has several right forms: `size` bytes that `accepts` is true of."""

    size: int
    accepts: Callable[[bytes], bool]


@dataclass(frozen=True)
class Example:
    """The function takes pointers to the outputs, then the inputs, and returns `status`, if any.

    With `updates`, the first input is the output and is passed only once. `aligned` buffers hold
    words.
    """

    inputs: tuple[bytes | int, ...]
    outputs: tuple[bytes | Judged, ...]
    status: int | None = None
    updates: bool = False
    aligned: bool = False

    def call(self, symbol: str, in_place: int | None = None) -> Call:
        """`in_place` is the input that is also the first output. Every buffer counts as secret."""
        slack = int(in_place is not None and not self.aligned)
        inputs = [Buffer(x, slack, True) if isinstance(x, bytes) else x for x in self.inputs]
        if self.updates:
            return Call(symbol, tuple(inputs))
        outputs: list[Buffer | int] = [Buffer(b"\x5a" * _size(x), slack) for x in self.outputs]
        if in_place is not None:
            outputs[0] = inputs[in_place]
        return Call(symbol, (*outputs, *inputs))

    def places(self) -> list[int | None]:
        size = _size(self.outputs[0]) if self.outputs else None
        alike = [i for i, x in enumerate(self.inputs) if isinstance(x, bytes) and len(x) == size]
        return [None] if self.updates else [None, *alike]


Script = Callable[[], Sequence[Example]]  # the examples are worked out only when they are run


def _size(output: bytes | Judged) -> int:
    return output.size if isinstance(output, Judged) else len(output)


def first_fault(harness: Harness, symbol: str, script: Script) -> str | None:
    """What went wrong and on which input; None if every call agrees with its example."""
    trials = [(e, place, e.call(symbol, place)) for e in script() for place in e.places()]
    outcomes = harness.run([call for _, _, call in trials])
    for (example, place, call), outcome in zip(trials, outcomes, strict=True):
        shown = (x.hex() if isinstance(x, bytes) else str(x) for x in example.inputs)
        setting = f"for ({', '.join(shown)})" + ", in place" * (place is not None)
        buffers = [argument for argument in call.arguments if isinstance(argument, Buffer)]
        written = buffers[: len(example.outputs)]
        for buffer, wanted in zip(written, example.outputs, strict=True):
            got = outcome.after[buffer]
            if not (wanted.accepts(got) if isinstance(wanted, Judged) else got == wanted):
                model = "disagrees" if isinstance(wanted, Judged) else f"gives {wanted.hex()}"
                return f"{symbol} gives {got.hex()}, but the model {model}, {setting}"
        if example.status not in (None, outcome.value):
            return f"{symbol} returns {outcome.value}, not {example.status}, {setting}"
        if outcome.overran or any(outcome.after[b] != b.data for b in buffers if b not in written):
            return f"{symbol} writes outside its output, {setting}"
    return None


def limb_bytes(limbs: Sequence[int]) -> bytes:
    return b"".join(limb.to_bytes(8, "little") for limb in limbs)


def limbs_in(data: bytes) -> list[int]:
    return [int.from_bytes(data[i : i + 8], "little") for i in range(0, len(data), 8)]
