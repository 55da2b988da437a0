"""Shows progress: as a bar on a terminal, and as a few lines in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from limbsmith.progress import Progress, Step


@contextmanager
def progress_display() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _log
        return
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    line = Column(no_wrap=True, overflow="ellipsis", ratio=1)
    # No thread refreshes it, as the checks fork.
    with progress.Progress(
        progress.BarColumn(24),
        progress.TextColumn("{task.description}", markup=False, table_column=line),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        expand=True,
    ) as bar:
        task = bar.add_task("")

        def show(text: str) -> None:
            done, total = (text.done, text.total) if isinstance(text, Step) else (0, 1)
            bar.update(task, description=text, completed=done, total=total, refresh=True)

        yield show


def _log(line: str) -> None:
    if not isinstance(line, Step):
        print(line, file=sys.stderr, flush=True)
