"""Compiles an inversion on its own, for its proof."""

from limbsmith import toolchain
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.folder.inversion import inversion_source
from limbsmith.spec import Target


def inversion_text(prime, prefix="t", plan=None):
    """Its source, with the header that it needs written out."""
    config = render("library/config.h.j2", prefix=prefix, PREFIX=prefix.upper())
    text = inversion_source(Target(prefix, prefix, prime), prefix, plan)
    return text.replace(f'#include "{prefix}_config.h"\n', config)


def compile_inversion(source, prefix, work, compiler, flags=()):
    """The object to prove, and the same with its marks."""
    flags = (*flags, "-ffreestanding")  # a cross compiler may have no C library
    marks = (*flags, f"-D{prefix.upper()}_MARK_CUTS")
    return (
        toolchain.compile_object(source, work / "divsteps.o", flags, compiler),
        toolchain.compile_object(source, work / "divsteps.marked.o", marks, compiler),
    )
