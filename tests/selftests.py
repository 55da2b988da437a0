"""Builds a folder's self-test as a user would, and reads what it prints."""

import re

import needs
from limbsmith import toolchain

WARNINGS = ["-Wall", "-Wextra", "-Werror"]


def build(folder, work, command, main=None):
    """One command builds the library's sources and a program, by default the self-test."""
    sources = [main or folder.path / "test" / "selftest.c", *toolchain.library_sources(folder.path)]
    program = work / "program"
    compiler, *flags = command
    flags = ["-O1", *flags]  # without optimisation, the vector back ends are left out
    toolchain.run([needs.tool(compiler), *flags, "-iquote", folder.path, *sources, "-o", program])
    return program


def checked(output):
    assert output.rstrip().endswith(" 0 failures")
    return set(re.findall(r"checking (\w+)", output))
