"""Holds each proved function to the stack that its header states, and to its wipe.

The proofs give only an upper bound, so a fault here is `not proved`, and never `failed`.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

from limbsmith.contract import Manifest
from limbsmith.errors import ProgramError
from limbsmith.toolchain import Compiler
from limbsmith.verify.claims import public
from limbsmith.verify.claims.elements import type_name
from limbsmith.verify.kernel.deduction import traces_of
from limbsmith.verify.kernel.execution.library import LIBRARY
from limbsmith.verify.kernel.facts import Build
from limbsmith.verify.kernel.stack_use import Traces
from limbsmith.verify.packaging.definitions import definitions
from limbsmith.verify.report import Report, Result

_OF_THE_LIBRARY = "that memcpy, memmove and memset, which the compiler calls, use no stack"


def check_stack(folder: Path, manifest: Manifest, compiler: Compiler, report: Report) -> Report:
    """For what `compiler` built. `report` has all the proofs, and each result gets its depth."""
    part, build = Report(), Build(compiler.architecture)
    stated, wiping = _stated(folder, manifest, compiler), public.wiping(manifest)
    too_deep, leaky, unknown = dict[str, str](), dict[str, str](), dict[str, str]()  # by symbol
    for result, traces in _of_public_functions(report, build):
        symbol = result.symbol
        if traces is None:
            unknown[symbol] = f"nothing shows how {symbol} uses the stack"
            continue
        result.stack_bytes = max(result.stack_bytes or 0, traces.depth)
        macro = _macro(manifest, symbol)
        if traces.depth > stated.get(macro, 0):
            use = f"{symbol} may use {traces.depth} bytes of stack"
            too_deep[symbol] = f"{use}, but {macro} is {stated.get(macro, 'no number')}"
        if traces.leak and symbol in wiping:
            leaky[symbol] = f"{symbol} may leave secrets {traces.leak}"
        if traces.foreign & LIBRARY.keys() and _OF_THE_LIBRARY not in report.assumed:
            part.assumed = [_OF_THE_LIBRARY]
    for first, *others in (faults.values() for faults in (too_deep, leaky, unknown) if faults):
        part.fall_short(f"{first}; likewise {len(others)} more" if others else first)
    return part


def _of_public_functions(report: Report, build: Build) -> Iterator[tuple[Result, Traces | None]]:
    """One pair for each statement that is proved in this build."""
    proved = [result for result in report.results.values() if result.status == "proved"]
    known = traces_of([*(x for result in proved for x in result.theorems), *report.corollaries])
    for result in (result for result in proved if result.claim):
        for theorem in (x for x in result.theorems if x.fact.build == build):
            yield result, known.get(theorem.fact)


def _macro(manifest: Manifest, symbol: str) -> str:
    """The functions on a field's own type have their own figure."""
    types = filter(None, map(type_name, manifest.by_field))
    owner = next((name for name in types if symbol.startswith(f"{name}_")), manifest.prefix)
    return f"{owner.upper()}_STACK_BYTES"


def _stated(folder: Path, manifest: Manifest, compiler: Compiler) -> Mapping[str, int]:
    """The macros of the main header that are decimal numbers."""
    try:
        found = definitions(folder, [f"{manifest.prefix}.h"], compiler)
    except ProgramError:
        return {}
    texts = {each.name: " ".join(each.tokens) for each in found if each.kind == "macro"}
    return {name: int(text) for name, text in texts.items() if text.isdecimal() and text[0] != "0"}
