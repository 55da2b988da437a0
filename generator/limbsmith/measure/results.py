"""What a benchmark found, as data and as JSON."""

from dataclasses import dataclass
from typing import Any

from limbsmith.measure.timing import Ratio, Timing


@dataclass(frozen=True)
class Row:
    """One function. `implementation` is a back end or, if `peer`, other people's code."""

    target: str
    implementation: str
    operation: str
    peer: bool
    timing: Timing


@dataclass(frozen=True)
class Benchmark:
    """Rows timed in one interleaved run, so that `Timing.over` compares any two of them.

    `yardsticks` maps a target to OpenSSL's variable-base function of the nearest size.
    """

    cpu: str
    compiler: str
    rows: tuple[Row, ...]
    yardsticks: dict[str, Row]
    notes: tuple[str, ...] = ()

    def row(self, target: str, implementation: str, operation: str) -> Row:
        """Raises `KeyError` if that was not timed."""
        rows = {(row.target, row.implementation, row.operation): row for row in self.rows}
        return rows[target, implementation, operation]

    def peers(self, row: Row) -> list[Row]:
        """The peers that do the same job as `row`, fastest first."""
        same = (r for r in self.rows if (r.target, r.operation) == (row.target, row.operation))
        return sorted((r for r in same if r.peer), key=lambda r: r.timing.median)

    def per_yardstick(self, row: Row) -> Ratio | None:
        """None for a field operation, and where OpenSSL is not installed."""
        yardstick = self.yardsticks.get(row.target)
        if yardstick is None or not row.operation.startswith(yardstick.operation):
            return None
        return row.timing.over(yardstick.timing)

    def to_json(self) -> dict[str, Any]:
        """The whole benchmark as plain data. Times are ticks per result."""
        yardsticks = {
            target: {"name": f"{row.implementation} {row.target}", **_times(row.timing)}
            for target, row in self.yardsticks.items()
        }
        return {
            "cpu": self.cpu,
            "compiler": self.compiler,
            "yardsticks": yardsticks,
            "rows": [self._row_json(row) for row in self.rows],
            "notes": list(self.notes),
        }

    def _row_json(self, row: Row) -> dict[str, Any]:
        peers = [] if row.peer else self.peers(row)
        return {
            "target": row.target,
            "implementation": row.implementation,
            "operation": row.operation,
            "peer": row.peer,
            **_times(row.timing),
            "per_yardstick": _ratio(self.per_yardstick(row)),
            "per_peer": {p.implementation: _ratio(row.timing.over(p.timing)) for p in peers},
        }


def _times(timing: Timing) -> dict[str, float]:
    return {
        "ticks": round(timing.median, 1),
        "quiet_ticks": round(timing.quiet, 1),
        "spread": round(timing.spread, 4),
    }


def _ratio(ratio: Ratio | None) -> dict[str, float] | None:
    return {"ratio": round(ratio.value, 4), "noise": round(ratio.noise, 4)} if ratio else None
