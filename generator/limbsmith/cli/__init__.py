"""The command line: one thin function for each command."""

import io
import os
import signal
import sys
from importlib import import_module

import typer

from limbsmith.errors import LimbsmithError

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


def application() -> typer.Typer:
    app = typer.Typer(
        help="Generates fast, proved field arithmetic and curve kernels for your prime.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(lambda: None)
    for name in COMMANDS:
        app.command(name)(import_module(f"limbsmith.cli.{name}").command)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # titles may not fit the locale's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    try:
        application()(prog_name="limbsmith")
    except LimbsmithError as error:
        print(f"limbsmith: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"limbsmith: {where}{error.strerror or error}", file=sys.stderr)
        sys.exit(2)
