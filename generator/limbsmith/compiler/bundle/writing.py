"""Checks a folder beside the old one, then puts it in place. No work of the user's is lost."""

import ctypes
import fcntl
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from limbsmith.compiler.bundle.part import Bundle
from limbsmith.compiler.bundle.survey import SOURCES, Survey, survey
from limbsmith.contract.manifest import FILE_NAME
from limbsmith.toolchain.temporary import locked

_STAGE = ".limbsmith-staging-"


def write_files(bundle: Bundle, folder: Path) -> None:
    for name, text in bundle.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            (folder / name).write_bytes(text.encode())
        except OSError as error:
            error.filename = str(folder / name)  # a failed write does not say which disk is full
            raise


@contextmanager
def staged(bundle: Bundle, folder: Path, notes: list[str] | None = None) -> Iterator[Path]:
    """Yields the folder as it will be, for checking. Unless the block raises, it becomes `folder`.

    `notes` gains a line for each file that is renamed so as not to be lost.
    """
    folder = Path(os.path.realpath(folder))
    before = survey(bundle.files, folder)  # fail before the slow checks, if at all
    with _stage(folder.parent) as stage:
        fresh = stage / folder.name
        alike = _write_like(bundle, folder, fresh)
        for name in before.kept:
            if name.endswith(SOURCES) and (folder / name).is_file():
                (fresh / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(folder / name, fresh / name)
        yield fresh
        with locked(folder.parent), _uninterrupted():
            now = survey(bundle.files, folder)
            only_ours = not (before.kept or now.kept or now.aside)
            if not (only_ours and alike and _swap(folder, fresh)):
                renamed = _replace_files(bundle, folder, fresh, now)
                if notes is not None:
                    notes += renamed


@contextmanager
def _stage(parent: Path) -> Iterator[Path]:
    """A hidden folder, locked while its run lives, so that the next can clear a killed run's."""
    parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        with locked(parent):
            for leftover in parent.glob(f"{_STAGE}*"):
                with locked(leftover, fcntl.LOCK_NB) as abandoned:
                    if abandoned:
                        shutil.rmtree(leftover, ignore_errors=True)
            stage = Path(stack.enter_context(tempfile.TemporaryDirectory("", _STAGE, parent)))
            stack.enter_context(locked(stage))
        yield stage


def _write_like(bundle: Bundle, folder: Path, fresh: Path) -> bool:
    """Writes `fresh` with the owners and modes in `folder`; false if a folder's cannot be had."""
    alike = True
    for inner in sorted({parent for name in bundle.files for parent in Path(name).parents}):
        (fresh / inner).mkdir()
        alike &= _copy_access(folder / inner, fresh / inner)  # first, for new files to inherit
    write_files(bundle, fresh)
    for name in bundle.files:
        if (folder / name).is_file():
            _copy_access(folder / name, fresh / name)
    return alike


def _copy_access(old: Path, new: Path) -> bool:
    if not old.exists():
        return True
    status = old.stat()
    for owner in (-1, status.st_uid):  # the group alone needs less right
        with suppress(OSError):
            os.chown(new, owner, status.st_gid)
    with suppress(OSError):
        shutil.copystat(old, new)  # access lists too
        os.utime(new)
    got = new.stat()
    return (got.st_uid, got.st_gid, got.st_mode) == (status.st_uid, status.st_gid, status.st_mode)


def _swap(folder: Path, fresh: Path) -> bool:
    """Replaces the whole folder in one move, where the system can: Linux's RENAME_EXCHANGE."""
    if not folder.exists():
        fresh.rename(folder)
        return True
    if Path.cwd().is_relative_to(folder):  # a shell that stands in it must not be left behind
        return False
    rename = getattr(ctypes.CDLL(None), "renameat2", None)
    here, exchange = -100, 2
    return rename is not None and not rename(here, bytes(folder), here, bytes(fresh), exchange)


def _replace_files(bundle: Bundle, folder: Path, fresh: Path, found: Survey) -> list[str]:
    """The user's files are never moved. The manifest goes last, so a killed run can be redone."""
    notes = []
    for name in found.aside:
        spares = (f"{name}.orig{number or ''}" for number in count())
        spare = next(spare for spare in spares if not os.path.lexists(folder / spare))
        (folder / name).rename(folder / spare)
        notes.append(f"{name} may have held your changes, and is kept as {spare}")
    for name in found.stale:
        (folder / name).unlink()
    for name in sorted(bundle.files, key=lambda name: name == FILE_NAME):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (fresh / name).replace(folder / name)
    return notes


@contextmanager
def _uninterrupted() -> Iterator[None]:
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
