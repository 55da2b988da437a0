"""Where AVX-512 cannot run, its back ends are tested on plain C, and the report says so."""

import pytest

import needs
from limbsmith import toolchain
from limbsmith.verify.folder import verify_folder

pytestmark = pytest.mark.slow

SMALL = ("2^89-1", ("ifma_batch",))


@pytest.fixture
def without_ifma(generated, tmp_path, monkeypatch):
    """Gives a folder whose programs run on an emulated CPU that has no IFMA."""
    needs.cpu("x86-64")
    broadwell = (needs.tool("qemu-x86_64"), "-cpu", "Broadwell")
    monkeypatch.setattr(toolchain, "launcher", lambda _: broadwell)
    return lambda target, backends: generated(target, backends).copy(tmp_path)


@pytest.mark.parametrize(
    ("target", "backends"),
    [SMALL, pytest.param("kl2519", ("ifma", "portable"), marks=pytest.mark.matrix)],
)
def test_the_proofs_stand_and_the_source_is_tested(without_ifma, target, backends):
    folder, name = without_ifma(target, backends), backends[0]
    report = verify_folder(folder.path, strict=True)
    assert report.proved, report.summary()
    mul = report.results[f"{folder.prefix}_{name}_mul"]
    assert (mul.proof, mul.test) == ("proved", "tested on a stand-in")
    assert report.counts.keys() == {"proved", "tested", "assumed"}
    assert f"the source of {name} was tested on a plain-C stand-in" in report.summary()


def test_a_fault_shows_on_the_stand_in(without_ifma):
    folder = without_ifma(*SMALL)
    folder.patch(f"{folder.prefix}_ifma_batch_mul", "mac_high", "mac_low")
    failures = verify_folder(folder.path, prove=False).failures
    assert failures[0].startswith(f"on the stand-in, {folder.prefix}_ifma_batch_mul")


def test_a_compiler_may_leave_them_out(generated):
    needs.cpu("x86-64")
    folder = generated("2^89-1", ("ifma_batch", "portable"))
    report = verify_folder(
        folder.path, compiler=toolchain.compiler(f"cc -D{folder.macro('NO_IFMA')}")
    )
    assert (report.ok, report.proved) == (True, False)
    assert report.unproved[0].startswith("not proved: ifma_batch; this build leaves them out")
    assert report.results[f"{folder.prefix}_ifma_batch_mul"].status == "tested on a stand-in"
    assert report.results[f"{folder.prefix}_portable_mul"].status == "proved"


@pytest.mark.matrix
def test_valgrind_finds_a_leak_on_the_stand_in(generated, tmp_path):
    needs.cpu("x86-64")
    needs.tool("valgrind")
    folder = generated("kl2519", ("ifma",)).copy(tmp_path)
    folder.wrap(
        "kl2519_ifma.c",
        "int kl2519_ifma_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)",
        "static volatile int sink; if (scalar[9] & 4) sink = 1; return original(out, scalar, u);",
    )
    failures = verify_folder(folder.path, prove=False, constant_time=True).failures
    assert any(x.startswith("on the stand-in, kl2519_ifma_scalarmult, built by") for x in failures)
