"""`limbsmith evaluate`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from limbsmith.cli.options import BackendOption, SpecOption, print_json, print_table, progress

if TYPE_CHECKING:
    from limbsmith.research.evaluate.findings import Evaluation


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"
    markdown = "markdown"
    latex = "latex"


def command(
    primes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PRIME]...", help="Primes, or names from the spec file."),
    ] = None,
    bits: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help="Take every prime of these sizes.")
    ] = None,
    max_delta: Annotated[
        int | None, typer.Option(metavar="N", help="With --bits: the largest delta, by default 63.")
    ] = None,
    trinomials: Annotated[
        bool, typer.Option("--trinomials", help="With --bits: also 2^m - 2^k - 1.")
    ] = False,
    friendly: Annotated[
        bool, typer.Option("--friendly", help="With --bits: also Montgomery-friendly c*2^k +- 1.")
    ] = False,
    max_factor: Annotated[
        int | None, typer.Option(metavar="N", help="The largest c for --friendly, by default 63.")
    ] = None,
    backends: BackendOption = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="PRIME", help="What ratios are to; by default the first.")
    ] = None,
    timing: Annotated[bool, typer.Option(help="Generate, run and time each prime's code.")] = True,
    seconds: Annotated[
        float | None, typer.Option(help="How long to time; by default about 1 for each prime.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the frontier: .svg, .pdf or .png.")
    ] = None,
    formula: Annotated[
        str | None, typer.Option(metavar="NAME", help="Rank by this formula, not by a ladder.")
    ] = None,
    spec: SpecOption = None,
    output: Annotated[
        Format, typer.Option("--format", help="How to print the result.")
    ] = Format.text,
) -> None:
    """Rank candidate primes by security and measured speed."""
    from limbsmith.measure.figure import check_plot
    from limbsmith.research.evaluate import evaluate
    from limbsmith.research.evaluate.plot import plot as draw

    if plot:
        check_plot(plot)
    evaluation = evaluate(
        primes or (),
        bits=bits,
        max_delta=max_delta,
        trinomials=trinomials,
        friendly=friendly,
        max_factor=max_factor,
        backends=backends,
        baseline=baseline,
        timing=timing,
        seconds=seconds,
        spec=spec,
        progress=progress,
        formula=formula,
    )
    _print(evaluation, output)
    for note in evaluation.notes:
        print(f"note: {note}", file=sys.stdout if output is Format.text else sys.stderr)
    if plot:
        draw(evaluation, plot)


def _print(evaluation: "Evaluation", output: Format) -> None:
    from limbsmith.research.evaluate import formats
    from limbsmith.research.evaluate.tables import tables

    writers = {
        Format.csv: formats.to_csv,
        Format.markdown: formats.to_markdown,
        Format.latex: formats.to_latex,
    }
    if output is Format.json:
        print_json(evaluation.to_json())
    elif output in writers:
        print(writers[output](evaluation), end="")
    else:
        for number, table in enumerate(tables(evaluation)):
            print("\n" * bool(number) + table.caption)
            rows = [[line.prime, *table.cells(line)] for line in table.lines]
            print_table(["prime", *table.header], rows)
            for remark in table.remarks:
                print(remark)
