"""Every packaged target on every back end, proved and run as gcc and as clang build it."""

import pytest

import limbsmith
import needs
from folders import IFMA, VECTOR
from limbsmith import toolchain
from limbsmith.compiler.backends import choose
from limbsmith.spec.catalog import packaged_catalog

CATALOG = packaged_catalog()
MARCHES = {  # with what a CPU needs to run their code
    "native": ["x86-64"],
    "skylake": ["avx2", "adx"],
    "znver3": ["avx2", "adx", "sse4a", "vaes"],
    "skylake-avx512": ["avx512vl"],
    "icelake-server": ["avx512_vbmi2"],
}


@pytest.mark.matrix
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("target", [*CATALOG.curves(), *CATALOG.fields()], ids=lambda t: t.name)
def test_everything_is_proved_and_tested(generated, target, compiler):
    builder = toolchain.compiler(needs.tool(compiler))
    folder = generated(target.name, tuple(backend.name for backend in choose(target)))
    assert limbsmith.verify_folder(folder.path, compiler=builder, strict=True).failures == []


@pytest.mark.matrix
@pytest.mark.parametrize("name", [field.name for field in CATALOG.primes()])
def test_every_packaged_prime_generates_strictly(name, tmp_path):
    needs.cpu("adx")
    (result,) = limbsmith.generate(name, backends="maax", out=tmp_path, strict=True, nasm=False)
    assert result.report.failures == []


@pytest.mark.matrix
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("march", MARCHES)
def test_code_for_one_kind_of_cpu_is_proved(generated, march, compiler):
    needs.cpu(*MARCHES[march])
    builder = toolchain.compiler(f"{needs.tool(compiler)} -march={march}")
    folder = generated("curve25519", ("portable", *VECTOR, *IFMA))
    assert limbsmith.verify_folder(folder.path, compiler=builder, strict=True).failures == []
