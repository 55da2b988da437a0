"""Bar charts of our times beside other people's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from limbsmith.measure.answers import FIXED, VARIABLE
from limbsmith.measure.figure import COLOURS, GREY, figure
from limbsmith.measure.results import Benchmark, Row

_TITLES = {VARIABLE: "variable base", FIXED: "fixed base"}


@dataclass(frozen=True)
class Bar:
    """`noise` is a fraction of `value`. Neighbouring bars of one `group` are drawn together."""

    group: str
    label: str
    value: float
    noise: float = 0.0
    peer: bool = False


def draw_benchmark(benchmark: Benchmark, path: Path) -> None:
    """The whole functions, against OpenSSL if it was timed; else whatever was timed, in ticks."""
    whole = [row for row in benchmark.rows if row.operation in _TITLES]
    relative = bool(whole) and all(map(benchmark.per_yardstick, whole))

    def bar(row: Row) -> Bar:
        group = f"{row.target}, {_TITLES.get(row.operation, row.operation)}"
        if relative and (ratio := benchmark.per_yardstick(row)):
            group += f"\n(÷ {benchmark.yardsticks[row.target].target})"
            return Bar(group, row.implementation, ratio.value, ratio.noise, row.peer)
        return Bar(group, row.implementation, row.timing.median, row.timing.spread, row.peer)

    grouped = groupby(map(bar, whole or benchmark.rows), key=lambda b: b.group)
    bars = [b for _, group in grouped for b in sorted(group, key=lambda b: b.value)]
    unit = "time per result ÷ OpenSSL's" if relative else "ticks per result"
    draw_bars(bars, path, unit, f"{benchmark.cpu}, {benchmark.compiler}")


def draw_bars(bars: Sequence[Bar], path: Path, unit: str, title: str) -> None:
    """Horizontal bars from top to bottom, to an SVG, PDF or PNG file."""
    places, middles, place = [], {}, 0.0
    for name, group in groupby(bars, key=lambda b: b.group):
        count = len(list(group))
        places += [place + i for i in range(count)]
        middles[place + (count - 1) / 2] = name
        place += max(count, 2) + 0.6
    with figure(path, 7.5, 1.2 + 0.17 * place) as drawing:
        axes = drawing.add_subplot()
        for peer, colour, name in ((False, COLOURS[0], "limbsmith"), (True, GREY, "other code")):
            if chosen := [(y, b) for y, b in zip(places, bars, strict=True) if b.peer == peer]:
                drawn = axes.barh(
                    [y for y, _ in chosen],
                    [b.value for _, b in chosen],
                    xerr=[b.value * b.noise for _, b in chosen],
                    height=0.86,
                    color=colour,
                    label=name,
                    error_kw={"linewidth": 0.7},
                )
                labels = [f"{_figure(b.value)}  {b.label}" for _, b in chosen]
                axes.bar_label(drawn, labels, padding=3, fontsize=7.5)
        axes.set_yticks(list(middles), list(middles.values()))
        axes.tick_params(axis="y", length=0)
        axes.set(xlim=(0, 1.35 * max(b.value for b in bars)), ylim=(place - 0.8, -1))
        axes.set_xlabel(f"{unit} (shorter is faster)")
        axes.set_title(title, loc="left")
        axes.grid(axis="x")
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderpad=0)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.3f}"
