"""`limbsmith verify`."""

from pathlib import Path
from typing import Annotated

import typer

from limbsmith.cli.options import Format, FormatOption, print_json
from limbsmith.cli.terminal import progress_display
from limbsmith.errors import CheckError
from limbsmith.progress import prefixed


def command(
    folders: Annotated[
        list[Path], typer.Argument(metavar="FOLDER...", help="Folders that `generate` wrote.")
    ],
    prove: Annotated[bool, typer.Option(help="Prove the routines as well as test them.")] = True,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail unless all that can be proved is proved here.")
    ] = False,
    win64: Annotated[bool, typer.Option(help="Prove the assembly's Win64 form too.")] = True,
    constant_time: Annotated[
        bool, typer.Option("--constant-time", help="Also run whole functions under valgrind.")
    ] = False,
    output: FormatOption = Format.text,
) -> None:
    """Check generated folders again, from their files alone. This runs their code."""
    from limbsmith.verify.folder import verify_folder
    from limbsmith.verify.packaging.files import read_manifest

    for folder in folders:  # refuse a bad folder before spending time on the good ones
        read_manifest(folder)
    reports = []
    for folder in folders:
        with progress_display() as progress:
            report = verify_folder(
                folder,
                prove=prove,
                strict=strict,
                win64=win64,
                constant_time=constant_time,
                progress=prefixed(progress, f"{folder}: "),
            )
        reports.append(report)
        if output is Format.text:
            print(report.listing(), flush=True)
    if output is Format.json:
        print_json([report.to_json() for report in reports])
    if not all(report.ok for report in reports):
        raise typer.Exit(CheckError.exit_status)
