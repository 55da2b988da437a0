"""Proves the functions of the header with fiat-crypto's names.

The header's functions are static, so each is compiled into a wrapper that has a symbol.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from limbsmith.contract import Manifest, Representation
from limbsmith.contract.fiat import Interface, header_name
from limbsmith.errors import ProgramError
from limbsmith.toolchain.build import compile_object
from limbsmith.toolchain.compilers import Compiler
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.fiat import BACKEND, called, plain_c_flags, wrappers
from limbsmith.verify.fiat.header import interface_of


def check_fiat(folder: Path, manifest: Manifest, work: Path, prover: Compiler | None) -> Evidence:
    """Without a `prover`, only that the header and the assembly agree on the elements."""
    name = header_name(manifest.prefix)
    if name not in manifest.files:
        return Evidence(failures=[f"{name} is not in the manifest, though the target asks for it"])
    if (interface := interface_of(folder, manifest)) is None:
        return Evidence(failures=[f"{name} does not define its tight field element"])
    evidence = Evidence(failures=_misfits(manifest, interface))
    for entry in interface.entries.values():
        evidence.result(f"{interface.stem}_{entry.name}", BACKEND).test = "not run on this CPU"
    try:
        if prover:
            evidence.absorb(_prove(interface, work, prover, plain_c_flags(folder, interface)))
    except ProgramError as error:
        evidence.failures.append(f"{name}: {error}")
    return evidence


def _misfits(manifest: Manifest, interface: Interface) -> list[str]:
    """The assembly that the header may call must take and give exactly its elements."""
    if not interface.prime.is_montgomery:
        return []
    bound, form = interface.elements[0].bound, Representation.saturated(interface.prime)
    meanings = {entry.meaning for entry in interface.entries.values()} - {"reduce", "to_bytes"}
    return [
        f"{routine.symbol} does not keep to the elements of {interface.stem}, which are below p"
        for backend in called(manifest)
        for routine in backend.routines
        if routine.style == "assembly"
        and routine.symbol in {f"{manifest.prefix}_{backend.name}_{name}" for name in meanings}
        and not (
            all(bound.within(e.bound) and e.representation == form for e in routine.inputs)
            and all(e.bound.within(bound) and e.representation == form for e in routine.outputs)
        )
    ]


def _prove(interface: Interface, work: Path, prover: Compiler, flags: Sequence[str]) -> Evidence:
    from limbsmith.verify.kernel.routines import prove_routines  # not loaded for --no-prove
    from limbsmith.verify.testing.failing_inputs.routines import Search

    evidence, source = Evidence(), wrappers.for_proof(interface, work)
    built = compile_object(source, work / "fiat.o", [*flags, "-ffreestanding"], prover)
    entries = [entry for entry in interface.entries.values() if entry.meaning]
    routines = [entry.routine(wrappers.symbol(entry), source.name) for entry in entries]
    verdicts = prove_routines(
        {source.name: built},
        routines,
        interface.target,
        (),
        baseline=prover.features,
        search=Search(),
    )
    # The choice of assembly is only tested, so the proof is not about the name itself.
    how = " (without assembly)" if interface.prime.is_montgomery else ""
    for entry, verdict in zip(entries, verdicts, strict=True):
        evidence.record(replace(verdict, symbol=f"{interface.stem}_{entry.name}{how}"), BACKEND)
    return evidence
