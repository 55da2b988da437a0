"""Checks that `make` and CMake build the sources that were proved, with the options that were."""

import re
from collections.abc import Iterator
from pathlib import Path

from limbsmith.contract import Manifest
from limbsmith.verify.claims.duties import sources
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.packaging.files import BUILD_FILES, SELF_TEST

_OPTIONS = {"-O2", "-fPIC", "-c", "-o", "-f"}  # the last is rm's
_COMMANDS = {
    *("cmake_minimum_required", "project", "enable_language", "if", "endif", "add_library"),
    *("target_sources", "target_include_directories", "target_compile_options"),
    *("set_target_properties", "enable_testing", "add_executable", "target_link_libraries"),
    "add_test",
}
_SOURCE = re.compile(r"(?<![\w%./-])[\w./-]+\.(?:[cSso]|asm|cc|cpp)(?![\w.])")


def check_build_files(folder: Path, manifest: Manifest) -> Evidence:
    """Other options or files may well be right, but their code is not what was proved."""
    evidence = Evidence()
    for name in (name for name in BUILD_FILES if name in manifest.files):
        text = re.sub(r"#.*", "", (folder / name).read_text("utf-8", "replace"))
        is_cmake = name == "CMakeLists.txt"
        wanted = {x if is_cmake else f"{x[:-2]}.o" for x in sources(manifest)}
        named = set(_SOURCE.findall(text)) - {SELF_TEST}
        for word in sorted({*_additions(text, is_cmake), *(named - wanted)}):
            evidence.fall_short(f"{name} builds with {word}, which no proof covers")
        evidence.failures += [f"{name} does not build {x}" for x in sorted(wanted - named)]
    return evidence


def _additions(text: str, is_cmake: bool) -> Iterator[str]:
    yield from set(re.findall(r"(?<![\w.-])-[-\w][^\s)\"']*", text)) - _OPTIONS
    if is_cmake:
        yield from {word.lower() for word in re.findall(r"(?m)^\s*(\w+)\s*\(", text)} - _COMMANDS
        yield from re.findall(r"\b(?:COMPILE_[A-Z]+|DEFINE_SYMBOL)\b", text)
    else:
        yield from re.findall(r"(?m)^ *(s?include|vpath|VPATH)\b", text)
