"""TMPDIR: what a killed run leaves there, and a TMPDIR in which nothing may run."""

import fcntl
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from limbsmith import ToolError, toolchain
from limbsmith.toolchain.temporary import locked

KILLED = """
import os, signal
from limbsmith import toolchain
with toolchain.scratch() as folder:
    print(folder, flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(autouse=True)
def _own_tmpdir(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_only_a_killed_runs_folder_is_cleared(tmp_path):
    (tmp_path / "limbsmith-main").mkdir()  # the user's own, such as an unpacked download
    with toolchain.scratch() as living:
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-c", KILLED], env=environment, capture_output=True, text=True
        )
        dead = Path(done.stdout.strip()).parent
        assert dead.parent == tmp_path and dead.exists()
        with toolchain.scratch():
            assert (dead.exists(), Path(living).exists()) == (False, True)
    assert [path.name for path in tmp_path.iterdir()] == ["limbsmith-main"]


def test_its_user_can_lock_the_folder():
    """`tune` generates into one, and would wait for ever on its own lock."""
    with toolchain.scratch() as folder, locked(Path(folder), fcntl.LOCK_NB) as held:
        assert held


def test_a_program_that_may_not_run_names_tmpdir(tmp_path):
    """A file that is not executable gets the same answer as one on a noexec mount."""
    (tmp_path / "program").touch()
    with pytest.raises(ToolError, match="noexec, point TMPDIR at"):
        toolchain.run([tmp_path / "program"])
