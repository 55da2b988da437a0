"""Whoever runs the judge's jobs can lose a proof, but cannot earn one."""

from dataclasses import replace
from pathlib import Path

import pytest

import limbsmith
from limbsmith.cache import NO_CACHE
from limbsmith.verify import folder, schedule
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.judge import Judge
from limbsmith.verify.packaging.files import read_manifest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("lost", ["mathematics", "dispatch: proofs of the field API"])
def test_a_job_that_does_not_come_back_leaves_the_folder_unproved(lost, generated, monkeypatch):
    def losing(jobs, *rest):
        return schedule.reports([job for job in jobs if job.title != lost], *rest)

    monkeypatch.setattr(folder, "reports", losing)
    report = limbsmith.verify_folder(generated("2^89-1", ["portable"]).path)
    assert report.ok and not report.proved
    assert report.unproved[0].startswith("these checks did not finish: ")
    assert report.unproved[0].endswith(lost)


def test_the_win64_form_is_missed_if_only_the_scalars_have_assembly():
    path, evidence = Path(__file__).parent / "format2/e41", Evidence()
    manifest = read_manifest(path)
    manifest = replace(manifest, backends=(replace(manifest.backends[0], name="portable"),))
    Judge(path, manifest, evidence, prove=True, win64=False, cache=NO_CACHE).conclude((), dict)
    assert evidence.unproved == ["the assembly's Win64 form was not proved"]
