"""Sums of products share a reduction, and compute the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbsmith.compiler.backends import named
from limbsmith.compiler.ir.field import interpret
from limbsmith.compiler.ir.trace import trace
from limbsmith.compiler.plan import plan
from limbsmith.compiler.plan.sums import with_sums
from limbsmith.spec.catalog import packaged_catalog

NAMES = list("abcd")


def programs(formula, name="bn254_fp"):
    arithmetic = named("maax").arithmetic(packaged_catalog().resolve(name))
    program = trace(formula, NAMES, arithmetic.prime.p, arithmetic.small_limit)
    return program, with_sums(program, arithmetic), arithmetic


@given(
    st.lists(st.integers(-5, 5).filter(bool), min_size=3, max_size=3),
    st.lists(st.integers(0, 2**250), min_size=4, max_size=4),
)
def test_the_sums_compute_the_same(factors, values):
    x, y, z = factors
    before, after, arithmetic = programs(
        lambda a, b, c, d: [x * (a * b) + y * (c * d) - z * (a * a), a * c - b * d + a]
    )
    p, inputs = arithmetic.prime.p, dict(zip(NAMES, values, strict=True))
    assert interpret(after, p, inputs) == interpret(before, p, inputs)


@pytest.mark.parametrize("name", ["bn254_fp", "nistp384", "secp256k1"])
def test_a_complex_product_has_two_reductions(name):
    before, after, arithmetic = programs(lambda a, b, c, d: [a * c - b * d, a * d + b * c], name)
    assert [node.operation for node in after.nodes] == ["neg", "dot", "dot"]
    bounds = dict.fromkeys(NAMES, arithmetic.reduced)
    assert plan(after, arithmetic, bounds).cost < plan(before, arithmetic, bounds).cost


def test_a_product_with_two_uses_is_computed_once():
    before, after, _ = programs(lambda a, b, c, d: [a * b + c * d, a * b - c * d])
    assert after == before
