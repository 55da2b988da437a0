"""Joins a folder's sources into one .c file, one .h file and at most one .S file.

Each file of the usual folder becomes a section with the same name, so the code is the same.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.folder.sharing import Group, shared
from limbsmith.compiler.folder.single.assembly import joined_assembly
from limbsmith.compiler.folder.single.boundaries import with_boundaries
from limbsmith.compiler.folder.single.c import joined_c
from limbsmith.contract import BackendClaims


def joined(
    files: Mapping[str, str], groups: Sequence[Group], request: Request, origin: Sequence[str]
) -> dict[str, str]:
    """`origin` has the lines that say what made the files. Those of the tests stay apart."""
    found = {name: text for name, text in files.items() if "/" in name}
    library = {name: text for name, text in files.items() if name not in found}
    library = shared(with_boundaries(library, request.prefix), groups, request.target.title)
    found |= joined_c(library, request, origin)
    if assembly := {name: text for name, text in library.items() if name.endswith(".S")}:
        found[_assembly_name(request.folder)] = joined_assembly(assembly, request, origin)
    return found


def moved(backend: BackendClaims, prefix: str) -> BackendClaims:
    """The back end's claims, with each routine in the file that now has it."""
    routines = (
        replace(each, source=_assembly_name(prefix) if each.style == "assembly" else f"{prefix}.c")
        for each in backend.routines
    )
    return replace(backend, routines=tuple(routines))


def _assembly_name(prefix: str) -> str:
    """Its object must not take the name of the C file's."""
    return f"{prefix}_asm.S"
