"""Seeded mutants of the IFMA back ends as compiled: the prover may accept no wrong one.

A mutant has one instruction deleted, or one bit of it flipped. That changes a register, a mask, a
broadcast, a width, a displacement, a constant or the operation, and leaves the hints in place.
"""

import random
from collections import Counter

import iced_x86 as iced
import pytest
from elftools.elf.elffile import ELFFile

import needs
from limbsmith import toolchain
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.objects import KEEP_LABELS
from limbsmith.verify.testing.failing_inputs.routines import Search
from limbsmith.verify.testing.harness import Harness
from limbsmith.verify.testing.trials import first_fault
from searching import RoutineProof

NOP = b"\x90"


def evex_instructions(path, symbol):
    """Where the file has each EVEX instruction of a function, and its bytes."""
    with path.open("rb") as stream:
        elf = ELFFile(stream)
        (entry,) = elf.get_section_by_name(".symtab").get_symbol_by_name(symbol)
        start = elf.get_section(entry["st_shndx"])["sh_offset"] + entry["st_value"]
    code = path.read_bytes()[start : start + entry["st_size"]]
    return [
        (start + x.ip, code[x.ip : x.next_ip])
        for x in iced.Decoder(64, code)
        if x.encoding == iced.EncodingKind.EVEX and not x.is_ip_rel_memory_operand
    ]


def mutated(code, rng):
    """Other code of the same length. Most flips that matter are in the last three bytes."""
    old = iced.Decoder(64, code).decode()
    while rng.random() > 0.1:
        bit = rng.randrange(rng.choice([8, 32]), 8 * len(code))
        flipped = (int.from_bytes(code, "little") ^ 1 << bit).to_bytes(len(code), "little")
        new = iced.Decoder(64, flipped).decode()
        if not new.is_invalid and new.len == old.len and new != old:
            return flipped, f"{old} -> {new}"
    return NOP * len(code), f"{old} deleted"


def campaign(folder, backend, compiler, count, work):
    claims, target = folder.backend(backend), folder.manifest.target
    needs.cpu(*claims.features)  # to judge those that are accepted
    routines = [routine for routine in claims.routines if routine.style == "c"]
    source, rng = routines[0].source, random.Random(f"{target.name} {backend} {compiler}")
    (original,) = folder.objects(source, needs.tool(compiler))
    marked = load(*folder.objects(source, compiler, KEEP_LABELS))

    def verdict(path, routine):
        options = {"marked": marked, "search": Search(0), "baseline": ()}
        return RoutineProof(load(path), routine, target, claims.features, **options).run()

    places = {routine: evex_instructions(original, routine.symbol) for routine in routines}
    weights = [len(found) ** 0.5 for found in places.values()]
    tally, sound, seen = Counter(), set(), set()
    while len(seen) < count:
        (routine,) = rng.choices(routines, weights)
        at, code = rng.choice(places[routine])
        new, change = mutated(code, rng)
        if (at, new) in seen:
            continue
        seen.add((at, new))
        assert routine in sound or verdict(original, routine).proved
        sound.add(routine)
        data, path = original.read_bytes(), work / "mutant.o"
        path.write_bytes(data[:at] + new + data[at + len(new) :])
        found = verdict(path, routine)
        if found.proved:
            harness = Harness.build([path], [routine.symbol], work, toolchain.compiler())
            assert first_fault(harness, target, routine, draws=400) is None, change
        shown = found.violation or found.refuted
        tally["accepted" if found.proved else "shown wrong" if shown else "not proved"] += 1
    return tally


def test_a_few_mutants(generated, tmp_path):
    tally = campaign(generated("2^127-1", ("ifma_batch",)), "ifma_batch", "cc", 10, tmp_path)
    assert tally["accepted"] < tally["shown wrong"]


@pytest.mark.slow
def test_mutants_of_the_ladder_across_lanes(generated, tmp_path):
    tally = campaign(generated("curve25519", ("ifma",)), "ifma", "cc", 15, tmp_path)
    assert tally["accepted"] < tally["shown wrong"]


@pytest.mark.matrix
def test_three_hundred_mutants(generated, tmp_path, capsys):
    rows = [
        ("curve25519", "ifma_batch", "gcc"),
        ("curve25519", "ifma", "gcc"),
        ("kl2519", "ifma", "clang"),
        ("nistp256", "ifma_batch", "clang"),
    ]
    total = Counter()
    for target, backend, compiler in rows:
        total += campaign(generated(target, (backend,)), backend, compiler, 75, tmp_path)
    with capsys.disabled():
        print("\n" + ", ".join(f"{name}: {count}" for name, count in sorted(total.items())))
    assert total["accepted"] < total.total() / 4
