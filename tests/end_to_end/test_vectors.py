"""Known answers computed with PARI's point multiplication, on every back end and in every lane."""

import pytest

import ladder_vectors
import needs
from folders import IFMA, KUMMER, MONTGOMERY, SCALAR, VECTOR
from limbsmith.verify.testing import running

CURVES = (*MONTGOMERY, *KUMMER)
IN_CI = ("curve448",)
QUICK = {("m4698", "maax"), ("curve448", "maa_unsat"), ("m996558", "portable"), ("kl2519", "avx2")}


def check_vectors(folder, name, compiler=None):
    manifest, harness = folder.manifest, folder.harness(compiler=compiler)
    usable = running.supported(manifest, harness)
    for backend in (*usable, None) if usable else ():
        assert ladder_vectors.faults(name, manifest, backend, harness) == []
    for backend in manifest.backends:
        if backend not in usable:
            needs.cpu("x86-64", *backend.features)
            pytest.fail(f"{backend.name} says that it is not supported")


def test_curve25519_on_every_back_end(x25519):
    assert {backend.name for backend in x25519.manifest.backends} == {*SCALAR, *VECTOR}
    check_vectors(x25519, "curve25519")


@pytest.mark.parametrize(("name", "backend"), sorted(QUICK))
def test_one_back_end(generated, name, backend):
    check_vectors(generated(name, (backend,)), name)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if name in IN_CI else pytest.mark.matrix)
        for name in CURVES[1:]
    ],
)
def test_every_back_end(generated, name):
    check_vectors(generated(name), name)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow if name == "curve25519" else pytest.mark.matrix)
        for name in CURVES
    ],
)
def test_ifma_back_ends(generated, name):
    needs.cpu("avx512ifma")
    check_vectors(generated(name, IFMA), name)
