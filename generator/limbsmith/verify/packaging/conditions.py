"""Checks that the C has no condition or `#include` but those that the generator writes.

A proof covers one build. A stray condition would give other code to a build that differs only in a
flag such as `-DNDEBUG`. `other_systems` does the same for the assembly.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from limbsmith.contract import Manifest
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.packaging import c_text, sections
from limbsmith.verify.packaging.expected import Expected

_OPENING = ("if", "ifdef", "ifndef")
_CONTINUING = ("elif", "elifdef", "elifndef", "else")
_INCLUDING = ("include", "include_next", "import", "embed")
_TRIGRAPH = re.compile(r"\?\?[=/]")  # `#` and `\` in some dialects only


def check_conditions(folder: Path, manifest: Manifest) -> Evidence:
    """One note has the first fault, and names the other files that have one."""
    evidence, expected, faults = Evidence(), Expected(manifest.prefix), {}
    names = [name for name in manifest.files if name.endswith((".c", ".h"))]
    headers = {name for name in names if name.endswith(".h")}
    for name in names:
        if name.startswith("test/") and name not in headers:  # a program, not part of the library
            continue
        text = (folder / name).read_text("utf-8", "replace")
        if name[:-2] == manifest.prefix:  # the only files that others are joined into
            text = sections.marked(text)
        if fault := next(_faults(name, text, headers, expected), None):
            faults[name] = fault
    if faults:
        first, *others = faults
        note = f"{first} {faults[first]}; other builds may get code that is not proved"
        evidence.fall_short(f"{note} (see also {', '.join(others)})" if others else note)
    return evidence


def _faults(file: str, text: str, headers: set[str], expected: Expected) -> Iterator[str]:
    if _TRIGRAPH.search(text):
        yield "has a trigraph"
    lines = list(c_text.lines(text))
    for line in lines:
        if line[0] == "#" and len(line) > 1 and line[1] in _INCLUDING:
            header = "".join(line[2:])
            if header not in {f'"{name}"' for name in headers} | expected.system_headers:
                yield f"includes {header}, which the generator does not"
    for section, own in sections.of_lines(file, _without_guard(lines, expected)):
        if file.endswith(".h") and not section.endswith(".h"):
            yield f"has the section {section}, which is no header"
        yield from _faults_of_section(section, own, expected)


def _faults_of_section(file: str, lines: list[list[str]], expected: Expected) -> Iterator[str]:
    for line in lines:
        if file.endswith("_msan.h") and not _only_wraps(line):
            yield f"has `{' '.join(line)}`, which the generator does not write"
    try:
        for name, macros in _dependencies(lines):
            for macro in sorted(macros):
                if not expected.may_depend(file, name, macro):
                    yield f"makes {name} depend on {macro}, which the generator does not"
    except _TangledError:
        yield "has a condition that does not nest with the brackets around it"


def _only_wraps(line: list[str]) -> bool:
    """Under MemorySanitizer, a call goes through the wrapper with its own name and `_msan`."""
    match line:
        case ["#", "define", name, wrapper]:
            return wrapper == f"{name}_msan"
    return line[:2] in (["#", "if"], ["#", "endif"])


def _without_guard(lines: list[list[str]], expected: Expected) -> list[list[str]]:
    match lines:
        case [["#", "ifndef", guard], ["#", "define", again], *inside, ["#", "endif"]]:
            if guard == again and expected.is_guard(guard):
                return inside
    return lines


class _TangledError(Exception):
    """It is not clear which definition a line belongs to."""


@dataclass
class _Group:
    """An open `#if`: the macros that decide its current branch, and the nesting at its start."""

    macros: set[str]
    depth: int


def _dependencies(lines: list[list[str]]) -> Iterator[tuple[str, set[str]]]:
    """Each definition, and the macros that decide whether some part of it is compiled."""
    groups: list[_Group] = []
    code: list[str] = []
    deciding: list[set[str]] = []  # for each token of `code`
    depth = 0
    for line in lines:
        macros = {macro for group in groups for macro in group.macros}
        if line[0] != "#":
            if line not in (["extern", '"C"', "{"], ["}"]) or "__cplusplus" not in macros:
                code += line
                deciding += [macros] * len(line)
                depth += c_text.nesting(line)
            continue
        directive, *rest = line[1:] or [""]
        asked = {token for token in rest if token.isidentifier()} - {"defined"}
        if directive in _OPENING:
            groups.append(_Group(asked, depth))
        elif directive in (*_CONTINUING, "endif"):
            if not groups or groups[-1].depth != depth:
                raise _TangledError
            groups[-1].macros |= asked
            if directive == "endif":
                groups.pop()
        else:
            yield _subject(directive, rest), macros
    if groups or depth:
        raise _TangledError
    for span in c_text.declarations(code):
        yield c_text.name_of(code[span]), set().union(*deciding[span])


def _subject(directive: str, rest: list[str]) -> str:
    """The macro that a directive defines; else such as `#include` or `#pragma(clang)`."""
    first = rest[0] if rest else ""
    if directive in ("define", "undef"):
        return first
    return f"#pragma({first})" if directive == "pragma" else f"#{directive}"
