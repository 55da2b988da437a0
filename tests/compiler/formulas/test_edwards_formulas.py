"""The traced point formulas against the model, and the SymPy check of the model."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbsmith.compiler.formulas import edwards_lanes
from limbsmith.compiler.ir.field import interpret
from limbsmith.compiler.ir.lanes import by_lane
from limbsmith.compiler.kernels.formula import formula_program
from limbsmith.contract import api
from limbsmith.errors import CheckError
from limbsmith.model import extended, operations
from limbsmith.spec import Edwards, Prime, Target
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.mathematics.point_formulas import check_point_formulas

ADD, ADD_MIXED, DOUBLE = "extended_add", "extended_add_mixed", "extended_double"
PRIME = Prime(127, 1)
P = PRIME.p
elements = st.integers(0, P - 1)
constants = st.integers(-40, 40).map(lambda c: c % P) | elements
signs = st.sampled_from([1, P - 1])
inputs = st.lists(elements, min_size=8, max_size=8)


def traced(operation, curve):
    return formula_program(getattr(api, operation.upper()), Target("t", "t", PRIME, curve), 1 << 32)


def modelled(operation, curve, values):
    return [x % P for x in operations.expected(operation, Target("t", "t", PRIME, curve), values)]


@pytest.mark.parametrize("operation", [ADD, ADD_MIXED, DOUBLE])
@given(signs | constants, constants, inputs)
def test_the_traced_formula_is_the_models(operation, a, d, values):
    curve = Edwards(a, d, 4, (0, 1))
    program = traced(operation, curve)
    values = [*values[:7], values[7] % 2] if operation == ADD_MIXED else values
    named = dict(zip(program.inputs, values, strict=False))
    assert interpret(program, P, named) == modelled(operation, curve, list(named.values()))


@given(signs, inputs)
def test_the_four_lane_formulas_are_the_models(a, values):
    curve, (*point, e0, e1, dxy, negate) = Edwards(a, 3, 4, (0, 1)), values
    lanes = {"p": "xytz", "entry": ["e0", "e1", "dxy", "_"], "negate": ["negate"] * 4}
    named = dict(zip("xyzt", point, strict=True), e0=e0, e1=e1, dxy=dxy, negate=negate % 2)
    for operation, formula, count in (
        (ADD_MIXED, edwards_lanes.add_mixed, 8),
        (DOUBLE, edwards_lanes.double, 3),
    ):
        x, y, t, z = interpret(by_lane(formula(P, 1 << 32, a), lanes)[0], P, named)
        assert [x, y, z, t] == modelled(operation, curve, list(named.values())[:count])


@pytest.mark.parametrize(
    ("operation", "a", "products", "squares"),
    [
        (ADD_MIXED, -1, 7, 0),
        (ADD_MIXED, 1, 8, 0),
        (ADD, -1, 8, 0),
        (ADD, 1, 9, 0),
        (DOUBLE, -1, 4, 4),
        (DOUBLE, 1, 4, 4),
    ],
)
def test_each_formula_has_the_fewest_products_known(operation, a, products, squares):
    nodes = traced(operation, Edwards(a % P, P - 1174, 4, (0, 1))).nodes
    kinds = Counter(node.operation for node in nodes)
    assert (kinds["mul"], kinds["sqr"], kinds["neg"]) == (products, squares, 0)


@pytest.mark.parametrize("name", ["ed25519", "curve1174", "m4698"])
@pytest.mark.parametrize("formula", ["add", "add_mixed", "double"])
def test_sympy_accepts_the_model_and_rejects_a_wrong_t(name, formula, monkeypatch):
    target = packaged_catalog().resolve(name)
    p, curve, right = target.prime.p, extended.curve_of(target), getattr(extended, formula)
    check_point_formulas(p, curve)
    monkeypatch.setattr(extended, formula, lambda *v: [*right(*v)[:3], -right(*v)[3]])
    with pytest.raises(CheckError, match="not the curve's group law"):
        check_point_formulas(p, curve)


def test_sympy_rejects_an_incomplete_curve():
    with pytest.raises(CheckError, match="not complete"):
        check_point_formulas(P, Edwards(1, 4, 4, (0, 1)))
