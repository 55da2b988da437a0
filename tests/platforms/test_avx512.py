"""The IFMA back ends are built only by compilers that can, and run only where the CPU can."""

import re

import pytest

import needs
from folders import IFMA
from limbsmith import toolchain
from limbsmith.spec import Montgomery, Prime, Target
from selftests import WARNINGS, build, checked

TINY = Target("tiny", "tiny", Prime(61, 1), Montgomery(10, 4, 3))
AVX2, F, DQ, VL, MULTIPLY_ADD = (1 << bit for bit in (5, 16, 17, 31, 21))
ALL = AVX2 | F | DQ | VL | MULTIPLY_ADD


@pytest.fixture
def tiny(generated):
    needs.cpu("x86-64")
    return generated(TINY, ("portable", *IFMA))


@pytest.mark.parametrize(
    ("extended", "xcr0", "supported"),
    [
        (ALL, 0xE7, True),
        *((ALL, 0xE7 ^ 1 << state, False) for state in (1, 2, 5, 6, 7)),
        *((ALL ^ feature, 0xE7, False) for feature in (AVX2, F, DQ, VL, MULTIPLY_ADD)),
    ],
)
def test_the_cpu_and_the_system_must_both_agree(tiny, extended, xcr0, supported, tmp_path):
    """The probe's own source, with made-up answers in place of its two instructions."""
    answers = {
        "cpuid": f"r[0] = 7, r[1] = leaf == 7 ? {extended} : 0, r[2] = 3 << 27;",
        "xgetbv": f"low = {xcr0}, high = 0;",
    }
    source = (tiny.path / "tiny_cpu.c").read_text()
    for instruction, answer in answers.items():
        source, count = re.subn(rf'__asm__ volatile\("{instruction}".*;', answer, source)
        assert count == 1
    asked = re.search(r"ifma_supported\(void\)\s*{\s*(.*)", (tiny.path / "tiny.c").read_text())[1]
    main = f"static int ask(void) {{ {asked} }} int main(void) {{ return ask() != {supported:d}; }}"
    (tmp_path / "probe.c").write_text(source + main)
    flags = ["-iquote", str(tiny.path)]
    program = toolchain.build_program([tmp_path / "probe.c"], tmp_path / "probe", flags)
    assert toolchain.run([program]) == ""


@pytest.mark.parametrize(
    "command",
    [
        "gcc -U__GNUC__ -D__GNUC__=8",
        pytest.param("clang -w -U__clang_major__ -D__clang_major__=9", marks=pytest.mark.slow),
        pytest.param("gcc -DTINY_NO_IFMA", marks=pytest.mark.slow),
    ],
)
def test_an_old_compiler_builds_the_rest(tiny, command, tmp_path):
    program = build(tiny, tmp_path, command.split())
    assert checked(toolchain.run([program])) == {"portable"}
    assert "%zmm" not in toolchain.run([needs.tool("objdump"), "-d", program])


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["gcc -O2 -std=c99 -masm=intel", "clang -O2 -masm=intel", "g++ -O1", "clang -Os"]
)
def test_they_build_cleanly_and_an_older_cpu_never_runs_them(tiny, command, tmp_path):
    program = build(tiny, tmp_path, [*command.split(), *WARNINGS])
    assert "vpmadd52luq" in toolchain.run([needs.tool("objdump"), "-d", program])
    older = [needs.tool("qemu-x86_64"), "-cpu", "EPYC", program]
    assert checked(toolchain.run(older)) == {"portable"}
    needs.cpu("avx512ifma")
    assert checked(toolchain.run([program])) == {"portable", *IFMA}


@pytest.mark.slow
def test_apple_never_gets_them(tiny):
    def code(target):
        built = tiny.objects("*.c", f"{needs.tool('clang')} --target={target}", ["-ffreestanding"])
        return toolchain.run([needs.tool("llvm-objdump"), "-d", *built])

    assert "%zmm" in code("x86_64-linux-gnu")
    assert not re.search(r"%zmm|%k\d", code("x86_64-apple-macos13"))


@pytest.mark.slow
def test_a_tail_goes_where_it_is_cheapest(generated, tmp_path):
    needs.cpu("avx512ifma")
    folder, spy = generated("curve25519", IFMA), tmp_path / "spy.c"
    single, batch = "curve25519_ifma_scalarmult", "curve25519_ifma_batch_scalarmult_batch"
    spy.write_text(
        f"""#include <stdio.h>
        #include "{folder.path}/curve25519.h"
        int __wrap_{single}(void) {{ return !printf("single "); }}
        int __wrap_{batch}(void *r, void *k, void *u, size_t n) {{ return !printf("%zu ", n); }}
        static uint8_t k[32 * 20];
        int main(void) {{
            for (size_t n = 0; n < 20; n++)
                puts(curve25519_scalarmult_batch(k, k, k, n) ? "refused" : "");
        }}
        """
    )
    flags = [f"-Wl,--wrap={single},--wrap={batch}"]
    program = toolchain.build_program([spy, *folder.objects()], tmp_path / "spy", flags)
    calls = [line.split() for line in toolchain.run([program]).split("\n")]
    assert calls[:4] == [[], ["single"], ["single"] * 2, ["3"]]
    assert [calls[n] for n in (8, 9, 11, 18)] == [
        ["8"],
        ["8", "single"],
        ["11"],
        ["16", "single", "single"],
    ]
