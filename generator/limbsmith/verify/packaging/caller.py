"""Compiles a caller of the public headers, to see that its calls reach the checked symbols.

A macro, an inline function or an assembler name could send them elsewhere, and a type or an
attribute could change how they pass their arguments.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from limbsmith import toolchain
from limbsmith.contract import Manifest, Routine
from limbsmith.errors import ProgramError
from limbsmith.model.edwards import encoded_length
from limbsmith.toolchain import Compiler
from limbsmith.verify.claims import duties
from limbsmith.verify.linkage import imports
from limbsmith.verify.packaging import promises
from limbsmith.verify.packaging.headers import entry_headers, parameter_type
from limbsmith.verify.packaging.prototypes import whole_functions
from limbsmith.verify.report import Report
from limbsmith.verify.testing import field_api, running


def check_caller(
    folder: Path, manifest: Manifest, headers: Mapping[str, str], work: Path, compiler: Compiler
) -> Report:
    checked = running.symbols(manifest)
    declared = {
        prototype.symbol: len(prototype.parameters)
        for text in headers.values()
        for prototype in promises.prototypes(text)
        if prototype.symbol in checked
    }
    routines = (r for f in manifest.by_field for b in f.backends for r in running.routines(f, b))
    lines = [f'#include "{name}"' for name in entry_headers(manifest)]
    for symbol in checked:
        lines += f"#ifdef {symbol}", f"#error {symbol} is a macro", "#endif"
        lines += [] if symbol in declared else [f"enum {{ {symbol} }}; /* has no prototype */"]
    for macro, size in _sizes(manifest):
        claim = f'_Static_assert(({macro}) == {size}, "{macro} should be {size}");'
        lines += f"#ifdef {macro}", claim, "#endif"
    for name, size in filter(None, map(field_api.element_type, manifest.by_field)):
        lines.append(
            f'_Static_assert(sizeof({name}) == {size}, "{name} should have {size} bytes");'
        )
    lines += [_declaration(routine) for routine in routines if routine.symbol in declared]
    for symbol, (result, parameters) in whole_functions(manifest).items():
        lines += [f"{result} {symbol}({', '.join(parameters) or 'void'});"] * (symbol in declared)
    calls = [f"{symbol}({', '.join('0' * count)});" for symbol, count in declared.items()]
    source = work / "caller.c"
    source.write_text("\n".join([*lines, "void caller(void) {", *calls, "}\n"]))
    flags = ["-O1", "-w", "-ffreestanding", "-iquote", str(folder.absolute())]
    try:
        built = toolchain.compile_object(source, work / "caller.o", flags, compiler)
    except ProgramError as error:
        cause = re.search(r"error: (.*)", str(error))
        fault = f"{manifest.prefix}.h and the headers beside it do not declare what is checked"
        return Report(failures=[f"{fault}: {cause[1] if cause else error}"])
    reached = [symbol for symbol in imports(built) if symbol in declared]
    for i, symbol in enumerate(declared):
        if reached[i : i + 1] != [symbol]:
            return Report(failures=[f"a header sends calls of {symbol} to other code"])
    return Report()


def _sizes(manifest: Manifest) -> Iterator[tuple[str, int]]:
    for name in ("POINT", "SCALAR"):
        if manifest.target.edwards_curve:
            yield f"{manifest.prefix.upper()}_{name}_BYTES", encoded_length(manifest.target.prime)
    yield f"{manifest.prefix.upper()}_GROUP_BYTES", manifest.target.prime.byte_length
    for field in manifest.by_field:
        yield f"{field.prefix.upper()}_BYTES", field.target.prime.byte_length
        for backend in field.backends:
            yield f"{duties.stem(field, backend).upper()}_LIMBS", len(backend.reduced.limbs)


def _declaration(routine: Routine) -> str:
    """In the compiler's own names for the types, which a header cannot have changed."""
    parameters = []
    for argument in routine.arguments:
        kind, _ = parameter_type(routine, argument)
        builtin = re.sub(r"(\w+)_t$", lambda name: f"__{name[1].upper()}_TYPE__", kind)
        parameters.append(builtin + " *" * (argument.kind not in ("word", "count")))
    return f"void {routine.symbol}({', '.join(parameters)});"
