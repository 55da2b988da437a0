"""Turns a source into an object. Each function returns its output's path.

`ProgramError` means that the sources do not build. Any other `ToolError` is the machine's fault.
"""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from limbsmith.errors import ProgramError, ToolError
from limbsmith.toolchain import compilers
from limbsmith.toolchain.compilers import Compiler
from limbsmith.toolchain.process import run
from limbsmith.toolchain.temporary import scratch

_KINDS_OF_BUILD = ("-c", "-shared", "-static", "-ffreestanding")


def nasm() -> str | None:
    """The path of NASM, which is optional: every `.asm` file has a `.S` twin."""
    return shutil.which("nasm")


def assemble_nasm(source: Path, out: Path, flags: Sequence[str] = (), form: str = "elf64") -> Path:
    """Assemble a `.asm` file to the object format `form`."""
    program = nasm()
    if program is None:
        raise ToolError(f"{source.name} needs NASM; install it, or use the .S twin")
    run([program, "-f", form, *flags, "-o", out.absolute(), source.absolute()])
    return out


def compile_object(
    source: Path, out: Path, flags: Sequence[str] = (), compiler: Compiler | None = None
) -> Path:
    """Compile a `.c` or `.S` file, or assemble a `.asm` file with NASM."""
    if source.suffix == ".asm":
        return assemble_nasm(source, out, flags)
    return run_compiler(["-c", *flags], [source], out, (), compiler)


def run_compiler(
    before: Sequence[str],
    inputs: Iterable[Path],
    out: Path,
    after: Sequence[str],
    compiler: Compiler | None,
) -> Path:
    """Gives the path `out`. The flags `before` and `after` stand on either side of the files."""
    compiler = compiler or compilers.compiler()
    # Paths are absolute so that no name reads as an option.
    words = [*before, *(str(path.absolute()) for path in inputs), "-o", str(out.absolute()), *after]
    cwd, words = _without_quotes(words)
    try:
        run([*_command(compiler), *words], cwd=cwd)
    except ProgramError:
        _check_compiler(compiler, [word for word in before if word in _KINDS_OF_BUILD])
        raise
    return out


def _command(compiler: Compiler) -> list[str]:
    """A caller's flags come later, and so override these."""
    program, *rest = compiler.command
    program = str(Path(program).absolute()) if "/" in program else program
    return [program, *rest, *compiler.added_flags]


def _without_quotes(words: list[str]) -> tuple[Path | None, list[str]]:
    """A folder to run in, from which no source's path needs escaping, and the words from there.

    gcc copies the path of a file with inline assembly into its output, unescaped.
    """
    parts = [re.fullmatch(r"(-I)?(/.*)", word, re.DOTALL) for word in words]
    folders = [Path(part[2]) if part[1] else Path(part[2]).parent for part in parts if part]
    cwd = next((path.resolve() for path in folders if re.search(r'["\\\n]', str(path))), None)
    if cwd is None:
        return None, words
    return cwd, [
        f"{part[1] or ''}./{os.path.relpath(os.path.realpath(part[2]), cwd)}" if part else word
        for word, part in zip(words, parts, strict=True)
    ]


def _check_compiler(compiler: Compiler, kind: Sequence[str]) -> None:
    """Raises `ToolError` if even an empty program does not build, so that no code is to blame."""
    header = "stdint.h" if "-ffreestanding" in kind else "string.h"
    with scratch() as work:
        source = Path(work, "empty.c")
        source.write_text(f"#include <{header}>\nint main(void) {{ return 0; }}\n")
        try:
            run([*_command(compiler), *kind, source, "-o", Path(work, "empty")])
        except ProgramError as error:
            raise ToolError(
                f"{compiler} cannot build even an empty program; install its assembler, linker "
                f"and C library, or change CC. {error}"
            ) from None
