"""Turns sources into objects, shared libraries and programs. Each returns its output's path."""

import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from limbsmith.errors import ToolError
from limbsmith.toolchain import compilers
from limbsmith.toolchain.compilers import Compiler
from limbsmith.toolchain.host import architecture, cores
from limbsmith.toolchain.process import run

# What the generated README tells users to pass. Later flags override these.
FLAGS = ("-O2", "-fPIC")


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
    return _compile(["-c", *flags], [source], out, (), compiler)


def library_sources(folder: Path) -> list[Path]:
    """`*.c *.S` in a generated folder."""
    return sorted([*folder.glob("*.c"), *folder.glob("*.S")])


def build_library(
    folder: Path, out: Path, flags: Sequence[str] = (), compiler: Compiler | None = None
) -> Path:
    """Build a generated folder as a shared library, on every core."""
    with TemporaryDirectory(prefix="limbsmith-") as work, ThreadPoolExecutor(cores()) as pool:

        def build(source: Path) -> Path:
            return compile_object(source, Path(work, f"{source.name}.o"), flags, compiler)

        objects = list(pool.map(build, library_sources(folder)))
        return _compile(["-shared"], objects, out, flags, compiler)


def build_program(
    inputs: Iterable[Path], out: Path, flags: Sequence[str] = (), compiler: Compiler | None = None
) -> Path:
    """Link sources and objects. `flags` come last, so they may name libraries.

    A program for another architecture is static, so that qemu-user needs no loader for it.
    """
    compiler = compiler or compilers.compiler()
    static = ["-static"] if compiler.architecture != architecture() else []
    return _compile(static, inputs, out, flags, compiler)


def _compile(
    before: Sequence[str],
    inputs: Iterable[Path],
    out: Path,
    after: Sequence[str],
    compiler: Compiler | None,
) -> Path:
    command = (compiler or compilers.compiler()).command
    paths = [path.absolute() for path in inputs]  # so that no name reads as an option
    run([*command, *FLAGS, *before, *paths, "-o", out.absolute(), *after])
    return out
