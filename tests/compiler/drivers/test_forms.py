"""Ladders, tables and Edwards points over primes in Montgomery form, against the model."""

import pytest

import limbsmith
from limbsmith.spec.group import is_square
from limbsmith.spec.prime_text import parse_prime
from marks import slow

TINY, SHORT, LONG = "15*2^27+1", "3^80+20", "3^807+362"
VECTORS = ("avx2_batch", "avx2")


def keys(form, p):
    if form == "edwards":
        return f"a = 1\nd = {next(d for d in range(1000, p) if not is_square(d, p))}"
    return f"A = {next(a for a in range(1000, p) if not is_square(a * a - 4, p))}"


@pytest.mark.parametrize(
    ("prime", "form", "table", "backends"),
    [
        (TINY, "montgomery", True, ("maax",)),
        slow(TINY, "montgomery", True, ("portable", *VECTORS)),
        slow(TINY, "edwards", True, ("maa", "portable", "avx2_batch")),
        slow(SHORT, "montgomery", False, ("mxaa", "maa_unsat", *VECTORS)),
        slow(SHORT, "edwards", False, ("maax", "avx2_batch")),
        pytest.param(LONG, "montgomery", True, ("maax", "portable"), marks=pytest.mark.matrix),
    ],
)
def test_a_curve_in_montgomery_form(tmp_path, prime, form, table, backends):
    spec = tmp_path / "mine.toml"
    lines = [f'prime = "{prime}"', f'form = "{form}"', keys(form, parse_prime(prime).p)]
    lines += ["cofactor = 4"] + ["table_bytes = 0"] * (not table)
    spec.write_text("\n".join(["[curve.mine]", *lines]))
    (done,) = limbsmith.generate("mine", spec, backends, tmp_path, prove=False)
    assert done.target.prime.is_montgomery and (done.folder / "mine_table.c").exists() == table
    for backend in backends:
        assert "Montgomery form, with R" in (done.folder / f"mine_{backend}.h").read_text()
    assert done.report.ok
