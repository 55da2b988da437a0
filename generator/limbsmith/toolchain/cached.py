"""Takes an object from the cache if nothing that went into it has changed."""

import os
import re
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

from limbsmith.cache import Cache, contents
from limbsmith.errors import ToolError
from limbsmith.toolchain.build import compile_object, nasm
from limbsmith.toolchain.compilers import Compiler, launcher
from limbsmith.toolchain.host import cpu_features, cpu_name
from limbsmith.toolchain.process import run

# The variables by which gcc, clang, their wrappers and NASM find other files or take other flags.
_VARIABLES = re.compile(
    r"PATH|CPATH|C_INCLUDE_PATH|COMPILER_PATH|(LD_)?LIBRARY_PATH|LD_PRELOAD|SDKROOT|NASMENV"
    r"|MACOSX_DEPLOYMENT_TARGET|(GCC|CCC|CLANG|NIX|QEMU|ZIG)_\w+"
)
_PREREQUISITE = re.compile(r"(?:\\[ #]|[^\s])+")


def fingerprint(compiler: Compiler | None) -> object:
    """What tells this compiler, the tools beside it and this machine from others."""
    words = (
        [*compiler.command, *_helpers(compiler), *(launcher(compiler) or ())] if compiler else []
    )
    variables = sorted(pair for pair in os.environ.items() if _VARIABLES.fullmatch(pair[0]))
    files = [_stamp(word) for word in (*words, nasm() or "")]
    return compiler, files, variables, cpu_name(), cpu_features()


@cache
def _helpers(compiler: Compiler) -> list[str]:
    """The programs that the compiler's driver starts."""
    found = []
    for name in ("cc1", "as", "ld"):
        with suppress(ToolError):
            found.append(run([*compiler.command, f"-print-prog-name={name}"]).strip())
    return found


def _stamp(word: str) -> object:
    """The size and age of the program or file that a word of a command names, if it names one."""
    name = word.rpartition("=")[2].removeprefix("@")
    path = Path(shutil.which(name) or name)
    if not os.path.isfile(path):  # noqa: PTH113, as a word may be too long for a file's name
        return word
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def cached_object(
    cache: Cache, source: Path, out: Path, flags: tuple[str, ...], compiler: Compiler | None
) -> Path:
    """As `compile_object`. An entry names each file that the compiler read, with its digest."""
    if cache.folder is None:
        return compile_object(source, out, flags, compiler)
    home = source.absolute().parent
    key = "object", source.name, contents([source]), flags, fingerprint(compiler)
    if entry := cache.get(key):
        headers, digest, data = entry
        with suppress(OSError):  # a header may be gone
            if contents(home / header for header in headers) == digest:
                out.write_bytes(data)
                return out
    rule = out.absolute().with_suffix(".d")
    listing = ("-MD", str(rule)) if source.suffix == ".asm" else ("-MD", "-MF", str(rule))
    compile_object(source, out, (*flags, *listing), compiler)
    with suppress(OSError):  # make's syntax cannot spell every path
        read = _prerequisites(rule.read_text(errors="surrogateescape"))
        headers = [path.relative_to(home) if path.is_relative_to(home) else path for path in read]
        if Path(source.name) in headers:
            cache.put(key, (headers, contents(home / x for x in headers), out.read_bytes()))
    return out


def _prerequisites(rule: str) -> list[Path]:
    words = _PREREQUISITE.findall(rule.replace("\\\n", " ").partition(": ")[2])
    return [Path(re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)).absolute() for word in words]
