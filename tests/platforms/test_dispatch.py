"""Older CPUs, emulated by qemu-user, never meet an instruction that they lack."""

import pytest

import needs
from folders import ROOT
from limbsmith import toolchain
from limbsmith.errors import CheckError
from limbsmith.verify.testing import examples, functions, running, trials
from limbsmith.verify.testing.constant_time import secret_calls

EVERYWHERE = {"maa", "maa_unsat", "portable"}
HASWELL = EVERYWHERE | {"mxaa", "avx2", "avx2_batch"}
CPUS = {
    "Nehalem": EVERYWHERE,
    "SandyBridge": EVERYWHERE,
    "Haswell": HASWELL,
    "Broadwell": HASWELL | {"maax"},
    "Broadwell,-xsave": EVERYWHERE | {"mxaa", "maax"},  # AVX2 in CPUID, but no state to save it
    "EPYC": HASWELL | {"maax"},
}


@pytest.mark.parametrize("cpu", CPUS)
def test_only_what_the_cpu_has_is_used(x25519, cpu):
    needs.cpu("x86-64")
    manifest = x25519.manifest
    harness = x25519.harness(launcher=[needs.tool("qemu-x86_64"), "-cpu", cpu])
    usable = running.supported(manifest, harness)
    assert {backend.name for backend in usable} == CPUS[cpu]
    for backend in (*usable, None):
        for symbol, script in functions.scripts(manifest, backend).items():
            assert examples.first_fault(harness, symbol, lambda: script()[:1]) is None  # noqa: B023


def test_the_emulator_refuses_what_the_cpu_lacks(x25519):
    needs.cpu("x86-64")
    harness = x25519.harness(launcher=[needs.tool("qemu-x86_64"), "-cpu", "Haswell"])
    with pytest.raises(CheckError, match="Illegal instruction"):
        harness.run(secret_calls(x25519.manifest, x25519.backend("maax")))


@pytest.mark.parametrize("backend", ["portable", "maa_unsat"])
def test_a_macro_overrides_the_choice(x25519, backend, tmp_path):
    needs.cpu("x86-64")
    chosen, spy = f"curve25519_{backend}_scalarmult", tmp_path / "spy.c"
    spy.write_text(
        f"""#include "{x25519.path}/curve25519.h"
        static int calls;
        int __wrap_{chosen}(void) {{ return calls++; }}
        static uint8_t k[32];
        int main(void) {{ return curve25519_scalarmult(k, k, k) != 0 || calls != 1; }}
        """
    )
    dispatch = x25519.objects("curve25519.c", flags=[f"-DCURVE25519_BACKEND={backend}"])
    inputs = [spy, *dispatch, *x25519.objects("curve25519_*.[cS]")]
    program = toolchain.build_program(inputs, tmp_path / "spy", [f"-Wl,--wrap={chosen}"])
    assert toolchain.run([program]) == ""


def watched(folder):
    needs.cpu("avx2")
    objects = [ROOT / "tests" / "platforms" / "programs" / "upper_halves.c", *folder.objects()]
    return folder.harness(objects, flags=["-DHARNESS_CALL=watching_upper_halves"])


def test_upper_halves_are_left_clear(x25519):
    manifest, harness = x25519.manifest, watched(x25519)
    for backend in (*running.supported(manifest, harness), None):
        assert harness.run(secret_calls(manifest, backend))
        for routine in backend.routines if backend and backend.is_vector else ():
            assert trials.first_fault(harness, manifest.target, routine, draws=0) is None


def test_a_dirty_upper_half_is_caught(generated, tmp_path):
    folder = generated("m4698", ("maax",)).copy(tmp_path)
    dirty = '__asm__("vpcmpeqd %ymm7, %ymm7, %ymm7"); return 1;'
    folder.wrap("m4698.c", "int m4698_maax_supported(void)", dirty)
    with pytest.raises(CheckError, match="Illegal instruction"):
        running.supported(folder.manifest, watched(folder))
