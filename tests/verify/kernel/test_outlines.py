"""A loop of calls is proved for every length, and no loop that strays for some length is."""

import pytest

import needs
from limbsmith import toolchain
from limbsmith.model.statements.outline import LEFT, LENGTH, Call, Loop, Outline, Word
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.kernel.outlines import prove_outline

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
X, NEXT = Word("x"), Word("s", per_done=31)
BODY = (
    Call("start", (X,)),
    Loop(Call("step", (X, NEXT, Word(offset=31))), 31, 31),
    Call("step", (X, NEXT, LEFT)),
    Call("end", (Word("r"), X)),
)
OUTLINE = Outline("f", ("r", "s", LENGTH), BODY, {"x": 40})


def verdict(work, change=("", ""), compiler="gcc", level="-O2"):
    assert change[0] in SOURCE
    (work / "f.c").write_text(SOURCE.replace(*change, 1))
    builder = toolchain.compiler(needs.tool(compiler))
    flags = [level, "-fno-stack-protector"]
    return prove_outline(
        load(toolchain.compile_object(work / "f.c", work / "f.o", flags, builder)),
        OUTLINE,
        None,
        (),
    )


@pytest.mark.parametrize(
    ("compiler", "level"),
    [("gcc", "-O2"), ("gcc", "-O0"), ("clang", "-O2"), ("aarch64-linux-gnu-gcc", "-O2")],
)
def test_the_loop_is_proved(compiler, level, tmp_path):
    found = verdict(tmp_path, compiler=compiler, level=level)
    assert found.proved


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
