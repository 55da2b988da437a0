"""Printed kernels, compiled without warnings and run against the model from their contracts."""

import re
import subprocess

import pytest

import needs
from limbsmith import toolchain
from limbsmith.compiler import backends
from limbsmith.compiler.arithmetic.datapath import AVX2
from limbsmith.compiler.arithmetic.unsaturated import layouts, unsaturated
from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.c.portable import Portable
from limbsmith.compiler.codegen.c.source import print_source
from limbsmith.compiler.kernels.batch import batch
from limbsmith.compiler.kernels.field import field_kernels
from limbsmith.compiler.kernels.ladder import step_kernel, step_program
from limbsmith.compiler.kernels.lanes import lane_step_kernel, lane_step_plan
from limbsmith.spec import Kummer, Montgomery, Prime, Target
from limbsmith.verify.claims.malformed import malformed
from limbsmith.verify.testing.harness import Harness
from limbsmith.verify.testing.trials import first_fault

STRICT = ("-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror")
slow = pytest.mark.slow
CASES = [
    pytest.param(Prime(130, 5), Montgomery((1 << 130) - 5 - 4698, 4, 3), "cc", id="negative A"),
    pytest.param(Prime(89, 1), Kummer(20, 81, 8, 1 << 70), "cc", id="large base"),
    pytest.param(Prime.of(2**61 - 2**40 - 2**33 + 3**9), Montgomery(6, 4, 3), "cc", id="no fold"),
    pytest.param(Prime(255, 19), Montgomery(486662, 8, 9), "clang", id="25519", marks=slow),
    pytest.param(Prime(192, (1 << 64) + 1), Montgomery(7, 4, 2), "clang", id="odd A", marks=slow),
    pytest.param(Prime(256, (1 << 32) + 977), Kummer(81, 20, 8, 9), "cc", id="wide", marks=slow),
]


def scalar_kernels(arithmetic, curve):
    programs = [step_program(arithmetic, curve, base) for base in (False, True)]
    return field_kernels(arithmetic) + [step_kernel(arithmetic, p, looped=False) for p in programs]


def print_vector_kernels(kernels, prefix, backend):
    request = Request(Target("t", "t", kernels[0].plan.arithmetic.prime), prefix)
    printed = backends.named(backend).print(request, kernels)
    return printed.files[f"{prefix}_{backend}_field.c"], printed.routines


def config(prefix):
    target = Target(prefix, prefix, Prime(61, 1))  # only its options matter
    return render("library/config.h.j2", target=target, prefix=prefix, PREFIX=prefix.upper())


def check(target, text, routines, compiler, folder):
    builder = toolchain.compiler(needs.tool(compiler))
    (folder / "t_config.h").write_text(config("t"))
    (folder / "t.c").write_text(text)
    built = toolchain.compile_object(folder / "t.c", folder / "t.o", STRICT, builder)
    harness = Harness.build([built], [routine.symbol for routine in routines], folder, builder)
    for routine in routines:
        assert list(malformed(target, routine)) == []
        assert first_fault(harness, target, routine, draws=40) is None


@pytest.mark.parametrize(("prime", "curve", "compiler"), CASES)
def test_portable(prime, curve, compiler, tmp_path):
    text, routines = print_source(
        scalar_kernels(unsaturated(prime), curve), "t_portable", "t.c", Portable(), "t"
    )
    check(Target("t", "t", prime, curve), text, routines, compiler, tmp_path)


@pytest.mark.parametrize(("prime", "curve", "compiler"), CASES)
def test_four_independent_lanes(prime, curve, compiler, tmp_path):
    needs.cpu("avx2")
    kernels = [batch(kernel) for kernel in scalar_kernels(layouts(prime, AVX2)[0], curve)]
    text, routines = print_vector_kernels(kernels, "t", "avx2_batch")
    assert {routine.lanes for routine in routines} == {4}
    check(Target("t", "t", prime, curve), text, routines, compiler, tmp_path)


@pytest.mark.parametrize(("prime", "curve", "compiler"), CASES)
def test_one_ladder_across_the_lanes(prime, curve, compiler, tmp_path):
    needs.cpu("avx2")
    lanes = layouts(prime, AVX2)[0]
    kernels = [lane_step_kernel(lane_step_plan(lanes, curve, base)) for base in (False, True)]
    text, routines = print_vector_kernels(kernels, "t", "avx2")
    check(Target("t", "t", prime, curve), text, routines, compiler, tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "cc -std=c99 -Og -masm=intel",
        "c++ -x c++ -Og",
        pytest.param("cc -std=c99 -O2 -masm=intel", marks=slow),
        pytest.param("clang -x c++ -O2 -masm=intel", marks=slow),
    ],
)
def test_files_can_be_joined_and_leave_no_name_behind(command, tmp_path):
    needs.cpu("avx2")
    prime, curve, texts = Prime(31, 1), Montgomery(6, 4, 3), []
    scalar = scalar_kernels(unsaturated(prime), curve)
    vector = list(map(batch, scalar_kernels(layouts(prime, AVX2)[0], curve)))
    for prefix in "ab":
        (tmp_path / f"{prefix}_config.h").write_text(config(prefix))
        texts.append(print_source(scalar, f"{prefix}_portable", "t.c", Portable(), prefix)[0])
        texts.append(print_vector_kernels(vector, prefix, "avx2_batch")[0])
    macros = sorted(set(re.findall(r"^#define (\w+)", "".join(texts), re.MULTILINE)))
    (tmp_path / "t.c").write_text("".join([*texts, f"int {', '.join(macros)};\n"]))
    compiler, *flags = command.split()
    arguments = [needs.tool(compiler), *flags, "-Wall", "-Wextra", "-Werror", "-c", "t.c"]
    subprocess.run(arguments, cwd=tmp_path, check=True)
    symbols = subprocess.check_output([needs.tool("nm"), "t.o"], cwd=tmp_path, text=True).split()
    assert {"a_portable_mul", "b_avx2_batch_ladder_once", *macros} <= set(symbols)
