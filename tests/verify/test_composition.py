"""A manifest that claims too little, or whose claims do not chain, is refused."""

from dataclasses import replace

import pytest

import needs
from limbsmith.contract import Bound
from limbsmith.spec import Prime
from limbsmith.verify import trials
from limbsmith.verify.composition import check_composition

TINY, FULL = Bound.of_value(5, count=4), Bound.of_value(2**256 - 1)


@pytest.fixture(scope="module")
def folder(generated):
    return generated("m4698", ("maax",))


def with_backend(manifest, **changes):
    return replace(manifest, backends=(replace(manifest.backends[0], **changes),))


def with_routine(manifest, name, change):
    routines = manifest.backends[0].routines
    changed = (change(r) if r.symbol == f"m4698_maax_{name}" else r for r in routines)
    return with_backend(manifest, routines=tuple(filter(None, changed)))


def first(side, **changes):
    """A change to a routine's first input or output."""

    def change(routine):
        head, *rest = getattr(routine, side)
        return replace(routine, **{side: (replace(head, **changes), *rest)})

    return change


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
        ("mul", lambda r: replace(r, status="proved"), "marked as unproved"),
        ("mul", lambda r: replace(r, lanes=0), "lanes"),
        ("mul", lambda r: replace(r, outputs=()), "the model does not define"),
        ("sub", lambda r: replace(r, inputs=r.inputs[::-1]), "in the API's order"),
        ("mul", first("inputs", bound=TINY), "does not accept every valid a"),
        ("mul", first("inputs", offset=8), "does not fit its argument"),
        ("mul", first("inputs", argument="b"), "overlap"),
        ("mul", first("outputs", bound=FULL), "other routines need not accept"),
        ("from_bytes", first("inputs", bound=Bound.of_value(2**251, 8)), "every valid a"),
        ("to_bytes", first("outputs", bound=Bound.of_value(2**251, 8)), "need not accept"),
        ("ladder_step", first("inputs", bound=TINY), "does not accept every valid x2"),
        ("ladder_step", first("outputs", bound=FULL), "next round does not accept"),
        ("ladder_step", lambda r: replace(r, outputs=r.outputs[::-1]), "its next round reads"),
    ],
)
def test_a_weak_contract_is_named(folder, name, change, message):
    assert message in faults(with_routine(folder.manifest, name, change))


def test_the_back_ends_bounds_must_hold_every_residue(folder):
    assert "every number below p" in faults(with_backend(folder.manifest, reduced=TINY))
    assert "not within `accepted`" in faults(with_backend(folder.manifest, accepted=TINY))


def test_the_prime_must_be_prime(folder):
    target = replace(folder.manifest.target, prime=Prime(251, 7))
    assert "2^251 - 7 is not prime" in faults(replace(folder.manifest, target=target))


def test_a_false_output_bound_fails_when_run(folder):
    needs.cpu("adx", "bmi2")
    routine = first("outputs", bound=Bound.of_value(2**250))(folder.assembly_routines[0])
    fault = trials.first_fault(folder.harness(), folder.manifest.target, routine)
    assert "above its stated bound" in fault
