"""`limbsmith prove`."""

from pathlib import Path
from typing import Annotated

import typer

from limbsmith.cli.options import Format, FormatOption, print_json
from limbsmith.errors import CheckError


def command(
    path: Annotated[
        Path, typer.Argument(metavar="OBJECT", help="An x86-64 ELF object or shared library.")
    ],
    symbol: Annotated[
        str,
        typer.Option("--symbol", metavar="NAME", help="A function of (r, a, b) in 64-bit limbs."),
    ],
    op: Annotated[str, typer.Option("--op", metavar="mul|sqr|add|sub", help="What it computes.")],
    prime: Annotated[
        str, typer.Option("--prime", metavar="PRIME", help="The modulus, such as 2^255-19.")
    ],
    input_bits: Annotated[
        int | None,
        typer.Option("--input-bits", metavar="N", help="Inputs are below 2^N; else full limbs."),
    ] = None,
    output: FormatOption = Format.text,
) -> None:
    """Prove somebody else's routine, or find a failing input. That input is then run."""
    from limbsmith.verify.foreign import prove

    finding = prove(path, symbol, op, prime, input_bits)
    if output is Format.json:
        print_json(finding.to_json())
    else:
        print(finding.summary())
    if not finding.proved:
        raise typer.Exit(CheckError.exit_status)
