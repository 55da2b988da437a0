"""The command line: one thin function for each command."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

import limbsmith
from limbsmith.cli import ending
from limbsmith.garbage import rarely_collecting

# Each is a module of this package with a function `command`.
COMMANDS: tuple[str, ...] = (
    "list",
    "generate",
    "explain",
    "verify",
    "prove",
    "bench",
    "tune",
    "evaluate",
    "audit",
    "search",
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"limbsmith {limbsmith.__version__}")
        raise typer.Exit


def _common(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """The options that come before a command."""


def application() -> typer.Typer:
    app = typer.Typer(
        help="Generates fast, proved field arithmetic and curve kernels for your prime.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_common)
    for name in COMMANDS:
        app.command(name)(import_module(f"limbsmith.cli.{name}").command)
    return app


@rarely_collecting()
def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # titles may not fit the locale's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    ending.run(lambda: application()(prog_name="limbsmith"))
