"""The lines that a long command tells its caller as it goes."""

from collections.abc import Callable

Progress = Callable[[str], None]


class Step(str):
    """A line that says that one of `total` like jobs is done. A log may leave it out."""

    done: int
    total: int

    @classmethod
    def of(cls, line: str, done: int, total: int) -> "Step":
        step = cls(line)
        step.done, step.total = done, total
        return step


def prefixed(progress: Progress | None, prefix: str) -> Progress:
    """Tells `progress` each line after `prefix`; or tells nobody, if it is None."""

    def tell(line: str) -> None:
        if progress and isinstance(line, Step):
            progress(Step.of(prefix + line, line.done, line.total))
        elif progress:
            progress(prefix + line)

    return tell
