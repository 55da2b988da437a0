"""Seeded one-instruction mutants of `arm64` routines: the prover may accept no wrong one."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import arm_code
from limbsmith import toolchain
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.testing.failing_inputs.routines import Search
from limbsmith.verify.testing.harness import Harness
from limbsmith.verify.testing.trials import first_fault
from searching import RoutineProof

GENERAL = "0xb988ec51c2ce6f447ed4d57b1e2feba3"  # a prime with no fold
OPERATIONS = {"mul": 5, "sqr": 4, "ladder_step": 2}  # how often each is drawn; the others, once
NOP = 0xD503201F
# The bits whose change makes one slip, in an instruction of that name.
SLIPS = {
    "adc adcs sbc sbcs": {"carry ignored": 0x11000000, "flags": 1 << 29, "operation": 1 << 30},
    "adds subs": {"flags": 1 << 29, "operation": 1 << 30},
    "add sub": {"flags": 1 << 29, "operation": 1 << 30, "constant": 1 << 10},
    "mul umulh": {"operation": 0xC00000},
    "csel cset csetm cinc": {"condition": 1 << 12},
    "and orr": {"operation": 1 << 29, "constant": 1 << 10},
    "lsl lsr extr": {"constant": 1 << 10},
    "mov movk": {"constant": 1 << 5},
    "ldp stp": {"address": 1 << 15},
    "ldr str": {"address": 1 << 10},
    "cbz cbnz": {"condition": 1 << 24},
}


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    """Some mutants never return, and no routine here is near this long."""
    monkeypatch.setattr("limbsmith.verify.kernel.execution.executor.STEP_LIMIT", 10_000)


def listing(image, symbol):
    found = [image.decode(image.entry(symbol))]
    while found[-1].name != "ret":
        found.append(image.decode(found[-1].following))
    return found


def word_of(image, instruction):
    segment = image.segment(instruction.address)
    return int.from_bytes(segment.data[instruction.address - segment.start :][:4], "little")


def line(image, instruction):
    """A constant is addressed from the label that `assemble` gives its section."""
    if not instruction.linked:
        return f".inst {word_of(image, instruction):#x}"
    start = image.segment(instruction.target).start
    place = f"{':lo12:' * (instruction.name != 'adrp')}.Lat{start}+{instruction.target - start}"
    text = instruction.text
    return f"{text[:-1]}, {place}]" if text[-1] == "]" else text.rpartition("#")[0] + place


def mutations(name, word, rng):
    yield "deleted", NOP
    yield "any bit", word ^ 1 << rng.randrange(32)
    yield "register", word ^ rng.randrange(1, 8) << rng.choice([0, 5, 16])
    for names, slips in SLIPS.items():
        if name in names.split():
            yield from [(kind, word ^ bits) for kind, bits in slips.items()] * 2


def draw_mutants(image, routines, count, rng):
    """Distinct mutants: (routine, kind, a description, its lines)."""
    listings = {routine: listing(image, routine.symbol) for routine in routines}
    lines = {routine: [line(image, x) for x in listings[routine]] for routine in routines}
    weights, found = [OPERATIONS.get(routine.operation, 1) for routine in routines], {}
    while len(found) < count:
        (routine,) = rng.choices(routines, weights)
        i = rng.randrange(1, len(lines[routine]) - 1)
        if not (old := listings[routine][i]).linked:
            kind, word = rng.choice(list(mutations(old.name, word_of(image, old), rng)))
            change = f"{routine.symbol}, instruction {i}: {old} -> {word:#x}"
            changed = [*lines[routine][:i], f".inst {word:#x}", *lines[routine][i + 1 :]]
            found[change] = routine, kind, change, changed
    return [(x, "unchanged", x.symbol, lines[x]) for x in routines] + list(found.values())


def assemble(image, mutants, folder):
    text = []
    for number, (*_, lines) in enumerate(mutants):
        text += [f".globl mutant{number}", f"mutant{number}:", *lines, "udf #0"]
    text.append(".section .rodata")
    for segment in (x for x in image.segments if not x.executable):
        text += [".p2align 6", f".Lat{segment.start}:", *(f".byte {x}" for x in segment.data)]
    return arm_code.assemble("\n".join(text), folder)


def campaign(folder, count, work):
    """Those that are accepted are run, on random and extreme inputs, against the model."""
    target, routines, runner = folder.manifest.target, folder.assembly_routines, arm_code.runner()
    source = load(
        toolchain.compile_object(folder.path / routines[0].source, work / "f.o", (), runner)
    )
    mutants = draw_mutants(source, routines, count, random.Random(target.name))
    built = assemble(source, mutants, work)
    symbols = [f"mutant{number}" for number in range(len(mutants))]
    harness, image, tally = Harness.build([built], symbols, work, runner), load(built), Counter()
    for symbol, (routine, kind, change, _) in zip(symbols, mutants, strict=True):
        mutant = replace(routine, symbol=symbol)
        verdict = RoutineProof(image, mutant, target, (), search=Search(0)).run()
        if kind == "unchanged":  # or else any mutant could be rejected for a fault in copying it
            assert verdict.proved, verdict.reason
            continue
        tally.update(["mutants", kind, *["accepted"] * verdict.proved])
        if verdict.proved:
            assert first_fault(harness, target, mutant, draws=400) is None, change
    return tally


def test_a_few_mutants(generated, tmp_path):
    assert campaign(generated("2^127-1", ("arm64",)), 20, tmp_path)["accepted"] < 8


@pytest.mark.parametrize(
    "each", [pytest.param(12, marks=pytest.mark.slow), pytest.param(100, marks=pytest.mark.matrix)]
)
def test_mutants_of_each_shape(generated, tmp_path_factory, capsys, each):
    total = Counter()
    for target in ("curve25519", "2^256-189", "2^192-2^64-1", "nistp256", "bn254_fp", GENERAL):
        total += campaign(generated(target, ("arm64",)), each, tmp_path_factory.mktemp("mutants"))
    with capsys.disabled():
        print("\n" + ", ".join(f"{name}: {count}" for name, count in sorted(total.items())))
    assert total["mutants"] == 6 * each
    assert total["accepted"] < total["mutants"] / 5
