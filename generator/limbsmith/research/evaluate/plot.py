"""Security against cost, with the frontier marked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from typing import TYPE_CHECKING

from limbsmith.errors import InputError
from limbsmith.measure.answers import VARIABLE
from limbsmith.measure.figure import COLOURS, figure
from limbsmith.research.evaluate.findings import Evaluation, Findings, security_bits

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_NAMES = 12
# Where a label may go, in points from its dot, the best first.
_PLACES = (
    (5, -4, "left", "top"),
    (-5, 4, "right", "bottom"),
    (5, 4, "left", "bottom"),
    (-5, -4, "right", "top"),
    (0, -16, "center", "top"),
    (0, 16, "center", "bottom"),
)


@dataclass(frozen=True)
class _Dot:
    name: str
    security: float
    cost: float
    noise: float
    frontier: bool


def plot(evaluation: Evaluation, path: Path) -> None:
    """Draws the time of a scalar multiplication; without timings, a step's instructions."""
    series = {backend: _dots(evaluation, backend) for backend in evaluation.backends}
    series = {backend: dots for backend, dots in series.items() if dots}
    if not series:
        raise InputError("without timings a plot counts instructions; choose an assembly back end")
    timed = bool(evaluation.machine)
    with figure(path, 6.4, 4.0) as drawing:
        axes = drawing.add_subplot()
        for (backend, dots), colour in zip(series.items(), COLOURS, strict=False):
            _draw_series(axes, backend, dots, colour)
        axes.plot([], [], "o", color="black", markerfacecolor="white", label="off the frontier")
        axes.set_xlabel("security (bits)")
        axes.set_ylabel("ticks per scalar multiplication" if timed else "instructions per step")
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.set_title(evaluation.machine, loc="left")
        axes.margins(0.14, 0.12)
        axes.grid()
        axes.legend(loc="upper left")
        drawing.draw_without_rendering()
        _label(axes, next(iter(series.values())))


def _dots(evaluation: Evaluation, backend: str) -> list[_Dot]:
    rows = sorted(
        evaluation.supported, key=lambda row: (security_bits(row.prime), -row.prime.delta)
    )
    if evaluation.machine:
        return [
            _Dot(row.name, security_bits(row.prime), m.ticks[VARIABLE], m.noise, m.frontier)
            for row in rows
            if (m := row.measured.get(backend))
        ]

    def place(row: Findings) -> tuple[float, int]:
        return security_bits(row.prime), row.instructions[backend]["ladder_step"]

    places = {row.name: place(row) for row in rows if backend in row.instructions}
    return [
        _Dot(name, x, y, 0, all(a < x or b > y or (a, b) == (x, y) for a, b in places.values()))
        for name, (x, y) in places.items()
    ]


def _draw_series(axes: "Axes", backend: str, dots: Sequence[_Dot], colour: str) -> None:
    """The line shows the least cost that gives at least each level of security."""
    for frontier in (True, False):
        chosen = [dot for dot in dots if dot.frontier == frontier]
        xs, ys = [dot.security for dot in chosen], [dot.cost for dot in chosen]
        errors = [dot.cost * dot.noise for dot in chosen]
        face = colour if frontier else "white"
        axes.errorbar(xs, ys, errors, fmt="o", ms=4.5, color=colour, mfc=face, elinewidth=0.8)
        if frontier:
            axes.step(xs, ys, where="pre", color=colour, linewidth=0.9)
            axes.plot([], [], "o-", color=colour, linewidth=0.9, label=f"{backend}: frontier")


def _worth_naming(dots: Sequence[_Dot]) -> Sequence[_Dot]:
    """In a crowd, only the most secure prime before each of the largest rises in cost."""
    if len(dots) <= _MOST_NAMES:
        return dots
    frontier = [dot for dot in dots if dot.frontier]
    rises = sorted(pairwise(frontier), key=lambda pair: pair[0].cost / pair[1].cost)
    steep = [before for before, after in rises if after.cost > 1.05 * before.cost]
    return [*steep[: _MOST_NAMES - 1], *frontier[-1:]]


def _label(axes: "Axes", dots: Sequence[_Dot]) -> None:
    """Names the dots, the frontier first, where there is room; if possible, clear of the line."""
    from matplotlib.transforms import Bbox

    def around(a: tuple[float, float], b: tuple[float, float], margin: float) -> Bbox:
        return Bbox(axes.transData.transform(sorted([a, b]))).padded(margin)

    taken = [
        around((d.security, d.cost * (1 - d.noise)), (d.security, d.cost * (1 + d.noise)), 4)
        for d in dots
    ]
    steps = list(pairwise((dot.security, dot.cost) for dot in dots if dot.frontier))
    lines = [around(end, (a[0], b[1]), 1) for a, b in steps for end in (a, b)]
    for dot in sorted(_worth_naming(dots), key=lambda dot: not dot.frontier):
        name = re.sub(r"\^([0-9]+)", lambda m: m[1].translate(_RAISED), dot.name).replace("-", "−")
        for avoided, (dx, dy, across, up) in product((lines, []), _PLACES):
            point = dot.security, dot.cost
            text = axes.annotate(
                name, point, (dx, dy), textcoords="offset points", ha=across, va=up
            )
            box = text.get_window_extent().padded(1)
            if not any(map(box.overlaps, taken + avoided)):
                taken.append(box)
                break
            text.remove()
