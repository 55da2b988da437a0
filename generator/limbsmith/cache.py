"""Keeps results between runs of `generate`, under the digest of all that they depend on.

An entry is used only if it is whole and only this user can have written it. Whatever goes wrong
with the cache, the result is worked out afresh.
"""

import hashlib
import os
import pickle
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

from limbsmith.content import digest
from limbsmith.data import data_path

SIZE_LIMIT = 500 << 20  # bytes
_ENTRY = re.compile(r"[0-9a-f]{64}(\.\w+)?")  # with the suffix of one that is being written
_CHECKSUM_BYTES = 32
_OTHERS_WRITE = 0o022

Result = TypeVar("Result")


@dataclass(frozen=True)
class Cache:
    """With no folder, it keeps nothing."""

    folder: Path | None = None

    @classmethod
    def of_user(cls) -> "Cache":
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
        return cls(Path(home, "limbsmith") if Path(home).is_absolute() else None)

    def get(self, key: object) -> Any:
        """What was put under `key`, or None."""
        if self.folder is None:
            return None
        path = self.folder / _name(key)
        try:
            descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
            with os.fdopen(descriptor, "rb") as entry:
                status = os.fstat(entry.fileno())
                if status.st_uid != os.getuid() or status.st_mode & _OTHERS_WRITE:
                    return None
                checksum, data = entry.read(_CHECKSUM_BYTES), entry.read(status.st_size)
        except OSError:
            return None
        if checksum != _checksum(path, data):
            return None
        with suppress(OSError):
            os.utime(path)  # the entries that were used last are the last to go
        return pickle.loads(zlib.decompress(data))

    def put(self, key: object, value: object) -> None:
        if self.folder is None:
            return
        path, data = self.folder / _name(key), zlib.compress(pickle.dumps(value), 1)
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(prefix=f"{path.name}.", dir=self.folder)
            try:
                with os.fdopen(descriptor, "wb") as entry:
                    entry.write(_checksum(path, data) + data)
                Path(draft).replace(path)
            finally:
                Path(draft).unlink(missing_ok=True)

    def result(
        self, call: "partial[Result]", keep: Callable[[Result], bool] = lambda _: True
    ) -> Result:
        """That of a call which depends on its arguments alone, and on the files that they name."""
        if self.folder is None:
            return call()
        key = call.func, _with_contents(call.args), _with_contents(call.keywords)
        found: Result | None = self.get(key)
        if found is None and keep(found := call()):
            self.put(key, found)
        assert found is not None
        return found

    def trim(self) -> None:
        """Removes the entries that have gone unused longest, until the rest fit the limit."""
        entries = []
        with suppress(OSError):
            for path in self.folder.iterdir() if self.folder else ():
                if _ENTRY.fullmatch(path.name):
                    with suppress(OSError):  # another run may be trimming too
                        entries.append((path.lstat(), path))
        size = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            size += max(status.st_size, status.st_blksize)
            if size > SIZE_LIMIT:
                with suppress(OSError):
                    path.unlink()


NO_CACHE = Cache()


def contents(paths: Iterable[Path]) -> bytes:
    """A digest of these files' bytes, in order."""
    return digest([hashlib.sha256(path.read_bytes()).digest() for path in paths])


def _with_contents(value: object) -> object:
    match value:
        case Path():
            return contents([value])
        case dict():
            return {name: _with_contents(each) for name, each in value.items()}
        case list() | tuple():
            return [_with_contents(each) for each in value]
    return value


def _name(key: object) -> str:
    return digest((own_version(), key)).hex()


def _checksum(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()


@cache
def own_version() -> bytes:
    """A digest of limbsmith's code and templates, and of the versions of all that it runs on."""
    roots = Path(__file__).parent, data_path("templates")
    files = [
        path
        for root in roots
        for path in sorted(root.rglob("*.*"))
        if path.is_file() and path.suffix != ".pyc"
    ]
    libraries = []
    for requirement in metadata.requires("limbsmith") or ():
        if "extra ==" not in requirement:
            with suppress(metadata.PackageNotFoundError):  # the x86 decoder is optional on ARM
                libraries.append(metadata.version(re.split(r"[^\w.-]", requirement)[0]))
    return digest((sys.version, libraries, [path.name for path in files], contents(files)))
