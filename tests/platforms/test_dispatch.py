"""Older CPUs, emulated by qemu-user, never meet an instruction that they lack."""

import pytest

import needs
from limbsmith import toolchain
from limbsmith.errors import CheckError
from limbsmith.verify import key_exchange, running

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
        for entry in key_exchange.entries(manifest, backend):
            cases = key_exchange.cases(manifest.target, entry.fixed_base)[: entry.lanes or 6]
            call = entry.call(cases)
            (outcome,) = harness.run([call])
            assert outcome.after[call.arguments[0]] == b"".join(case.out for case in cases)


def test_the_emulator_refuses_what_the_cpu_lacks(x25519):
    needs.cpu("x86-64")
    harness = x25519.harness(launcher=[needs.tool("qemu-x86_64"), "-cpu", "Haswell"])
    entry, *_ = key_exchange.entries(x25519.manifest, x25519.backend("maax"))
    with pytest.raises(CheckError, match="Illegal instruction"):
        entry.first_fault(harness, x25519.manifest.target)


@pytest.mark.parametrize("backend", ["portable", "maa_unsat"])
def test_a_macro_overrides_the_choice(x25519, backend, tmp_path):
    needs.cpu("x86-64")
    chosen, spy = f"curve25519_{backend}_scalarmult", tmp_path / "spy.c"
    spy.write_text(
        f"""#include "{x25519.path}/curve25519.h"
        static int calls;
        int __wrap_{chosen}(void) {{ return calls++; }}
        static uint8_t k[32];
        int main(void) {{ curve25519_scalarmult(k, k, k); return calls != 1; }}
        """
    )
    dispatch = x25519.objects("curve25519.c", flags=[f"-DCURVE25519_BACKEND={backend}"])
    inputs = [spy, *dispatch, *x25519.objects("curve25519_*.[cS]")]
    program = toolchain.build_program(inputs, tmp_path / "spy", [f"-Wl,--wrap={chosen}"])
    assert toolchain.run([program]) == ""
