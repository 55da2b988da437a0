"""Runs a tool, never through a shell."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from limbsmith.errors import ToolError

TIME_LIMIT = 1200.0
_SHOWN_LINES = 20


def run(command: Sequence[str | Path], *, timeout: float = TIME_LIMIT) -> str:
    """The standard output of `command`. Raises `ToolError`, with its complaint, if it fails."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
    except OSError as error:
        raise ToolError(f"cannot run {words[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise ToolError(f"{words[0]} did not finish in {timeout:g} s") from None
    if done.returncode:
        complaint = "\n".join((done.stderr or done.stdout).splitlines()[:_SHOWN_LINES])
        raise ToolError(f"{words[0]} failed with status {done.returncode}:\n{complaint}")
    return done.stdout
