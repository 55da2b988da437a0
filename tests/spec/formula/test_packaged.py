"""Each packaged formula against its definition: by SymPy, then on every point of small curves."""

from itertools import product

import pytest
import sympy

from limbsmith import InputError
from limbsmith.model.formula import evaluate, rows
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.spec.formula.constants import settled

CATALOG = packaged_catalog()
CURVES = [name for name in CATALOG.formula_names() if not name.startswith("fp")]
RING, Y1, Y2, X1, X2, Z1, Z2, A, B, BETA = sympy.ring("y1 y2 x1 x2 z1 z2 a b beta", sympy.ZZ)


def expanded(name, values, **constants):
    """The outputs as polynomials over the integers, with the constants left as symbols."""
    formula = CATALOG.formula(name)
    given = dict(zip(formula.taken, values, strict=True)) | constants
    steps, outputs = rows(formula)
    found = []
    for kind, x, *y in steps:
        if kind in ("name", "number"):
            found.append(values[0].ring(given.get(x, x)))
        elif kind == "call":
            found.append(expanded(x, [found[i] for i in y], **constants))
        elif kind == "result":
            found.append(found[x][y[0]])
        elif kind == "^":
            found.append(found[x] ** y[0])
        else:
            a, b = found[x], found[y[0]]
            found.append(a * b if kind == "*" else a + b if kind == "+" else a - b)
    return [found[i] for i in outputs]


def a_of(name, otherwise):
    return {"a3": -3, "a0": 0}.get(name.rpartition("_")[2], otherwise)


def test_fp2_multiplies_modulo_i_squared_minus_beta():
    i = Z1  # the leading variable of the divisor
    for name, other in (("fp2_mul", (X2, Y2)), ("fp2_sqr", ())):
        r0, r1 = expanded(name, (X1, Y1, *other), beta=BETA)
        b0, b1 = other or (X1, Y1)
        assert ((X1 + Y1 * i) * (b0 + b1 * i)).rem(i**2 - BETA) == r0 + r1 * i


@pytest.mark.parametrize("degree", [6, 12])
def test_the_towers_multiply_modulo_their_polynomials(degree):
    _, w, v, i, beta, xi, *x = sympy.ring(f"w,v,i,beta,xi,a:{degree},b:{degree}", sympy.ZZ)
    basis = [w**c * v**b * i**a for c in range(degree // 6) for b in range(3) for a in range(2)]

    def element(coefficients):
        return sum(c * unit for c, unit in zip(coefficients, basis, strict=True))

    wanted = (element(x[:degree]) * element(x[degree:])).rem([w**2 - v, v**3 - xi - i, i**2 - beta])
    assert element(expanded(f"fp{degree}_mul", x, beta=beta, xi=xi)) == wanted


@pytest.mark.parametrize(
    ("prime", "own", "beta", "xi"),
    [
        ("bls12_381_fp", {}, "-1", "1"),
        ("bn254_fp", {}, "-1", "9"),
        ("bls12_377_fp", {"beta": "-5"}, "-5", "0"),
    ],
)
def test_the_default_tower_is_the_usual_one(prime, own, beta, xi):
    (formula,) = settled([CATALOG.formula("fp12_mul")], CATALOG.resolve(prime).prime.p, own)
    assert dict(formula.constants) == {"beta": beta, "xi": xi}


def test_a_tower_that_is_no_field_is_refused():
    with pytest.raises(InputError, match=r"is a square or a cube in Fp2; use one such as 9"):
        settled([CATALOG.formula("fp6_mul")], CATALOG.resolve("bn254_fp").prime.p, {"xi": "1"})


@pytest.mark.parametrize("name", CURVES)
def test_it_is_the_chord_or_tangent_rule(name):
    a, jacobian = RING(a_of(name, A)), name.startswith("jacobian")
    curve = [y**2 - x**3 - a * x - B for x, y in ((X1, Y1), (X2, Y2))]

    def scaled(x, y, z):
        return (x * z**2, y * z**3, z) if jacobian else (x * z, y * z, z)

    if "double" in name:
        other, x2, rise, run = (), X1, 3 * X1**2 + a, 2 * Y1
    else:
        other, x2, rise, run = (
            (X2, Y2) if "mixed" in name else scaled(X2, Y2, Z2),
            X2,
            Y2 - Y1,
            X2 - X1,
        )
    x, y, z = expanded(name, (*scaled(X1, Y1, Z1), *other), a=a, b=B)
    x3 = rise**2 - (X1 + x2) * run**2  # over run^2, and y3 over run^3
    y3 = rise * (X1 * run**2 - x3) - Y1 * run**3
    under_x, under_y = (z**2, z**3) if jacobian else (z, z)
    assert z.rem(curve) != 0
    assert (x * run**2 - x3 * under_x).rem(curve) == 0
    assert (y * run**3 - y3 * under_y).rem(curve) == 0


P = 23


def group(a, b):
    """The points of a curve modulo P, None being the neutral element, and their sum."""

    def add(p, q):
        if not (p and q):
            return p or q
        if p[0] == q[0] and (p[1] + q[1]) % P == 0:
            return None
        rise, run = (3 * p[0] ** 2 + a, 2 * p[1]) if p == q else (q[1] - p[1], q[0] - p[0])
        slope = rise * pow(run, -1, P)
        x = (slope**2 - p[0] - q[0]) % P
        return x, (slope * (p[0] - x) - p[1]) % P

    plane = product(range(P), repeat=2)
    return [None, *((x, y) for x, y in plane if (y * y - x**3 - a * x - b) % P == 0)], add


@pytest.mark.parametrize("name", CURVES)
def test_it_fails_for_just_the_inputs_that_the_docs_name(name):
    a, jacobian = a_of(name, 5), name.startswith("jacobian")
    wx, wy = (2, 3) if jacobian else (1, 1)

    def held(point, z):
        if point is None:
            return (z * z, z**3, 0) if jacobian else (0, z, 0)
        return point[0] * z**wx, point[1] * z**wy, z

    def holds(x, y, z, point):
        if point is None:
            return z == 0 and y != 0 and (y * y - x**3) % P == 0 if jacobian else x == z == 0 != y
        return z != 0 and (x, y, z) == tuple(value % P for value in held(point, z))

    for b in (b for b in range(1, 4) if (4 * a**3 + 27 * b * b) % P):
        points, add = group(a, b)
        (formula,) = settled([CATALOG.formula(name)], P, {"a": str(a), "b": str(b)})
        for p, q in product(points, points[1:] if "mixed" in name else points):
            other = () if "double" in name else q if "mixed" in name else held(q, 7)
            if "double" in name and p != q:
                continue
            if jacobian:
                fails = "add" in name and (p == q or p is None or q is None)
            else:
                gap = add(p, q and (q[0], -q[1] % P))
                fails = gap is not None and gap[1] == 0  # p - q has order 2
            result = evaluate(formula, P, (*held(p, 3), *other))
            assert holds(*result, add(p, q)) != fails, (
                b,
                p,
                q,
            )
