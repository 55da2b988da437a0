"""The field API's own kernels: their word IR against Python's integers, and their proofs."""

from dataclasses import replace
from random import Random

import pytest

import needs
from limbsmith.compiler.backends import choose
from limbsmith.compiler.backends.inventory import Inventory
from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.ir.word import interpret
from limbsmith.compiler.kernels.kernel import cells
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.kernel.routines import prove_routines
from limbsmith.verify.testing import samples

PRIMES = ["2^31-1", "2^130-5", "2^64-2^32+1", "2^251+17*2^192+1"]
# By a kernel's name: its outputs, from p, the bits of its last input, and the inputs.
MEANINGS = {
    "half": lambda p, _, a: [a * pow(2, -1, p) % p],
    "is_zero": lambda p, _, a: [a % p == 0],
    "equal": lambda p, _, a, b: [(a - b) % p == 0],
    "is_odd": lambda p, _, a: [a % p % 2],
    "from_u64": lambda p, _, n: [n % p],
    "decode": lambda p, _, s: [s, 1] if s < p else [0, 0],
    "encode": lambda p, _, a: [a % p],
    "absorb": lambda p, bits, total, s: [((total << bits) + s) % p],
}


def run(kernel, row):
    """The limbs of each output."""
    signature, memory = kernel.signature, {}
    for element, limbs in zip(signature.inputs, row, strict=True):
        data = b"".join(limb.to_bytes(element.width, "little") for limb in limbs)
        for cell in cells(element):
            memory[cell] = int.from_bytes(data[cell.offset :][: cell.width], "little")
    stored = interpret(kernel.ops, memory)
    for element in signature.outputs:
        places = sorted(cells(element), key=lambda cell: cell.offset)
        data = b"".join(stored[cell].to_bytes(cell.width, "little") for cell in places)
        starts = range(0, len(data), element.width)
        yield [int.from_bytes(data[at : at + element.width], "little") for at in starts]


@pytest.mark.parametrize("backend", ["maax", "portable", "portable32"])
@pytest.mark.parametrize("name", PRIMES)
def test_each_agrees_with_integers(name, backend):
    target, random = packaged_catalog().resolve(name), Random(name)
    prime, (row,) = target.prime, choose(target, [backend])

    def value(element, limbs):
        held, form = element.bound.evaluate(limbs), element.representation
        return form.decode(held, prime.p) if form.r else held

    for kernel in Inventory(row, Request(target, "t")).small:
        inputs, outputs = kernel.signature.inputs, kernel.signature.outputs
        meaning = MEANINGS[kernel.signature.name.removeprefix("fe_").removesuffix("_be")]
        edges = [samples.edges(element.bound, prime) for element in inputs]
        cases = [[x, *map(random.choice, edges[1:])] for x in edges[0]]
        cases += [[samples.draw(e.bound, prime, random) for e in inputs] for _ in range(20)]
        for case in cases:
            made = list(zip(outputs, run(kernel, case), strict=True))
            bits = inputs[-1].bound.value.bit_length()
            assert all(element.bound.holds(limbs) for element, limbs in made)
            assert [value(*pair) % prime.p for pair in made] == meaning(
                prime.p, bits, *map(value, inputs, case)
            )


@pytest.fixture
def fault(generated):
    """Why a routine's code does not meet its contract, once that is changed."""
    needs.cpu("x86-64")
    folder = generated(PRIMES[-1], ("maa",))
    routines = {each.symbol.partition("_fe_")[2]: each for each in folder.assembly_routines}

    def prove(name, **changes):
        routine = replace(routines[name], **changes)
        (objects,) = folder.objects(routine.source)
        target = folder.manifest.target
        (verdict,) = prove_routines({routine.source: objects}, [routine], target, ())
        return verdict.reason

    prove.routines = routines
    return prove


def test_a_question_is_not_taken_for_another(fault):
    assert not fault("is_zero") and not fault("is_odd")
    assert "answer is not shown" in fault("is_odd", operation="is_zero")
    assert "which residue" in fault("is_zero", operation="is_odd")  # it tests a*R


def test_a_residue_times_zero_answers_nothing(fault):
    (cut,) = fault.routines["equal"].cuts
    zero = replace(cut, constant=0, places=("=0",) * len(cut.places))
    assert "which residue" in fault("equal", cuts=(zero,))
    assert "which residue" in fault("equal", cuts=())


def test_a_string_in_the_other_order_is_not_decoded(fault):
    assert not fault("decode_be")
    assert "answer is not shown" in fault("decode_be", inputs=fault.routines["decode"].inputs)
