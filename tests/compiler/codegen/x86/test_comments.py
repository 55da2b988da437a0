"""Reviewers find each stack slot, row and reduction by name."""

import re

import pytest

from limbsmith.compiler.backends import named
from limbsmith.compiler.codegen.x86.printer import GNU, print_routine
from limbsmith.spec.catalog import packaged_catalog


@pytest.mark.parametrize(
    ("name", "reduction"),
    [("m4698", "reduceSLPMP: fold"), ("m1504058", "reduceSLMP: fold"), ("bn254_fp", "fold: t =")],
)
def test_a_step_names_its_slots_rows_and_reductions(name, reduction):
    backend, target = named("maax"), packaged_catalog().resolve(name)
    text = print_routine(backend.compile(backend.variable_step(target)), "t", GNU)
    slots = set(re.findall(r"\[rsp\+?(\w*)", text))
    assert {"X2_", "Z3_", "SPILL_"} <= slots == set(re.findall(r"#define (\w+)", text))
    for row in range(target.prime.saturated.kappa):
        assert re.search(rf"// row {row}: t \+= (x1|vv)\[{row}\]\*(vv|x1)", text)
    assert f"// {reduction}" in text
