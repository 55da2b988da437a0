"""Finds the files that ship with the package."""

from pathlib import Path


def data_path(name: str) -> Path:
    """The packaged file or folder `name`: in `_data` when installed, else in the repository."""
    package = Path(__file__).resolve().parent
    installed = package / "_data"
    return (installed if installed.is_dir() else package.parents[1]) / name
