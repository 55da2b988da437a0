"""Runs the field API against the model, on each back end that its dispatch may pick.

An element is opaque to users, but here it is the chosen back end's limbs. So inputs range over
all that the back end accepts, and each output is held to that bound.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.model.field_api import FUNCTIONS, FieldFunction, Kind
from limbsmith.spec import Prime
from limbsmith.verify.claims.elements import element_size, hosts, type_name
from limbsmith.verify.testing import samples
from limbsmith.verify.testing.examples import limb_bytes, limbs_in
from limbsmith.verify.testing.field_samples import Sample, cases
from limbsmith.verify.testing.harness import Buffer, Call, Harness, Outcome

_UNSET = b"\x5a"


@dataclass(frozen=True)
class _Layout:
    """An element on one back end. `number` names that to `_fe_choose`."""

    number: int
    backend: BackendClaims
    prime: Prime
    size: int

    def value(self, limbs: Sequence[int]) -> int:
        held = self.backend.accepted.evaluate(limbs)
        return self.backend.representation.decode(held, self.prime.p)

    def limbs(self, value: int) -> samples.Limbs:
        held = self.backend.representation.encode(value, self.prime.p)
        return samples.limbs_of(self.backend.accepted, held)

    def plain(self, kind: Kind, sample: Sample) -> Any:
        """An input as the model takes it."""
        if kind == "elements":
            return [self.value(limbs) for limbs in sample]
        return self.value(sample) if kind == "element" else sample

    def packed(self, kind: Kind, sample: Sample) -> bytes:
        if kind == "elements":
            return b"".join(self.packed("element", limbs) for limbs in sample)
        return limb_bytes(sample).ljust(self.size, _UNSET) if kind == "element" else bytes(sample)

    def length(self, kind: Kind, wanted: Any) -> int:
        return self.size if kind == "element" else len(wanted) * {"string": 1}.get(kind, self.size)

    def holds(self, kind: Kind, data: bytes, wanted: Any) -> bool:
        if kind == "elements":
            rest = (data[i * self.size :] for i in range(len(wanted)))
            return all(map(partial(self.holds, "element"), rest, wanted))
        if kind == "string":
            return data.startswith(wanted)
        limbs = limbs_in(data[: 8 * len(self.backend.accepted.limbs)])
        return self.backend.accepted.holds(limbs) and bool(self.value(limbs) == wanted)


@dataclass(frozen=True)
class _Trial:
    layout: _Layout
    function: FieldFunction
    inputs: tuple[Any, ...]
    wanted: tuple[Any, ...]
    call: Call

    def fault(self, outcome: Outcome) -> str | None:
        kinds, buffers = self.function.outputs, self.call.arguments
        written = [b for b in buffers[: len(kinds)] if isinstance(b, Buffer)]
        for kind, buffer, wanted in zip(kinds, written, self.wanted, strict=False):
            if not self.layout.holds(kind, outcome.after[buffer], wanted):
                return f"gives {outcome.after[buffer].hex()}, which is not {_shown(wanted)}"
        if self.wanted[len(kinds) :] not in ((), (outcome.value,)):
            return f"returns {outcome.value}, not {self.wanted[-1]}"
        changed = (b for b in self.call.buffers if outcome.after[b] != b.data)
        if outcome.overran or any(buffer not in written for buffer in changed):
            return "writes outside its output"
        return None


def checks(manifest: Manifest) -> dict[str, Callable[[Harness], str | None]]:
    """A check for each symbol of the API; none for a folder that is older than it."""
    name = type_name(manifest)
    if name is None:
        return {}
    found: dict[str, Callable[[Harness], str | None]] = {
        f"{name}_{each}": partial(_first_fault, manifest, each) for each in FUNCTIONS
    }
    for symbol in (f"{name}_supported", _choose(manifest), _in_use(manifest)):
        found[symbol] = partial(_wrong_choice, manifest)
    return found


def secret_calls(manifest: Manifest) -> list[Call]:
    """Calls of each function on each back end, with every element and string a secret."""
    calls = []
    for layout in _layouts(manifest) if type_name(manifest) else ():
        calls.append(Call(_choose(manifest), (layout.number,)))
        calls += [next(_trials(manifest, layout, each)).call for each in FUNCTIONS]
    return calls


def running_hosts(manifest: Manifest, harness: Harness) -> list[tuple[BackendClaims, int, Call]]:
    """Each back end that holds elements on this CPU, their size, and the call that picks it."""
    pins = {layout: Call(_choose(manifest), (layout.number,)) for layout in _layouts(manifest)}
    answers = zip(pins, harness.run(list(pins.values())), strict=True)
    return [(x.backend, x.size, pins[x]) for x, answer in answers if answer.value == x.number]


def _choose(manifest: Manifest) -> str:
    return f"{manifest.prefix}_fe_choose"


def _in_use(manifest: Manifest) -> str:
    return f"{manifest.prefix}_fe_backend"


def _layouts(manifest: Manifest) -> list[_Layout]:
    prime, size = manifest.target.prime, element_size(manifest)
    return [_Layout(manifest.backends.index(b) + 1, b, prime, size) for b in hosts(manifest)]


def _wrong_choice(manifest: Manifest, harness: Harness) -> str | None:
    """Whatever is preferred, the choice is one that is tested and that the CPU supports."""
    names = {layout.number: layout.backend.name for layout in _layouts(manifest)}
    asks = [Call(f"{manifest.prefix}_{name}_supported") for name in names.values()]
    runs = [n for n, answer in zip(names, harness.run(asks), strict=True) if answer.value]
    choose, in_use = _choose(manifest), Call(_in_use(manifest))
    calls = [Call(f"{type_name(manifest)}_supported"), in_use, in_use]
    calls += [c for n in range(len(manifest.backends) + 1) for c in (Call(choose, (n,)), in_use)]
    supported, *choices = (outcome.value for outcome in harness.run(calls))
    if supported != 1:
        return f"{calls[0].symbol} returns {supported}, though a back end runs on this CPU"
    if not set(choices) <= set(runs) or choices[::2] != choices[1::2]:
        return f"{choose} does not settle on a back end that this CPU supports"
    return None


def _first_fault(manifest: Manifest, name: str, harness: Harness) -> str | None:
    layouts = _layouts(manifest)
    pins = [Call(_choose(manifest), (layout.number,)) for layout in layouts]
    calls: list[Call] = []
    trials: dict[Call, _Trial] = {}
    for layout, pin, answer in zip(layouts, pins, harness.run(pins), strict=True):
        if answer.value == layout.number:
            trials |= {trial.call: trial for trial in _trials(manifest, layout, name)}
            calls += [pin, *(call for call in trials if trials[call].layout is layout)]
    if not calls:
        return f"{_choose(manifest)} picks none of the back ends"
    for call, outcome in zip(calls, harness.run(calls), strict=True):
        if (trial := trials.get(call)) and (fault := trial.fault(outcome)):
            where = f"on {trial.layout.backend.name} for ({', '.join(map(_shown, trial.inputs))})"
            return f"{call.symbol} {fault}, {where}"
    return None


def _trials(manifest: Manifest, layout: _Layout, name: str) -> Iterator[_Trial]:
    """Each case with its own output, and then with each input as the output."""
    function, symbol = FUNCTIONS[name], f"{type_name(manifest)}_{name}"
    random = Random(f"{name} {layout.prime.p}")
    for case in cases(function.inputs, layout.backend.accepted, layout.prime, layout.limbs, random):
        inputs = tuple(map(layout.plain, function.inputs, case))
        wanted = function.meaning(layout.prime, *inputs)
        places = [i for i, sample in enumerate(case) if not isinstance(sample, int)]
        for place in (None, *(places if function.outputs and not function.updates else ())):
            call = Call(symbol, _arguments(layout, function, case, wanted, place))
            yield _Trial(layout, function, inputs, wanted, call)


def _arguments(
    layout: _Layout,
    function: FieldFunction,
    case: Sequence[Sample],
    wanted: Sequence[Any],
    in_place: int | None,
) -> tuple[Buffer | int, ...]:
    fresh = () if function.updates else zip(function.outputs, wanted, strict=False)
    outputs = [Buffer(_UNSET * layout.length(kind, value)) for kind, value in fresh]
    inputs: list[Buffer | int] = []
    for index, (kind, sample) in enumerate(zip(function.inputs, case, strict=True)):
        if isinstance(sample, int):
            inputs.append(sample)
            continue
        data = layout.packed(kind, sample)
        if index == in_place:  # a buffer is aligned at its end
            length = -(-max(len(data), len(outputs[0].data)) // 8) * 8
            outputs[0] = Buffer(data.ljust(length, _UNSET), secret=True)
        inputs.append(outputs[0] if index == in_place else Buffer(data, secret=True))
        inputs += [len(sample)] if kind in ("elements", "bytes") else []
    return (*outputs, *inputs)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"{len(value)} elements"
    return value.hex() if isinstance(value, bytes) else str(value)
