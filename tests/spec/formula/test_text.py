"""A formula's text and table, as people type them, and both of its readers."""

import re
from fractions import Fraction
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
from random_formulas import sample, target

P = 2**127 - 1
X, Y, Z = 1234567, 2**100 + 3, P - 5


def spec(code, name="f", prime="", **keys):
    keys = {"inputs": '["X1", "Y1", "Z1"]', "outputs": '["r"]', "bits": '["s"]'} | keys
    table = "".join(f"{key} = {value}\n" for key, value in keys.items())
    head = f'[prime.t]\nvalue = "2^127-1"\nformulas = ["{name}"]\n{prime}'
    return f"{head}[formula.{name}]\n{table}code = '''\n{code}\n'''\n"


def results(formula, values, p=P):
    """What both readers make of it, which must be the same."""
    program = written_program(formula, p, 1 << 32)
    compiled = interpret(program, p, dict(zip(program.inputs, values, strict=True)))
    assert compiled == evaluate(formula, p, values)
    return compiled


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("r = X1^2 - 3*Y1**2", X**2 - 3 * Y**2),
        ("r = 3(X₁ − Z₁²)(X₁ + Z₁²)", 3 * (X * X - Z**4)),
        ("r = 2X1·Y1 – 8Y1⁴ × Z1", 2 * X * Y - 8 * Y**4 * Z),
        ("r = -X1^2 - -Y1*+Z1", -X * X + Y * Z),
        ("r = X1^2^3 + (X1^2)^{3} + X1^(1 + 2) Y1 + Y1^0", X**8 + X**6 + X**3 * Y + 1),
        ("r = X1 - Y1 - Z1 + 2^130*X1 + 0x10 + 010", X - Y - Z + 2**130 * X + 26),
        ("1. t ← X1 · Y1   2. t ← t + t\r\n3. r ← t − Z1", 2 * X * Y - Z),
        ("λ := X1²; x' = λ*λ, r = x′ + 1.", X**4 + 1),
        ("# a = b\nlambda = X1 // 1M, it's /* \"\nr = lambda /* c = d */ * Y1 # \\", X * Y),
        ("r = X1*Y1 +\n    Z1\n    - 1", X * Y + Z - 1),
        ("X1 = X1 + 1\nX1 = X1*X1\nr = X1", (X + 1) ** 2),
        ("r = 2 select(s, X1, -Y1)^3 - select(s, 5, 7)", -2 * Y**3 - 7),
        ("r\u00a0=\u200bX1\u2009*\tY1\ufeff", X * Y),
        ("r = Y1", Y),
        ("r = X1 /* of two\n lines: t = 3 */ + Y1\n/* r = 0\n*/", X + Y),
        ("r = X1 (Y1 + 1)  (Z1 + 2) * (3)  // 2M + 1S", X * (Y + 1) * (Z + 2) * 3),
        ("r = X1 + // Y1\n Z1 // Z1, as in 2.1\n// 2*X1", X + Z),
        (r"$r = X_{1} \cdot Y_1^{2} - 3\times Z1$", X * Y * Y - 3 * Z),
        (r"\[ r = 4X_1Y_1 - \left(X_{1}+Z_1\right)^2\,Y_{1} \]", 4 * X * Y - (X + Z) ** 2 * Y),
        (r"1. $\lambda_{1}' \gets X_1$, 2. $r := \lambda_1'\mathrm{Y}_1$ # \frac", X * Y),
        (
            "\\begin{align*}\n\\alpha &= X_1^2 \\tag{3} \\\\\n\\mathit{AA} &= 2\\alpha\\alpha \\\\"
            "\nr &= \\mathit{AA}Y_1 \\\\ &\\quad - \\alpha.\n\\end{align*}",
            2 * X**4 * Y - X * X,
        ),
    ],
)
def test_text_as_it_is_printed(code, value):
    made = parse_catalog(spec(code)).resolve("t")
    assert results(made.formulas[0], [X, Y, Z, 1]) == [value % P]
    assert parse_catalog(to_toml(made)).resolve("t") == made


@pytest.mark.parametrize("code", [r"r = a_{1} \times \beta", r"$r = \beta\cdot a1$"])
def test_latex_in_double_quotes_with_names_as_declared(code):
    text = spec(code, inputs='["a_1", "beta"]').replace("'''", '"""')
    (formula,) = parse_catalog(text).resolve("t").formulas
    assert results(formula, [X, Y, 0]) == [X * Y % P]


def test_latex_cannot_tell_two_spellings_of_a_subscript_apart():
    with pytest.raises(InputError, match="in LaTeX, a1 and a_1 are one name"):
        parse_catalog(spec("r = a_{1}", inputs='["a1", "a_1"]')).resolve("t")


def test_random_formulas_agree_with_python():
    samples = [sample(seed, 1 + seed) for seed in range(60)]
    for each, formula in zip(samples, target("2^127-1", samples).formulas, strict=True):
        random = Random(each.name)
        values = [random.randrange(P) for _ in formula.taken]
        values += [random.getrandbits(1) for _ in formula.bits]
        assert results(formula, values) == each.run(P, values)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("t = X1\nr = t*Y2", 'line 2, column 7 (line 10, column 7 of the file), in "r = t*Y2"'),
        ("r = Y11", "did you mean Y1^1 or Y1?"),
        ("r = X1Y1", "did you mean X1*Y1"),
        ("r = t + 1\nt = X1", "t is used before it is assigned on line 2"),
        ("r = X1/Y1", 'column 7 (line 9, column 7 of the file), in "r = X1/Y1": a formula cannot'),
        ("r = X1 // 2", "cannot divide"),
        ("r = (X1 + Y1)//2 + X1", "this // may start a comment or divide"),
        ("r = X1 // (Y1 - 1) * Z1  # exact", "may start a comment or divide"),
        ("t = X1 // 2 + Y1; r = t\nr = t", "may start a comment or divide"),
        ("r = X1//2 + typo", "may start a comment or divide"),
        ("r = X1² − 8Y1        (3)", "(3) may be a factor, or an equation's number or a cost"),
        ("r = X1(12).", "(12) may be a factor"),
        ("r = X1 (3-1)\n + Y1", "(3-1) may be a factor"),
        ("M = X1\nS = Y1\nr = M*S    (1M)", "(1M) may be a factor"),
        ("M = X1\nS = Y1\nr = M*S (2M + 1S)", "(2M+1S) may be a factor"),
        ("M = X1\nr = X1*Y1\tM", "M may be a factor"),
        ("a = X1\nr = a + Y1 (2a)", "(2a) may be a factor"),
        (r"$r = X_1 \qquad (4)$", "(4) may be a factor"),
        (r"r = \frac{X_1}{2}", "cannot divide"),
        (r"r = X_1 \oplus Y_1", 'cannot read the LaTeX "\\oplus"'),
        (r"$r = X_1 & Y_1$", "did not expect"),
        ("r = X1 /* never closed\n + Y1", "this comment is not closed"),
        ("r = X1^-1", "cannot divide"),
        ("r = X1⁻¹", "cannot divide"),
        ("r = 0.5*X1", "a number must be whole"),
        ("R = X1", "the output r is never set; did you mean r for R?"),
        ("", "the output r is never set; add `r = ...`"),
        ("r = (X1 + Y1)2", "did you mean ^2 or *2?"),
        ("r = X1\nY1", "write one assignment a line"),
        ("r = X1\nr += Y1", "write `r = r + ...`"),
        ("r = X1 % 2", "modulo p already"),
        ("r = X1[0]", "use round brackets"),
        ("r = (X1 + Y1", "this bracket is not closed"),
        ("r = X1 +", "did not expect the end"),
        ("r = s*X1", "s is a bit"),
        ("r = select(X1, Y1, Z1)", "is not one of the bits"),
        ("r = X1^Y1", "an exponent must be written in numbers"),
        ("r = X1²^3", "a power of a power"),
        ("r = sqrt(X1)", "there is no function"),
        ("r = __import__('os')", "there is no function"),
        ("r = X1 */ abort(); /* */", "cannot divide"),
        ("r = X1^65537", "limit of 65536"),
        ("r = X1^9^9^9", "limit of 65536"),
        ("r = 9^9999", "limit of 4096 bits"),
        ("r = " + "(" * 40 + "X1" + ")" * 40, "limit of 32"),
        ("r = X1\n" + "r = r*r\n" * 4001, "limit of 4000 operations"),
        ("r = X1\n" * 15000, "limit of 100000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_text_is_refused_with_its_place(code, message):
    with pytest.raises(InputError, match=r"\[formula\.f\] code: line \d+, column \d+") as error:
        parse_catalog(spec(code)).resolve("t")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"name": "mul"}, "line 4, column 10: the name mul clashes in C with the library's own"),
        ({"name": "fe_half"}, "use my_fe_half"),
        ({"name": "a-b"}, "as in a_b"),
        ({"inputs": '["X1", "int"]'}, "line 5, column 18: the name int clashes with a keyword"),
        ({"inputs": '["X1", "uint64_t"]'}, "a type or macro"),
        ({"inputs": '["X1", "r"]'}, "two arguments have it"),
        ({"inputs": '["X1", "y);"]'}, "not a C identifier"),
        ({"inputs": '{ a = ["X1", "*/"] }'}, "is no name"),
        ({"inputs": '{ a = ["X1", "X1"] }'}, "the name X1 is taken"),
        ({"inputs": "[]"}, "inputs lacks an element"),
        ({"inputs": "{ a = 2 }"}, "must list names"),
        ({"inputs": str([f"X{i}" for i in range(31)])}, "33 arguments pass the limit of 32"),
        ({"inputs": f"{{ a = {[f'X{i}' for i in range(65)]} }}"}, "limit of 64"),
        ({"constants": "{ X1 = 2 }"}, "the name X1 is taken"),
        ({"constants": "{ k = 0.5 }"}, "a decimal fraction"),
        ({"constants": '{ k = "given" }'}, "add constants = { k = ... }"),
        ({"constants": "{ beta = 1 }", "prime": "constants = { bta = 2 }\n"}, "did you mean beta?"),
        ({"title": '"*/ x"'}, "title"),
        ({"input": '["x"]'}, "did you mean inputs?"),
    ],
)
def test_bad_tables_are_refused(keys, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_catalog(spec("r = X1", **keys)).resolve("t")


def test_constants_are_expressions_that_the_target_may_overrule():
    keys = {"constants": '{ b = 5, b3 = "3*b", half = "(p + 1)/2" }', "prime": "constants.b = -7\n"}
    (formula,) = parse_catalog(spec("r = b3*X1 + 2*half", **keys)).resolve("t").formulas
    assert results(formula, [X, Y, Z, 0]) == [(-21 * X + 1) % P]


def test_fp2_takes_a_non_residue():
    def beta(prime, more=""):
        text = f'[prime.t]\nvalue = "{prime}"\nformulas = "FP2_sqr"\n{more}'
        return dict(parse_catalog(text).resolve("t").formulas[0].constants)["beta"]

    assert (beta("2^127-1"), beta("2^255-19")) == ("-1", "2")
    assert beta("2^255-19", "constants = { beta = -2 }") == "-2"
    with pytest.raises(InputError, match="is a square modulo p; use a non-residue, such as 2"):
        beta("2^255-19", "constants = { beta = -1 }")
    with pytest.raises(InputError, match="did you mean fp2_mul"):
        as_target("2^127-1", formulas="fp2_mult")


def test_a_python_function_is_written_down():
    def turn(a: tuple[int, int], r, flip, k=Fraction(1, 2)):
        x, y = a
        return limbsmith.select(flip, x, -y) ** 3 * k, sum(a) - 2**70 * r, 5 - x

    (formula,) = as_target("2^127-1", formulas=turn).formulas
    assert (formula.arguments, formula.bits) == (("r_", "a", "r", "flip"), ("flip",))
    wanted = turn((X, Y), Z, 1, (P + 1) // 2)
    assert results(formula, [X, Y, Z, 1]) == [value % P for value in wanted]
    named = limbsmith.formula(lambda a, b: (b, (a[0], b)), "f", arrays={"a": 1}, outputs=["u", "v"])
    assert results(named, [X, Y]) == [Y, X, Y]
    assert [group.is_array for group in named.outputs + named.inputs] == [False, True, True, False]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda a, b: a if b else -a, "branch on a secret"),
        (lambda a, b: a == b, "branch on a secret"),
        (lambda a, b: a / b, "cannot divide"),
        (lambda a, b: a ^ 2, "written **"),
        (lambda a, b: a * 0.5, "neither an element nor an integer"),
        (lambda a, b: a[0], "annotate an array"),
        (lambda a, b: a**b, "an exponent must be written in numbers"),
        (lambda a, b: None, "returns nothing"),
    ],
)
def test_a_function_that_is_no_formula_is_refused(function, message):
    with pytest.raises(InputError, match=re.escape(message)):
        limbsmith.formula(function, "f")
