"""Folds over several arrays of elements: a sum of products, and a sum item by item."""

from dataclasses import replace

import pytest

from limbsmith import toolchain
from limbsmith.contract import Bound, Element
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.kernel.functions import Numbers, Statement, prove_functions
from limbsmith.verify.kernel.functions.folds import COUNT, Call, Fold, Outline, Sweep, Total
from limbsmith.verify.kernel.functions.outline_lemma import prove_lemma
from limbsmith.verify.kernel.functions.statement import repeated
from limbsmith.verify.kernel.verdict import NotProvedError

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


HORNER = Total(0, lambda _, total, a: 3 * total + a[0])
STEP = Statement("step", (X, A), lambda _, x, a: [[3 * x[0] + a[0]]])
PAIR = Statement("pair", (X, repeated(A, 2)), lambda _, x, a: [[9 * x[0] + 3 * a[0] + a[1]]])
EACH = Fold(
    "each", (X, A), ("a",), Outline((replace(PRODUCTS, call=Call("step", ("x", "a"))),)), HORNER
)


@pytest.mark.parametrize(
    ("pair", "each", "fault"),
    [
        (PAIR, EACH, None),
        (replace(PAIR, meaning=lambda _, x, a: [[9 * x[0] + 3 * a[1] + a[0]]]), EACH, "the step"),
        (PAIR, replace(EACH, total=Total(0, lambda _, x, a: x + a[0])), "the step"),
        (PAIR, replace(EACH, total=replace(HORNER, descending=True)), "the other way"),
        (PAIR, replace(STEP, symbol="each"), "skips items"),
    ],
)
def test_whole_pieces_and_the_rest_must_both_take_the_steps(pair, each, fault):
    rest = Call("each", ("x", "a", COUNT))
    sweep = replace(PRODUCTS, call=Call("pair", ("x", "a")), piece=2, rest=rest)
    outline = Outline((Call("clear", ("x",)), sweep, Call("copy", ("r", "x"))), {"x": 32})
    known = {claim.symbol: [claim] for claim in (*CALLEES, STEP, pair, each)}
    target, fold = packaged_catalog().resolve("2^89-1"), Fold("f", (R, A), ("a",), outline, HORNER)
    if fault:
        with pytest.raises(NotProvedError, match=fault):
            prove_lemma(target, fold, known)
    else:
        prove_lemma(target, EACH, known)
        prove_lemma(target, fold, known)
