"""A manifest that claims too little, or whose claims do not chain, is refused."""

from dataclasses import replace

import pytest

import needs
from limbsmith.contract import Bound, FieldClaims, Representation, api
from limbsmith.contract.family import FAMILIES
from limbsmith.spec import Prime
from limbsmith.verify.claims.composition import check_composition
from limbsmith.verify.testing import trials

TINY, FULL = Bound.of_value(5, count=4), Bound.of_value(2**256 - 1)
WIDE = Bound.of_value(2**512 - 1)
HOLLOW = replace(WIDE, limbs=(2**64 - 1,) * 4 + (0,) * 4)
SHIFTED = replace(WIDE, weights=tuple(range(0, 504, 63)))


@pytest.fixture(scope="module")
def folder(generated):
    return generated("m4698", ("maax",))


def with_backend(manifest, **changes):
    return replace(manifest, backends=(replace(manifest.backends[0], **changes),))


def with_routine(manifest, name, change):
    (backend,) = manifest.backends
    symbol = f"{manifest.prefix}_{backend.name}_{name}"
    changed = (change(r) if r.symbol == symbol else r for r in backend.routines)
    return with_backend(manifest, routines=tuple(filter(None, changed)))


def first(side, **changes):
    """A change to a routine's first input or output."""

    def change(routine):
        head, *rest = getattr(routine, side)
        return replace(routine, **{side: (replace(head, **changes), *rest)})

    return change


def resized(name, size):
    def change(routine):
        arguments = (replace(a, size=size) if a.name == name else a for a in routine.arguments)
        return replace(routine, arguments=tuple(arguments))

    return change


def spread(routine):
    """The first input's limbs lie twice as far apart, in an argument twice as long."""
    return resized("a", 64)(first("inputs", stride=16)(routine))


def swapped_state(routine):
    """x2 and z2 change places on the way in and out, so the loop still closes."""

    def swap(elements):
        x2, z2, *rest = elements
        return (replace(x2, offset=z2.offset), replace(z2, offset=x2.offset), *rest)

    return replace(routine, inputs=swap(routine.inputs), outputs=swap(routine.outputs))


def faults(manifest):
    return "\n".join(check_composition(manifest).failures)


def test_the_generated_claims_chain(x25519):
    assert faults(x25519.manifest) == ""


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("mul", lambda r: None, "m4698_maax_mul has no contract"),
        ("ladder_step", lambda r: None, "m4698_maax_ladder_step has no contract"),
        ("mul", lambda r: replace(r, operation="add"), "claims the operation 'add'"),
        ("mul", lambda r: replace(r, operation="guess"), "the model does not define"),
        ("mul", lambda r: replace(r, aliases=()), "same array"),
        ("mul", lambda r: replace(r, style="calls"), "is called calls"),
        ("mul", lambda r: replace(r, lanes=0), "lanes"),
        ("mul", lambda r: replace(r, outputs=()), "the model does not define"),
        ("sub", lambda r: replace(r, inputs=r.inputs[::-1]), "in the API's order"),
        ("mul", lambda r: replace(r, symbol="mul"), "m4698_maax_mul has no contract"),
        ("sqrt_power", lambda r: replace(r, symbol="other"), "other is no routine of the API"),
        ("sqrt_power", lambda r: replace(r, symbol="m4698_maax_sqr"), "sqr has several contracts"),
        ("sqrt_power", first("inputs", bound=TINY), "does not accept every valid a"),
        ("sqrt_power", first("outputs", bound=FULL), "other routines need not accept"),
        ("mul", first("inputs", representation=Representation(256)), "representation"),
        ("to_bytes", first("outputs", representation=Representation(256)), "representation"),
        ("sqrt_power", lambda r: None, "m4698_maax_sqrt_power has no contract"),
        ("mul", spread, "API's order and layout"),
        ("mul", resized("r", 40), "gives r 40 bytes, not 32"),
        ("mul_small", resized("c", 8), "gives c 8 bytes, not 4"),
        ("reduce", first("inputs", bound=HOLLOW), "does not accept every valid a"),
        ("reduce", first("inputs", bound=SHIFTED), "API's order and layout"),
        ("ladder_step", swapped_state, "API's order and layout"),
        ("mul", first("inputs", bound=TINY), "does not accept every valid a"),
        ("mul", first("inputs", offset=8), "does not fit its argument"),
        ("mul", first("inputs", argument="b"), "overlap"),
        ("mul", first("outputs", bound=FULL), "other routines need not accept"),
        ("from_bytes", first("inputs", bound=Bound.of_value(2**251, 8)), "every valid a"),
        ("to_bytes", first("outputs", bound=Bound.of_value(2**251, 8)), "need not accept"),
        ("ladder_step", first("inputs", bound=TINY), "does not accept every valid x2"),
        ("ladder_step", first("outputs", bound=FULL), "need not accept"),
        ("ladder_step", lambda r: replace(r, outputs=r.outputs[::-1]), "API's order and layout"),
    ],
)
def test_a_weak_contract_is_named(folder, name, change, message):
    assert message in faults(with_routine(folder.manifest, name, change))


def test_the_back_ends_bounds_must_hold_every_residue(folder):
    assert "every number below p" in faults(with_backend(folder.manifest, reduced=TINY))
    assert "not within `accepted`" in faults(with_backend(folder.manifest, accepted=TINY))


def test_a_back_end_keeps_to_the_instructions_of_its_name(folder):
    widened = with_backend(folder.manifest, features=("bmi2", "adx", "avx2"))
    assert "not those that its name promises" in faults(widened)


def test_an_unknown_back_end_is_refused(folder):
    assert "mine is no back end" in faults(with_backend(folder.manifest, name="mine"))


def test_a_further_field_has_the_prime_that_the_target_gives(folder):
    def with_field(name):
        field = FieldClaims(name, folder.manifest.target.prime, folder.manifest.backends)
        return replace(folder.manifest, fields=(field,))

    assert "the field sc is not that of the prime" in faults(with_field("sc"))
    assert "knows no such field" in faults(with_field("fp2"))


def test_an_operation_in_a_familys_row_is_demanded(folder, monkeypatch):
    row = FAMILIES["montgomery"]
    added = (*row.operations, replace(api.SQR, name="square_again"))
    monkeypatch.setitem(FAMILIES, row.name, replace(row, operations=added))
    assert faults(folder.manifest) == "manifest: m4698_maax_square_again has no contract"


def one_lane(routine):
    return replace(routine, lanes=1, inputs=routine.inputs[:2], outputs=routine.outputs[:1])


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("mul", one_lane, "number of lanes"),
        ("mul", lambda r: replace(r, aliases=()), "same array"),
        ("sub", lambda r: replace(r, inputs=r.inputs[::-1]), "API's order and layout"),
        ("sqr", lambda r: replace(r, outputs=r.outputs[::-1]), "API's order and layout"),
        ("ladder_once", lambda r: replace(r, outputs=r.outputs[::-1]), "order and layout"),
        ("ladder_once", resized("state", 320), "gives state 320 bytes, not 288"),
        ("ladder_once", resized("x1", 288), "gives x1 288 bytes, not 72"),
        ("from_words", lambda r: None, "curve25519_avx2_from_words has no contract"),
    ],
)
def test_a_weak_vector_contract_is_named(x25519, name, change, message):
    manifest = replace(x25519.manifest, backends=(x25519.backend("avx2"),))
    assert message in faults(with_routine(manifest, name, change))


def test_the_prime_must_be_prime(folder):
    target = replace(folder.manifest.target, prime=Prime(251, 7))
    assert "2^251 - 7 is not prime" in faults(replace(folder.manifest, target=target))


def test_a_false_output_bound_fails_when_run(folder):
    needs.cpu("adx", "bmi2")
    routine = first("outputs", bound=Bound.of_value(2**250))(folder.assembly_routines[0])
    fault = trials.first_fault(folder.harness(), folder.manifest.target, routine)
    assert "above its stated bound" in fault
