"""The limit on the work of one proof.

It counts steps, not seconds, so that a slow or busy machine comes to the same verdict.
"""

import time

from limbsmith.verify.kernel.verdict import NotProvedError

ROUTINE_STEPS = 40_000_000


class Budget:
    """A step is about as much work as running one instruction on unknowns."""

    def __init__(self, limit: int = ROUTINE_STEPS) -> None:
        self.limit, self.spent = limit, 0
        self._start = time.process_time()

    @property
    def elapsed(self) -> float:
        """CPU seconds, for the report. No verdict depends on them."""
        return time.process_time() - self._start

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise NotProvedError(f"no proof within the limit of {self.limit:,} steps")
