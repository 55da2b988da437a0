"""Calls of formulas: what both readers make of them, and what is refused."""

import re
from dataclasses import replace
from random import Random

import pytest

import limbsmith
from limbsmith import InputError
from limbsmith.compiler.formulas.written import written_program
from limbsmith.compiler.ir.field import interpret
from limbsmith.model.formula import evaluate
from limbsmith.spec.arguments import as_target
from limbsmith.spec.catalog import parse_catalog
from limbsmith.spec.writer import to_toml
from limbsmith.verify.packaging.spec import check_formulas
from random_formulas import caller, sample, target

P = 2**127 - 1
X, Y = 1234567, 2**100 + 3
OTHERS = """
[formula.cube]
inputs = ["x"]
outputs = ["y"]
code = "y = x^3"
[formula.turn]
inputs = { a = ["x", "y"] }
outputs = { r = ["u", "v"] }
bits = ["flip"]
code = "u = select(flip, x, y); v = select(flip, y, x)"
"""


def table(name, code):
    return (
        f'[formula.{name}]\ninputs = ["x", "y"]\noutputs = ["r"]\nbits = ["s"]\n'
        f"code = '''\n{code}\n'''\n"
    )


def catalog(code, more=""):
    head = '[prime.t]\nvalue = "2^127-1"\nformulas = ["f"]\n'
    return parse_catalog(head + table("f", code) + OTHERS + more)


def results(made, values):
    """What both readers make of the last formula, which must be the same."""
    formula = made.formulas[-1]
    program = written_program(formula, P, 1 << 32, made.formulas)
    compiled = interpret(program, P, dict(zip(program.inputs, values, strict=True)))
    assert compiled == evaluate(formula, P, values, made.formulas)
    return compiled


@pytest.mark.parametrize(
    ("code", "value"),
    [
        (
            "a, b = fp2_mul(x, y, y, 2x + 1)\nr = a - b",
            X * Y - Y * (2 * X + 1) - 2 * X * X - X - Y * Y,
        ),
        ("r = 2cube(x)^2 - cube(cube(y) + 1) x", 2 * X**6 - (Y**3 + 1) ** 3 * X),
        ("x, y = turn(x, y, s); r = x - 2y", Y - 2 * X),
        ("t = x, a, b ← turn(t, y, s), r = a - b", Y - X),
        ("1. t = x\n2. a, b := turn(t, y, s)\n3. r = a - b", Y - X),
        ("t = x +\n y, a = t\nu, v = turn(\n a,\n 5, s)\nr = u - v", 5 - X - Y),
        ("t = x^2. a,\n b = turn(t, y, s)\n2: u,\n v = turn(a, b, s); r = u", X * X),
        ("t = x²\nu, v = turn(t, y, s) // swapped\nr = v", X * X),
        ("cube = x\nr = cube(y + 1)", X * (Y + 1)),  # a value's name is a factor, as ever
        ("r = cube(2) + x", 8 + X),
    ],
)
def test_both_readers_follow_a_call(code, value):
    assert results(catalog(code).resolve("t"), [X, Y, 1]) == [value % P]


@pytest.mark.parametrize("seed", range(10))
def test_random_calls_agree_with_python(seed):
    lowest = [sample(2 * seed, 8), sample(2 * seed + 1, 5)]
    middle = caller(seed, lowest, 4)
    top = caller(seed + 1, [middle, *lowest], 4)
    values = [*(Random(seed + i).randrange(P) for i in range(7)), 0, 1]
    assert results(target(P, [*lowest, middle, top]), values) == top.run(P, values)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("r = f(x, y, s)", "f calls itself"),
        ("a, r = fp2_mull(x, y, x, y)", 'no formula is named "fp2_mull"; did you mean fp2_mul?'),
        ("a, r = FP2_mul(x, y, x, y)", "did you mean fp2_mul?"),
        ("r = zzz(x, y)", 'no formula is named "zzz"; `limbsmith list`'),
        ("r = xy(x + 1)", "did you mean x*y"),
        ("a, r = fp2_mul(x, y, x)", "takes 4 elements, not 3; write `r0, r1 = fp2_mul(a0, a1, b0,"),
        ("r = fp2_sqr(x, y)", "fp2_sqr gives 2 elements, not 1"),
        ("a, r = cube(x)", "cube gives 1 element, not 2"),
        ("a, r = turn(x, y)", "takes 2 elements and 1 bit, not 2"),
        ("a, r = turn(x, y, 1)", "takes one of this formula's bits in place 3"),
        ("r = cube(s)", "takes an element, not a bit, in place 1"),
        ("r = cube()", "is missing"),
        ("a, r = x, y", "the results of one call"),
        ("a, r = fp2_sqr(x, y) + 1", "the results of one call"),
        ("r, r = fp2_sqr(x, y)", "two of these results have one name"),
        ("r, s = fp2_sqr(x, y)", "s cannot be assigned"),
        ("a, r = fp2_sqr(x \\cdot x, y)", "LaTeX cannot call"),
    ],
)
def test_a_bad_call_is_refused_with_its_line(code, message):
    with pytest.raises(InputError, match=r"\[formula\.f\] code: line 2, .*\(line 10, ") as error:
        catalog(f"t = x\n{code}").resolve("t")
    assert message in str(error.value)


def test_a_circle_of_calls_is_refused():
    more = table("g", "r = h(x, y, s)") + table("h", "\nr = f(x, y, s)")
    with pytest.raises(
        InputError, match=r"formula\.h\] code: line 2.*f calls itself, through g, h"
    ):
        catalog("r = g(x, y, s)", more).resolve("t")


def tower(height, lowest, code):
    tables = (table(f"g{i + 1}", code.replace("g", f"g{i}")) for i in range(height))
    return catalog(f"r = g{height}(x, y, s)", table("g0", lowest) + "".join(tables))


@pytest.mark.parametrize(
    ("height", "lowest", "code", "limit"),
    [
        (30, "r = x*y", "r = g(g(x, y, s), y, s)", "limit of 4000 operations"),
        (30, "r = x", "r = g(g(x, y, s), y, s)", "limit of 100000 values"),
        (900, "r = x", "r = g(x, y, s)", "deeper than the limit of 32"),
    ],
)
def test_the_limits_hold_after_calls_that_are_too_many_to_expand(height, lowest, code, limit):
    with pytest.raises(InputError, match=rf"code: line 1, column \d+ .*{limit}"):
        tower(height, lowest, code).resolve("t")


def test_a_formula_may_reach_the_limits():
    thousand = table("g", "r = x\n" + "r = r + y\n" * 1000)
    code = "r = g(g(g(g(x, y, s), y, s), y, s), y, s)"
    assert results(catalog(code, thousand).resolve("t"), [X, Y, 0]) == [X + 4000 * Y]
    with pytest.raises(InputError, match="limit of 4000 operations"):
        catalog(code + " + 1", thousand).resolve("t")
    assert results(tower(31, "r = x", "r = g(x, y, s)").resolve("t"), [X, Y, 0]) == [X]


def test_a_folders_spec_has_every_callee():
    made = as_target("bn254_fp", formulas="fp12_mul")
    assert [formula.name for formula in made.formulas] == ["fp2_mul", "fp6_mul", "fp12_mul"]
    assert "[formula.fp2_mul]" in to_toml(made)
    assert parse_catalog(to_toml(made)).resolve(made.name) == made
    assert catalog("r = cube(x)").unlisted_formulas() == ["turn"]


def test_the_tables_constants_reach_a_callee():
    text = '[prime.t]\nvalue = "2^127-1"\nformulas = ["f"]\nconstants.beta = -2\n'
    made = parse_catalog(text + table("f", "r, t = fp2_sqr(x, y)")).resolve("t")
    assert results(made, [X, Y, 0]) == [(X * X - 2 * Y * Y) % P]


def test_a_manifest_with_bad_calls_fails():
    made = catalog("r = cube(x)").resolve("t")
    cube, f = made.formulas
    assert check_formulas(made).failures == []
    for formulas, message in (
        ((f,), "cube"),
        ((replace(cube, code="y = cube(x)"), f), "cube calls itself"),
    ):
        (failure,) = check_formulas(replace(made, formulas=formulas)).failures
        assert re.match(f"manifest: the formula .*{message}", failure)


@pytest.mark.parametrize(
    ("prime", "calls"), [("bn254_fp", {"fp12_mul"}), ("bls12_381_fp", {"fp6_mul", "fp12_mul"})]
)
def test_cost_decides_between_a_kernel_and_calls(prime, calls):
    (plan,) = limbsmith.explain(prime, backends="maax", formulas="fp12_mul").backends
    assert plan.calls.keys() == calls
    assert plan.counts["fp12_mul"]["products"] == 72
