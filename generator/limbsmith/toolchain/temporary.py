"""Temporary folders that a later run clears, should this one be killed."""

import fcntl
import os
import platform
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = "limbsmith-"


@contextmanager
def scratch() -> Iterator[str]:
    """A folder in TMPDIR. It is locked while its run lives, and marked once it is locked.

    So a folder with the mark and no lock is certainly ours, and dead. The mark names the host,
    as a lock on a shared disk may not be seen from another.
    """
    mark = f".limbsmith-run-on-{platform.node()}"
    for leftover in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError), locked(leftover, fcntl.LOCK_NB) as free:
            if free and leftover.lstat().st_uid == os.getuid() and (leftover / mark).exists():
                shutil.rmtree(leftover)
    with ExitStack() as lock, tempfile.TemporaryDirectory(prefix=_PREFIX) as folder:
        if lock.enter_context(locked(Path(folder))):
            Path(folder, mark).touch()
        work = Path(folder, "work")  # a caller may lock it, as `generate` does its output's folder
        work.mkdir()
        yield str(work)


@contextmanager
def locked(folder: Path, flags: int = 0) -> Iterator[bool]:
    """Yields whether it got the lock. Some network file systems have none for folders."""
    with ExitStack() as stack:
        try:
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | flags)
            held = True
        except OSError:
            held = False
        yield held
