"""Folds over several arrays of elements: a sum of products, and a sum item by item."""

import pytest

from limbsmith import toolchain
from limbsmith.contract import Bound, Element
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.kernel.functions import Numbers, Statement, prove_functions
from limbsmith.verify.kernel.functions.folds import Call, Fold, Outline, Sweep, Total

SOURCE = """
#include <stddef.h>
#define HIDE(x) __asm__("" : "+r"(x))
typedef struct { unsigned long limb[4]; } fe;
void clear(fe *), copy(fe *, const fe *);
void add(fe *, const fe *, const fe *), add_product(fe *, const fe *, const fe *);
void dot(fe *r, const fe *a, const fe *b, size_t n)
{
    fe x;
    clear(&x);
    for (size_t i = 0; i < n; i++) {
        HIDE(i);
        add_product(&x, &a[i], &b[i]);
    }
    copy(r, &x);
}
void sums(fe *r, const fe *a, const fe *b, size_t n)
{
    while (n--) {
        HIDE(n);
        add(&r[n], &a[n], &b[n]);
    }
}
"""
ONE = (Element("x", "x", Bound.of_value(2**256 - 1)),)
R, X = Numbers("r", 32, writes=ONE), Numbers("x", 32, ONE, ONE)
A, B = Numbers("a", 32, ONE), Numbers("b", 32, ONE)
CALLEES = [
    Statement("clear", (R,), lambda _: [[0]]),
    Statement("copy", (R, A), lambda _, a: [a]),
    Statement("add", (R, A, B), lambda _, a, b: [[a[0] + b[0]]], aliases=("r", "a", "b")),
    Statement("add_product", (X, A, B), lambda _, x, a, b: [[x[0] + a[0] * b[0]]]),
]
PRODUCTS = Sweep(Call("add_product", ("x", "a", "b")), invariant=lambda _, total: {"x": total})
FOLDS = [
    Fold(
        "dot",
        (R, A, B),
        arrays=("a", "b"),
        total=Total(0, lambda _, total, a, b: total + a[0] * b[0]),
        outline=Outline((Call("clear", ("x",)), PRODUCTS, Call("copy", ("r", "x"))), {"x": 32}),
    ),
    Fold(
        "sums",
        (R, A, B),
        arrays=("r", "a", "b"),
        each=lambda _, a, b: [[a[0] + b[0]]],
        outline=Outline((Sweep(Call("add", ("r", "a", "b")), descending=True),)),
    ),
]


@pytest.mark.parametrize(
    ("old", "new", "unproved"),
    [
        ("", "", []),
        ("size_t i = 0", "size_t i = 1", ["dot"]),
        ("&b[i]", "&b[(unsigned)i]", ["dot"]),
        ("&b[n]", "&a[n]", ["sums"]),
    ],
)
def test_loops_over_arrays(old, new, unproved, tmp_path):
    (tmp_path / "f.c").write_text(SOURCE.replace(old, new))
    built = toolchain.compile_object(
        tmp_path / "f.c", tmp_path / "f.o", ["-O2", "-fno-stack-protector"]
    )
    target = packaged_catalog().resolve("curve25519")
    verdicts = prove_functions([built], target, FOLDS, given=CALLEES)
    assert [verdict.symbol for verdict in verdicts if not verdict.proved] == unproved
