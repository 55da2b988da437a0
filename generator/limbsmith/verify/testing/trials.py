"""Runs a routine against the model, knowing nothing about it but its contract."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product
from random import Random
from struct import Struct

from limbsmith.contract import Element, Routine, api
from limbsmith.model import divstep_runs, operations
from limbsmith.spec import Target
from limbsmith.verify.testing import samples
from limbsmith.verify.testing.harness import Buffer, Call, Harness, Outcome

DRAWS = 160  # random trials for a routine of one lane, after the edge values
_COUNTS = (1, 0, 1, 2, 1, 3, 1, 7)
_WRITTEN = ("out", "inout")
_slow_inputs = lru_cache(maxsize=4)(divstep_runs.slow_inputs)


@dataclass(slots=True)
class Trial:
    """A call, and the bytes that each argument held before it."""

    call: Call
    memory: dict[str, bytes]
    count: int
    aliased: tuple[str, ...]


def first_fault(
    harness: Harness, target: Target, routine: Routine, draws: int = DRAWS
) -> str | None:
    """What went wrong and on which input; None if every trial agrees with the model."""
    trials = list(_trials(target, routine, draws))
    for trial, outcome in zip(trials, harness.run([t.call for t in trials]), strict=True):
        if fault := _judge(target, routine, trial, outcome):
            return f"{routine.symbol} {fault}, for {_describe(routine, trial)}"
    return None


def _trials(target: Target, routine: Routine, draws: int) -> Iterator[Trial]:
    random, prime = Random(routine.symbol), target.prime
    edges = [samples.edges(element.bound, prime) for element in routine.inputs]
    rows = [[column[i % len(column)] for column in edges] for i in range(max(map(len, edges)))]
    for largest in range(min(len(edges), 6)):  # the largest against zero, both ways round
        zero = [samples.limbs_of(element.bound, 0) for element in routine.inputs]
        rows.append([*zero[:largest], edges[largest][0], *zero[largest + 1 :]])
    if routine.symbol.endswith(f"_{api.INVERT.name}"):
        # Random numbers never need the last divsteps.
        slow, form = _slow_inputs(prime.p), routine.inputs[0].representation
        for value in dict.fromkeys([*slow, *(form.encode(x, prime.p) for x in slow)]):
            rows.append([samples.limbs_of(element.bound, value) for element in routine.inputs])
    for _ in range(draws // routine.lanes):
        rows.append([samples.draw(element.bound, prime, random) for element in routine.inputs])
    names = routine.aliases
    sizes = sorted({2, 3, len(names)} - {0, 1})  # every subset would be too many for a formula
    groups = [group for n in sizes for group in combinations(names, n)]
    if routine.overlapping:
        sides = ([a.name for a in routine.arguments if a.kind == kind] for kind in ("out", "in"))
        groups = list(product(*sides))
    for index, row in enumerate(rows):
        yield _trial(routine, row, _COUNTS[index % len(_COUNTS)], (), random)
        if groups and index % 3 == 0:
            group = groups[index // 3 % len(groups)]
            trial = _trial(routine, row, random.choice(_COUNTS), group, random)
            if all(e.bound.holds(_read(e, trial.memory)) for e in routine.inputs):
                yield trial


def _trial(
    routine: Routine,
    row: Sequence[samples.Limbs],
    count: int,
    aliased: tuple[str, ...],
    random: Random,
) -> Trial:
    kinds = {argument.name: argument.kind for argument in routine.arguments}
    sizes = {argument.name: argument.size for argument in routine.arguments}
    count = count if "count" in kinds.values() else 1
    memory = {name: bytearray(random.randbytes(size)) for name, size in sizes.items()}
    for name in aliased:
        memory[name] = memory[max(aliased, key=sizes.__getitem__)]
    for element, limbs in zip(routine.inputs, row, strict=True):
        _write(element, limbs, memory[element.argument])
    for name in [name for name, kind in kinds.items() if kind == "bits"]:
        rounds = [bytearray(memory[name]) for _ in range(max(count, 1))]
        for block in rounds[:-1]:
            for element in routine.inputs:
                if element.argument == name:
                    _write(element, [random.randint(0, x) for x in element.bound.limbs], block)
        memory[name] = bytearray().join(rounds)

    wide = {e.argument for e in routine.inputs + routine.outputs if e.width > 1}
    buffers: dict[str, Buffer] = {}
    arguments: list[Buffer | int] = []
    for name, kind in kinds.items():
        data = bytes(memory[name])
        if kind == "count":
            arguments.append(count)
        elif kind == "word":  # the ABIs leave the upper half of a 32-bit argument undefined
            arguments.append(
                int.from_bytes(data + random.randbytes(4 * (len(data) == 4)), "little")
            )
        else:
            unit = 8 if wide.intersection((name, *aliased)) else 1
            buffer = Buffer(data if count or kind != "bits" else b"", unit * random.getrandbits(1))
            arguments.append(buffers.setdefault(aliased[0] if name in aliased else name, buffer))
    before = {name: bytes(data) for name, data in memory.items()}
    return Trial(Call(routine.symbol, tuple(arguments)), before, count, aliased)


def _write(element: Element, limbs: Sequence[int], memory: bytearray) -> None:
    start, width, stride = element.offset, element.width, element.stride
    if width == stride:
        _layout(len(limbs), width, stride).pack_into(memory, start, *limbs)
        return
    for limb in limbs:  # other lanes lie between them
        memory[start : start + width] = limb.to_bytes(width, "little")
        start += stride


def _read(element: Element, memory: dict[str, bytes], skip: int = 0) -> samples.Limbs:
    layout = _layout(len(element.bound.limbs), element.width, element.stride)
    return layout.unpack_from(memory[element.argument], skip + element.offset)


@cache
def _layout(limbs: int, width: int, stride: int) -> Struct:
    return Struct("<" + f"{stride - width}x".join({1: "B", 4: "I", 8: "Q"}[width] * limbs))


def _plain(element: Element, limbs: samples.Limbs, p: int) -> int:
    """What the limbs stand for. A plain number is left whole, as `from_bytes` needs its bits."""
    held, form = element.bound.evaluate(limbs), element.representation
    return form.decode(held, p) if form.r else held


def _expected(target: Target, routine: Routine, trial: Trial) -> list[int]:
    """The least residue of every output, lane after lane."""
    p = target.prime.p
    blocks = {a.name: a.size for a in routine.arguments if a.kind == "bits"}
    taken, given = len(routine.inputs) // routine.lanes, len(routine.outputs) // routine.lanes
    results = []
    for lane in range(routine.lanes):
        elements = routine.inputs[lane * taken : (lane + 1) * taken]
        values = [_plain(element, _read(element, trial.memory), p) for element in elements]
        for turn in reversed(range(trial.count)):
            for i, element in enumerate(elements):
                if element.argument in blocks:
                    skip = turn * blocks[element.argument]
                    values[i] = _plain(element, _read(element, trial.memory, skip), p)
            values[:given] = [x % p for x in operations.expected(routine.operation, target, values)]
        results += [value % p for value in values[:given]]
    return results


def _judge(target: Target, routine: Routine, trial: Trial, outcome: Outcome) -> str | None:
    if outcome.overran:
        return "writes outside its arguments"
    pairs = zip(routine.arguments, trial.call.arguments, strict=True)
    buffers = [(argument, given) for argument, given in pairs if isinstance(given, Buffer)]
    for argument, buffer in buffers:
        sizes = [a.size for a, b in buffers if b is buffer and a.kind in _WRITTEN]
        written = max(sizes, default=0)
        if outcome.after[buffer][written:] != buffer.data[written:]:
            return f"changes its input {argument.name}"
    after = {argument.name: outcome.after[buffer] for argument, buffer in buffers}
    exact = routine.operation in operations.CANONICAL
    for element, wanted in zip(routine.outputs, _expected(target, routine, trial), strict=True):
        limbs = _read(element, after)
        value = _plain(element, limbs, target.prime.p)
        if (value if exact else value % target.prime.p) != wanted:
            return f"gives {element.name} = {value:#x}, but the model gives {wanted:#x}"
        if trial.count and not element.bound.holds(limbs):  # with no rounds, it is an input
            return f"gives {element.name} = {_show(limbs)}, which is above its stated bound"
    return None


def _show(limbs: samples.Limbs) -> str:
    return f"[{', '.join(map(hex, limbs))}]"


def _describe(routine: Routine, trial: Trial) -> str:
    parts = [f"{e.name} = {_show(_read(e, trial.memory))}" for e in routine.inputs]
    for argument in routine.arguments:
        if argument.kind == "count":
            parts.append(f"{argument.name} = {trial.count}")
        elif argument.kind == "bits":
            parts.append(f"{argument.name} = {list(trial.memory[argument.name])}")
    if trial.aliased:
        parts.append(f"{' and '.join(trial.aliased)} at one address")
    return ", ".join(parts)
