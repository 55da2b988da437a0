"""Folders that compute the right bytes, but leave secrets behind or understate their stack."""

import re

import pytest

import limbsmith
import needs
from limbsmith import toolchain
from limbsmith.spec.catalog import load_catalog
from limbsmith.verify.claims import public
from marks import matrix, slow

pytestmark = pytest.mark.slow

CURVE = '[curve.tiny]\nprime = "2^89 - 1"\nA = 10\ncofactor = 4\nbase = 2\ntable_bytes = 2048\n'
COPY = "{ size_t n = 8; TINY_HIDE(n); __builtin_memmove(r->opaque + i, a->opaque + i, n); }"


@pytest.fixture
def tiny(generated, tmp_path):
    def make(backend):
        needs.cpu("x86-64")
        if backend == "arm64":
            needs.tool("aarch64-linux-gnu-gcc")
        (tmp_path / "spec.toml").write_text(CURVE)
        target = load_catalog(tmp_path / "spec.toml").resolve("tiny")
        return generated(target, (backend,)).copy(tmp_path)

    return make


def shortfalls(folder):
    """It is never shown wrong, but `--strict` fails for these reasons."""
    report = limbsmith.verify_folder(folder.path)
    assert report.ok and not report.proved
    report.insist()
    assert not report.ok
    return "\n".join(report.unproved)


@pytest.mark.parametrize(
    ("backend", "compiler"),
    [
        slow("maa", "gcc"),
        slow("arm64", "clang"),
        *(
            matrix(backend, f"{compiler} {flags}")
            for backend in ("maa", "portable")
            for compiler in ("gcc", "clang")
            for flags in ("-O1", "-O3", "-Os", "-fstack-protector-all -fstack-clash-protection")
        ),
    ],
)
def test_every_public_function_gets_a_depth(tiny, backend, compiler):
    folder = tiny(backend)
    needs.tool(compiler.split()[0])
    report = limbsmith.verify_folder(folder.path, compiler=toolchain.compiler(compiler))
    assert report.unproved == report.failures == []
    proved = [r for r in report.results.values() if r.claim and r.proof == "proved"]
    assert public.wiping(folder.manifest) < {r.symbol for r in proved if r.stack_bytes is not None}
    assert 256 < report.results["tiny_fe_reduce_bytes"].stack_bytes < 2048


def test_no_wipe_and_a_stack_of_16_bytes(tiny):
    folder = tiny("maa")
    folder.substitute("tiny_internal.h", r"tiny_wipe_stack\(bytes, reserved_\)", "(void)reserved_")
    for header in ("tiny.h", "tiny_fe.h"):
        folder.edit(header, lambda text: re.sub(r"(?<=STACK_BYTES )\d+", "16", text))
    text = shortfalls(folder)
    assert re.search(r"may use \d+ bytes of stack, but TINY_STACK_BYTES is 16; likewise", text)
    others = re.search(r"may leave secrets on its stack, .*; likewise (\d+) more", text)
    assert int(others[1]) + 1 == len(public.wiping(folder.manifest))


@pytest.mark.parametrize(
    ("backend", "file", "old", "new", "reason"),
    [
        slow("maa", "maa.c", r"DEPTH\(\d+", "DEPTH(128", "secrets on its stack, from"),
        slow("maa", "support.c", r"30, 31\\n", r"30\\n", "may leave secrets in xmm31"),
        slow("maa", "fe_internal.h", r"\(\(volatile uint64_t.*", COPY, "so a dynamic linker"),
        slow("arm64", "internal.h", r'"mov x18, %0"', '""', "may leave secrets in x18"),
        matrix("maa", "fe.h", r"STACK_BYTES \d+", "STACK_BYTES 2048", "FE_STACK_BYTES is 2048"),
        matrix("maa", "fe.h", r"STACK_BYTES (\d+)", r"STACK_BYTES \1 % 9", "is no number"),
        matrix("maa", "internal.h", ", r10d,", ",", "may leave secrets in r10"),
        matrix("maa", "support.c", r"if \(has_avx2\)", "if (0)", "may leave secrets in xmm0"),
        matrix("arm64", "internal.h", r"sp, #32\]", "sp, #16]", "secrets on its stack, from"),
        matrix("arm64", "support.c", r"i, 8, 9,", "i, 9,", "may leave secrets in d8"),
    ],
)
def test_one_fault(tiny, backend, file, old, new, reason):
    folder = tiny(backend)
    folder.substitute(f"tiny_{file}", old, new)
    assert reason in shortfalls(folder)
