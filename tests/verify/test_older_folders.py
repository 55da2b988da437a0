"""Folders as earlier releases wrote them. Never edit those beside this file."""

import re
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import limbsmith
import needs
from folders import Folder
from limbsmith.spec.arguments import as_target
from limbsmith.spec.writer import to_toml
from limbsmith.verify.claims.target import target_faults
from limbsmith.verify.packaging.spec import check_spec

HERE = Path(__file__).parent
ADVICE = "regenerate it in place, keeping your own files, with: "


@pytest.fixture(autouse=True)
def _host():
    needs.cpu("x86-64")


def test_format_1_is_proved_as_far_as_it_fits_whatever_its_line_ends(released):
    for path in filter(lambda path: path.is_file(), released.path.rglob("*")):
        mark = b"\xef\xbb\xbf" * (path.name == "manifest.json")
        path.write_bytes(mark + path.read_bytes().replace(b"\n", b"\r\n"))
    report = limbsmith.verify_folder(released.path)
    assert report.failures == []
    assert "tiny: not fully proved (" in report.summary()
    routines = [r.symbol for backend in released.manifest.backends for r in backend.routines]
    assert {report.results[s].proof for s in routines if s.endswith("_mul")} == {"proved"}
    assert report.results["tiny_portable_ladder_step"].proof == "proved"
    assert report.results["tiny_scalarmult_base"].test == "tested"
    assert ADVICE in report.notes[-1]
    report.insist()
    assert not report.ok


@pytest.mark.slow
@pytest.mark.parametrize("name", ["format1/tiny", "format2/e41"])
def test_the_advice_regenerates_an_older_folder_in_place(name, folder_cache, tmp_path):
    folder = Folder(HERE / name, folder_cache).copy(tmp_path / "my project")
    (folder.path / "NOTES.txt").write_text("mine")
    report = limbsmith.verify_folder(folder.path)
    assert (report.failures, report.proved) == ([], False)
    assert {report.results[r.symbol].proof for r in folder.assembly_routines} == {"proved"}
    if folder.manifest.format == 2:  # it wipes its stack, but clears no register
        assert any("may leave secrets in r" in note for note in report.unproved)
    command = shlex.split(report.notes[-1].partition(ADVICE)[2])
    subprocess.run([sys.executable, "-m", *command, "--strict"], cwd=tmp_path, check=True)
    assert not Folder(folder.path, folder_cache).manifest.is_older
    assert (folder.path / "NOTES.txt").read_text() == "mine"


@pytest.mark.slow
def test_claiming_an_older_format_earns_no_proof(generated, tmp_path):
    folder = generated("2^89-1", ["maa"]).copy(tmp_path)
    folder.edit_manifest(lambda manifest: replace(manifest, format=2))
    source = next(p.name for p in folder.path.glob("*.c") if "p89_1_fe_is_odd(" in p.read_text())
    fault = r"\g<0>\nif (*(const uint64_t *)a == 12345u) return 0;"
    folder.edit(source, lambda text: re.sub(r"p89_1_fe_is_odd\([^;{]*\{", fault, text))
    report = limbsmith.verify_folder(folder.path)
    assert not report.proved
    assert report.results["p89_1_fe_is_odd"].proof != "proved"
    assert report.results["p89_1_fe_mul"].proof == "proved"


def test_a_stored_formula_that_could_mean_two_things_is_no_failure(released):
    (formula,) = as_target("2^89-1", formulas="fp2_mul").formulas
    formula = replace(formula, code=f"{formula.code}\nt = a0*a1 // a0*a1")
    manifest = replace(
        released.manifest, target=replace(released.manifest.target, formulas=(formula,))
    )
    (released.path / "spec.toml").write_text(to_toml(manifest.target))
    assert list(target_faults(manifest)) == []
    report = check_spec(released.path, manifest)
    assert report.ok
    assert "mend the formula fp2_mul in spec.toml: this // may" in report.unproved[0]
