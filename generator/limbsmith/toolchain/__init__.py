"""Finds and runs the C compiler, the assembler and the programs that they build."""

from limbsmith.toolchain.build import (
    assemble_nasm,
    build_library,
    build_program,
    compile_object,
    library_sources,
    nasm,
)
from limbsmith.toolchain.compilers import Compiler, compiler, launcher, x86_compiler
from limbsmith.toolchain.host import cores, cpu_features, cpu_name
from limbsmith.toolchain.parallel import in_parallel
from limbsmith.toolchain.process import run

__all__ = [
    "Compiler",
    "assemble_nasm",
    "build_library",
    "build_program",
    "compile_object",
    "compiler",
    "cores",
    "cpu_features",
    "cpu_name",
    "in_parallel",
    "launcher",
    "library_sources",
    "nasm",
    "run",
    "x86_compiler",
]
