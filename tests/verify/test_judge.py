"""Whoever runs the judge's jobs can lose a proof, but cannot earn one."""

import pytest

import limbsmith
from limbsmith.verify import folder, schedule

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
