"""Seeded one-instruction mutants of generated routines: the prover may accept no wrong one."""

import random
import re
from collections import Counter
from dataclasses import replace

import iced_x86 as iced
import pytest

import needs
from limbsmith import toolchain
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.kernel.x86.decoder import Memory, decode
from limbsmith.verify.testing.failing_inputs.routines import Search
from limbsmith.verify.testing.harness import Buffer, Call, Harness
from limbsmith.verify.testing.trials import first_fault
from searching import RoutineProof

UNIFORM_TESTS = 1000
SWAPS = {
    "adcx": ["adox", "add"],
    "adox": ["adcx", "add"],
    "adc": ["add", "sbb"],
    "add": ["adc", "sub", "or"],
    "sbb": ["sub", "adc"],
    "sub": ["sbb", "add"],
    "shr": ["sar", "shl"],
    "shl": ["shr"],
    "shld": ["shrd"],
    "shrd": ["shld"],
    "and": ["or"],
    "or": ["xor", "and"],
    "mul": ["imul"],
    "btr": ["bt", "btc"],
    "cmove": ["cmovne"],
    "cmovne": ["cmove"],
    "cmovb": ["cmovae", "cmovbe"],
    "cmovae": ["cmovb", "cmova"],
    "jne": ["je"],
    "je": ["jne"],
}
REGISTERS = ["rax", "rbx", "rcx", "rdx", "rbp", *(f"r{n}" for n in range(8, 16))]
GENERAL = "0xb988ec51c2ce6f447ed4d57b1e2feba3"  # a prime with no fold
OPERATIONS = {"mul": 5, "sqr": 4, "ladder_step": 2}  # how often each is drawn; the others, once


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    """Some mutants never return, and no routine here is near this long."""
    monkeypatch.setattr("limbsmith.verify.kernel.execution.executor.STEP_LIMIT", 10_000)


def listing(image, symbol):
    """The routine's instructions as text; a jump names its target by `{i}`.

    A constant is addressed from the label that `assemble` gives its section.
    """
    found = [decode(image, image.entry(symbol))]
    while found[-1].name != "ret":
        found.append(decode(image, found[-1].following))
    formatter = iced.Formatter(iced.FormatterSyntax.INTEL)
    formatter.hex_prefix, formatter.hex_suffix, formatter.signed_immediate_operands = "0x", "", True
    numbers = {x.address: i for i, x in enumerate(found)}
    return [
        f"{x.name} {{{numbers[x.operands[0].value]}}}"
        if x.name[0] == "j"
        else relabelled(image, x, formatter.format(x.raw))
        for x in found
    ]


def relabelled(image, instruction, line):
    for operand in instruction.operands:
        if isinstance(operand, Memory) and operand.space == "image":
            start = image.segment(operand.displacement).start
            return re.sub(r"\[.*\]", f"[rip+.Lat{start}+{operand.displacement - start}]", line)
    return line


def mutations(line, rng):
    """Each kind of slip that fits this instruction. None changes the number of instructions."""
    name, _, operands = line.partition(" ")
    yield "deleted", "nop"
    if name in SWAPS:
        other = rng.choice(SWAPS[name])
        kind = "carry" if {name, other} & {"adc", "adcx", "adox", "sbb"} else "operation"
        yield from [(kind, f"{other} {operands}")] * (4 if kind == "carry" else 1)
    if (number := re.search(r",(-?(?:0x[0-9A-F]+|\d+))$", line)) and abs(
        int(number[1], 0)
    ) < 2**31 - 1:
        changed = abs(int(number[1], 0) + rng.choice([-1, 1]))
        yield from [("constant", f"{line[: number.start()]},{changed}")] * 2
    if place := re.search(r"\]", line):
        yield "address", f"{line[: place.start()]}{rng.choice(['+8', '-8'])}{line[place.start() :]}"
    if word := re.search(r",(r[abcd]x|rbp|r\d+)$", line):
        yield "register", f"{line[: word.start()]},{rng.choice(REGISTERS)}"


def draw_mutants(image, routines, count, rng):
    """Distinct mutants: (routine, kind, a description, its instructions)."""
    listings = {routine: listing(image, routine.symbol) for routine in routines}
    weights = [OPERATIONS.get(routine.operation, 1) for routine in routines]
    found = {}
    while len(found) < count:
        (routine,) = rng.choices(routines, weights)
        lines = listings[routine]
        i = rng.randrange(1, len(lines) - 1)
        kind, new = rng.choice(list(mutations(lines[i], rng)))
        if new != lines[i]:
            change = f"{routine.symbol}, instruction {i}: {lines[i]} -> {new}"
            found[change] = routine, kind, change, [*lines[:i], new, *lines[i + 1 :]]
    return list(found.values())


def assemble(image, mutants, folder):
    text = [".intel_syntax noprefix"]
    for number, (*_, lines) in enumerate(mutants):
        labels = [f".L{number}_{i}" for i in range(len(lines))]
        text += [f".globl mutant{number}", f"mutant{number}:"]
        text += [f"{a}: {line.format(*labels)}" for a, line in zip(labels, lines, strict=True)]
    text.append(".section .rodata")
    for segment in image.segments:
        text += [".p2align 6", f".Lat{segment.start}:", *(f".byte {x}" for x in segment.data)]
    text.append('.section .note.GNU-stack,"",@progbits\n')
    (folder / "mutants.S").write_text("\n".join(text))
    return toolchain.compile_object(folder / "mutants.S", folder / "mutants.o")


def uniform_arguments(routine, rng):
    memory = {a.name: bytearray(a.size or 1) for a in routine.arguments}
    for element in routine.inputs:
        while not element.bound.holds(limbs := [rng.randint(0, x) for x in element.bound.limbs]):
            pass
        for i, limb in enumerate(limbs):
            start = element.offset + i * element.stride
            memory[element.argument][start : start + element.width] = limb.to_bytes(
                element.width, "little"
            )
    by_value = {"count": lambda _: 1, "word": lambda data: int.from_bytes(data, "little")}
    return tuple(by_value.get(a.kind, Buffer)(bytes(memory[a.name])) for a in routine.arguments)


def residues(routine, p, arguments, outcome):
    """Each output modulo p, or None for one out of bounds."""
    buffers = dict(zip((a.name for a in routine.arguments), arguments, strict=True))
    found = []
    for element in routine.outputs:
        data = outcome.after[buffers[element.argument]][element.offset :]
        starts = range(0, element.stride * len(element.bound.limbs), element.stride)
        limbs = [int.from_bytes(data[i : i + element.width], "little") for i in starts]
        found.append(element.bound.evaluate(limbs) % p if element.bound.holds(limbs) else None)
    return found


class UniformTests:
    """What random testing alone would see: a mutant's results beside the original's."""

    def __init__(self, harness, routine, p):
        rng = random.Random(routine.symbol)
        self.harness, self.routine, self.p = harness, routine, p
        self.inputs = [uniform_arguments(routine, rng) for _ in range(UNIFORM_TESTS)]
        self.right = self.results(routine.symbol, UNIFORM_TESTS)

    def results(self, symbol, count):
        inputs = self.inputs[:count]
        outcomes = self.harness.run([Call(symbol, arguments) for arguments in inputs])
        return [residues(self.routine, self.p, *x) for x in zip(inputs, outcomes, strict=True)]

    def miss(self, symbol):
        return all(self.results(symbol, n) == self.right[:n] for n in (10, UNIFORM_TESTS))


def campaign(folder, backend, count, work):
    claims, target = folder.backend(backend), folder.manifest.target
    needs.cpu("x86-64", *claims.features)
    routines = [routine for routine in claims.routines if routine.style == "assembly"]
    (original,) = folder.objects(routines[0].source)
    source = load(original)
    mutants = draw_mutants(source, routines, count, random.Random(target.name + backend))
    built = assemble(source, mutants, work)
    symbols = [f"mutant{i}" for i in range(count)] + [routine.symbol for routine in routines]
    harness = Harness.build([built, original], symbols, work, toolchain.compiler())
    image, tally, uniform = load(built), Counter(), {}
    for symbol, (routine, kind, change, _) in zip(symbols, mutants, strict=False):
        mutant = replace(routine, symbol=symbol)
        verdict = RoutineProof(image, mutant, target, claims.features, search=Search(0)).run()
        tally.update(["mutants", kind])
        if verdict.proved:
            tally["accepted"] += 1
            assert first_fault(harness, target, mutant, draws=400) is None, change
        elif re.search("is not shown to|is wrong for", verdict.reason):
            # Its memory use and control flow passed, so it is safe to run.
            if routine not in uniform:
                uniform[routine] = UniformTests(harness, routine, target.prime.p)
            if uniform[routine].miss(symbol):
                tally["rejected, but missed by uniform tests"] += 1
                wrong = verdict.violation or first_fault(harness, target, mutant, draws=400)
                tally["of those, with a failing input"] += bool(wrong)
    return tally


@pytest.mark.parametrize("prime", ["2^127-1", GENERAL])
def test_a_few_mutants(generated, tmp_path, prime):
    tally = campaign(generated(prime, ("maa",)), "maa", 25, tmp_path)
    assert tally["accepted"] < 8


def test_an_unchanged_listing_proves(generated, tmp_path):
    """Otherwise every mutant could be rejected for a fault in copying it."""
    needs.cpu("x86-64")
    folder = generated(GENERAL, ("maa",))
    mul = next(x for x in folder.assembly_routines if x.operation == "mul")
    source = load(folder.objects(mul.source)[0])
    image = load(assemble(source, [(listing(source, mul.symbol),)], tmp_path))
    copy = replace(mul, symbol="mutant0")
    assert RoutineProof(image, copy, folder.manifest.target, []).run().proved


def campaigns(generated, rows, work, capsys):
    total = Counter()
    for number, (target, backend, count) in enumerate(rows):
        (work / str(number)).mkdir()
        total += campaign(generated(target, (backend,)), backend, count, work / str(number))
    with capsys.disabled():
        print("\n" + ", ".join(f"{name}: {count}" for name, count in sorted(total.items())))
    assert total["accepted"] < total["mutants"] / 10
    return total


@pytest.mark.matrix
def test_a_thousand_mutants(generated, tmp_path, capsys):
    rows = [
        ("curve25519", "maax", 300),
        ("curve25519", "maa_unsat", 200),
        ("m4698", "mxaa", 200),
        ("2^256-189", "maa", 200),
        ("2^192-2^64-1", "maa", 200),
    ]
    assert campaigns(generated, rows, tmp_path, capsys)["of those, with a failing input"] > 0


@pytest.mark.parametrize(
    "each", [pytest.param(12, marks=pytest.mark.slow), pytest.param(100, marks=pytest.mark.matrix)]
)
def test_mutants_in_montgomery_form(generated, tmp_path, capsys, each):
    rows = [
        ("bn254_fp", "maax", each),
        ("nistp256", "maax", each),
        ("nistp256_order", "mxaa", each),
        ("sqisign_1", "maa", each),
        ("bls12_381_fp", "maax", each),
    ]
    assert campaigns(generated, rows, tmp_path, capsys)["mutants"] == 5 * each
