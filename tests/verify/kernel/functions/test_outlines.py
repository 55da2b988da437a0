"""A loop of calls is proved for every length, and no loop that strays for some length is."""

from dataclasses import replace

import pytest

import needs
from limbsmith import toolchain
from limbsmith.api import field, field_parts
from limbsmith.api.function import Total
from limbsmith.contract import Bound, Element
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.functions.elements import stated
from limbsmith.verify.kernel.functions import Numbers, Public, String, prove_functions
from limbsmith.verify.kernel.functions.folds import COUNT, Call, Fold, Outline, Sweep

SOURCE = """
#include <stddef.h>
#define HIDE(x) __asm__("" : "+r"(x))
void start(char *x), step(char *x, const char *s, size_t n), end(char *r, char *x);
void f(char *r, const char *s, size_t n)
{
    char x[40];
    start(x);
    for (; n > 31; s += 31) {
        n -= 31;
        HIDE(n);
        step(x, s, 31);
    }
    step(x, s, n);
    end(r, x);
}
"""
ELEMENT = (Element("x", "x", Bound.of_value(2**320 - 1)),)
X, R = Numbers("x", 40, ELEMENT, ELEMENT), Numbers("r", 40, writes=ELEMENT)
CALLEES = [
    stated("start", (R,), lambda _: 0),
    stated("end", (R, replace(X, writes=())), lambda _, x: x),
    *(
        stated(
            "step",
            (X, String("s", "in", n), Public("n", n)),
            lambda f, x, s, _: field_parts.append(f, x, field_parts.reverse(f, s)),
        )
        for n in range(32)
    ),
]
BODY = (
    Call("start", ("x",)),
    Sweep(Call("step", ("x", "s", COUNT)), piece=31, invariant=lambda _, total: {"x": total}),
    Call("end", ("r", "x")),
)
FOLD = Fold(
    "f", (R, String("s", "in", 1)), ("s",), Outline(BODY, {"x": 40}), Total(0, field.horner)
)


def verdict(work, change=("", ""), compiler="gcc", level="-O2", fold=FOLD):
    assert change[0] in SOURCE
    (work / "f.c").write_text(SOURCE.replace(*change, 1))
    builder = toolchain.compiler(needs.tool(compiler))
    built = toolchain.compile_object(
        work / "f.c", work / "f.o", [level, "-fno-stack-protector"], builder
    )
    target = packaged_catalog().resolve("curve25519")
    (found,) = prove_functions([built], target, [fold], given=CALLEES)
    return found


@pytest.mark.parametrize(
    ("compiler", "level"),
    [("gcc", "-O2"), ("gcc", "-O0"), ("clang", "-O2"), ("aarch64-linux-gnu-gcc", "-O2")],
)
def test_the_loop_is_proved(compiler, level, tmp_path):
    found = verdict(tmp_path, compiler=compiler, level=level)
    assert (found.reason, found.relies) == ("", ("end", "start", "step"))


def test_code_that_follows_its_outline_must_still_add_up(tmp_path):
    little_endian = replace(FOLD, total=replace(FOLD.total, descending=True))
    assert not verdict(tmp_path, fold=little_endian).proved


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("n > 31", "n > 32", "argument 3 of step"),
        ("n > 31", "n >= 31", "cannot tell where"),
        ("n > 31", "(unsigned)n > 31", "cannot tell where"),
        ("n > 31", "n > 31 && n != 1000003", "cannot tell where"),
        ("s += 31", "s += 31 + (n == (size_t)1 << 40)", "cannot tell where"),
        ("step(x, s, 31);", "step(x, s, 31); x[39] = 0;", "writes to its buffer x"),
        ("step(x, s, 31);", "step(x, s, 31); x[1] = x[0];", "writes to its buffer x"),
        ("step(x, s, n);", "char old = *x; step(x, s, n); *x = old;", "writes to its buffer x"),
        ("step(x, s, 31);", "step(x, s, 31); *r = 0;", "writes to its input r"),
        ("step(x, s, n);", "if (n) step(x, s, n);", "calls end out of turn"),
        ("end(r, x);", "if (n != 31) end(r, x);", "may return before it calls end"),
        ("end(r, x);", "end(r, x); start(x);", "calls start out of turn"),
        ("char x[40];", "char x[8];", "does not preserve"),
        ("start(x);", 'start(x); __asm__("vpaddq %ymm0, %ymm0, %ymm0");', "avx"),
        ("char x[40];", "static char x[40];", "argument 1 of start"),
        ("char x[40];", "_Alignas(64) char x[40];", "realigns its stack"),
        ("void f(", "static __attribute__((used)) void f(", "local"),
    ],
)
def test_a_loop_that_strays_is_not_proved(old, new, reason, tmp_path):
    found = verdict(tmp_path, (old, new))
    assert not found.proved
    assert not found.violation
    assert reason in found.reason


def test_a_fault_that_needs_many_rounds_is_found(tmp_path):
    late = "for (unsigned char i = 0; n > 31; s += 31 + (++i == 0))"
    assert not verdict(tmp_path, ("for (; n > 31; s += 31)", late)).proved


@pytest.mark.parametrize(("cleared", "left"), [(0, 40), (39, 1), (40, 0)])
def test_what_a_callee_leaves_in_a_scratch_buffer_must_be_wiped(cleared, left, tmp_path):
    wipe = f"for (int i = 0; i < {cleared}; i++) ((volatile char *)x)[39 - i] = 0;"
    (theorem,) = verdict(tmp_path, ("end(r, x);", f"end(r, x); {wipe}")).theorems
    below_its_frame = dict(theorem.stack.calls)["end"]
    assert below_its_frame - theorem.stack.wiped >= left
    assert (theorem.stack.wiped == below_its_frame) == (not left)
