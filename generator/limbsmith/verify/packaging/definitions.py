"""Asks the preprocessor what a caller gets from a folder's headers."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from limbsmith import toolchain
from limbsmith.contract import Manifest
from limbsmith.errors import ProgramError
from limbsmith.toolchain import Compiler
from limbsmith.verify.packaging import c_text

_START = "limbsmith_headers_start"  # all before it is the compiler's own
# Under MemorySanitizer the routines' names are macros, which `conditions` checks.
_FLAGS = ("-E", "-dD", "-w", "-nostdinc", "-fno-sanitize=all")
_VISIBILITY = ["#", "pragma", "GCC", "visibility"]


@dataclass(frozen=True)
class Definition:
    """The `tokens` of a macro are those after its name. A declaration's have no macros left."""

    file: str
    kind: Literal["macro", "declaration", "directive"]
    name: str
    tokens: list[str]


def definitions(folder: Path, headers: Iterable[str], compiler: Compiler) -> list[Definition]:
    """Raises `ProgramError` if the headers do not preprocess."""
    found, file = [], ""
    code: list[str] = []
    files: list[str] = []  # for each token of `code`
    for line in _preprocessed(folder, headers, compiler):
        match line:
            case ["#", number, path, *_] if number.isdigit():
                file = Path(path.strip('"')).name
            case ["#", "define", name, *rest]:
                found.append(Definition(file, "macro", name, rest))
            case ["#", *rest]:
                if line[: len(_VISIBILITY)] != _VISIBILITY:
                    found.append(Definition(file, "directive", f"#{' '.join(rest)}", rest))
            case _:
                code += line
                files += [file] * len(line)
    for span in c_text.declarations(code):
        name = c_text.name_of(code[span])
        found.append(Definition(files[span.start], "declaration", name, code[span]))
    return found


def _preprocessed(folder: Path, headers: Iterable[str], compiler: Compiler) -> list[list[str]]:
    """The standard headers are empty here, so all that comes out is the folder's."""
    with toolchain.scratch() as temporary:
        work = Path(temporary)
        for standard in ("stddef.h", "stdint.h"):
            (work / standard).touch()
        source = work / "caller.c"
        source.write_text("\n".join([_START, *(f'#include "{name}"' for name in headers), ""]))
        flags = [*_FLAGS, f"-I{work}", f"-I{folder.absolute()}"]
        text = toolchain.compile_object(source, work / "caller.i", flags, compiler).read_bytes()
    lines = list(c_text.lines(text.decode(errors="replace")))
    return lines[lines.index([_START]) + 1 :]


def stated_numbers(folder: Path, manifest: Manifest, compiler: Compiler) -> dict[str, int]:
    """The macros of the main header that are decimal numbers."""
    try:
        found = definitions(folder, [f"{manifest.prefix}.h"], compiler)
    except ProgramError:
        return {}
    texts = {each.name: " ".join(each.tokens) for each in found if each.kind == "macro"}
    return {name: int(text) for name, text in texts.items() if text.isdecimal() and text[0] != "0"}
