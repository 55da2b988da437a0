"""Which reductions the planner keeps, and that it says why."""

import pytest

import limbsmith
from limbsmith.compiler.arithmetic.saturated import Saturated, Strategy
from limbsmith.compiler.backends import BACKENDS
from limbsmith.compiler.ir.builder import Overflow
from limbsmith.compiler.kernels.ladder import step_kernel, step_program
from limbsmith.contract import above
from limbsmith.spec.catalog import packaged_catalog

SATURATED = ["maax", "mxaa", "maa"]


def sums(name):
    found = limbsmith.explain(name, backends=SATURATED)
    decisions = [d for backend in found.backends for d in backend.routines["ladder_step"]]
    return [d for d in decisions if d.operation in ("add", "sub")]


@pytest.mark.parametrize("name", ["m4698", "m4058", "m996558", "m952902", "m1504058"])
def test_free_bits_skip_every_reduction_after_add_and_sub(name):
    decisions = sums(name)
    assert len(decisions) == 8 * len(SATURATED)
    assert all(d.reduced is False and "no reduction" in d.reason for d in decisions)


@pytest.mark.parametrize("name", ["curve25519", "curve448", "2^256-189"])
def test_without_free_bits_they_are_kept_with_the_cause(name):
    decisions = sums(name)
    assert decisions
    assert all(d.reduced and "a factor could have" in d.reason for d in decisions)


def test_a_reduction_that_is_needed_cannot_be_overruled():
    target = packaged_catalog().resolve("curve25519")
    arithmetic = Saturated(target.prime, Strategy("dual"))
    program = step_program(arithmetic, target.curve)
    with pytest.raises(Overflow, match="257 bits"):
        step_kernel(arithmetic, program, reductions={"a": "none"})
    with pytest.raises(Overflow, match="the result z5"):
        step_kernel(arithmetic, program, reductions={"z5": "once"})


@pytest.mark.parametrize("name", ["2^130-5", "2^255-19", "2^192-2^64-1"])
def test_headers_promise_to_accept_no_more_than_is_proved(name):
    target = packaged_catalog().resolve(name)
    for backend in BACKENDS:
        arithmetic = backend.arithmetic(target)
        for bound in (arithmetic.accepted, arithmetic.reduced, arithmetic.double):
            full = bound.weights[1] == 64
            for most in [bound.value] if full else bound.limbs:
                terms = (term.split("^") for term in above(most).split(" + "))
                stated = sum(int(t[0]) ** int(t[-1] if len(t) > 1 else 1) for t in terms)
                assert stated == most + 1, backend.name
