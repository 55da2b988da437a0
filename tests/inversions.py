"""Compiles an inversion on its own, for its proof."""

from limbsmith import toolchain
from limbsmith.compiler.arithmetic import divsteps
from limbsmith.compiler.bundle.render import render


def inversion_text(prime, prefix="t", **changes):
    """Its source, with the header that it needs written out."""
    config = render("library/config.h.j2", prefix=prefix, PREFIX=prefix.upper())
    text = render(divsteps.TEMPLATE, **divsteps.context(prime, prefix) | changes)
    return text.replace(f'#include "{prefix}_config.h"\n', config)


def compile_inversion(source, prefix, work, compiler, flags=()):
    """The object to prove, and the same with its marks."""
    flags = (*flags, "-ffreestanding")  # a cross compiler may have no C library
    marks = (*flags, f"-D{prefix.upper()}_MARK_CUTS")
    return (
        toolchain.compile_object(source, work / "divsteps.o", flags, compiler),
        toolchain.compile_object(source, work / "divsteps.marked.o", marks, compiler),
    )
