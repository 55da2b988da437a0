"""Checks the header with fiat-crypto's names: its types, its proofs, and tests against the model.

The header's functions are static, so each is compiled into a `door` that has a symbol.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from limbsmith import toolchain
from limbsmith.contract import BackendClaims, Manifest, Representation
from limbsmith.contract.fiat import Interface, header_name
from limbsmith.errors import ProgramError
from limbsmith.toolchain import Compiler
from limbsmith.verify.backends import row_of
from limbsmith.verify.fiat import doors, trials
from limbsmith.verify.fiat.header import interface_of
from limbsmith.verify.report import Report

BACKEND = "fiat"  # its heading in a report


def check_fiat(
    folder: Path,
    manifest: Manifest,
    built: Sequence[Path],
    work: Path,
    runner: Compiler | None,
    prover: Compiler | None,
) -> Report:
    """`runner` made the library's objects, `built`. Without it nothing is run, and without a
    `prover` nothing is proved.
    """
    name, prime = header_name(manifest.prefix), manifest.target.prime
    if name not in manifest.files:
        return Report(failures=[f"{name} is not in the manifest, though the target asks for it"])
    if (interface := interface_of(folder, manifest)) is None:
        return Report(failures=[f"{name} does not define its tight field element"])
    report = Report(failures=_misfits(manifest, interface))
    builds = [[f"-I{folder.absolute()}"]]
    if prime.is_montgomery:
        # The header takes the first assembly that the CPU runs, so deny one after the other.
        for backend in _called(manifest)[:-1]:
            denial = f"-D{manifest.prefix}_{backend.name}_supported={doors.NEVER}"
            builds.append([*builds[-1], denial])
        builds.append([*builds[0], f"-D{interface.stem.upper()}_NO_ASM"])
    for entry in interface.entries.values():
        report.result(f"{interface.stem}_{entry.name}", BACKEND).test = "not run on this CPU"
    try:
        if prover:
            report.absorb(_prove(interface, work, prover, builds[-1]))
        if runner:
            source = doors.program(interface, work)
            for flags in builds:
                program = toolchain.build_program([source, *built], work / "fiat", flags, runner)
                command: list[str | Path] = [*(toolchain.launcher(runner) or ()), program]
                report.absorb(trials.run(interface, command, work, BACKEND))
    except ProgramError as error:
        report.failures.append(f"{name}: {error}")
    return report


def _called(manifest: Manifest) -> list[BackendClaims]:
    """The back ends that the header may call: x86-64 assembly on full words."""
    rows = ((backend, row_of(backend)) for backend in manifest.backends)
    return [b for b, r in rows if r.architecture == "x86_64" and r.assembly and not r.unsaturated]


def _misfits(manifest: Manifest, interface: Interface) -> list[str]:
    """The assembly that the header may call must take and give exactly its elements."""
    if not interface.prime.is_montgomery:
        return []
    bound, form = interface.elements[0].bound, Representation.saturated(interface.prime)
    meanings = {entry.meaning for entry in interface.entries.values()} - {"reduce", "to_bytes"}
    return [
        f"{routine.symbol} does not keep to the elements of {interface.stem}, which are below p"
        for backend in _called(manifest)
        for routine in backend.routines
        if routine.style == "assembly"
        and routine.symbol in {f"{manifest.prefix}_{backend.name}_{name}" for name in meanings}
        and not (
            all(bound.within(e.bound) and e.representation == form for e in routine.inputs)
            and all(e.bound.within(bound) and e.representation == form for e in routine.outputs)
        )
    ]


def _prove(interface: Interface, work: Path, prover: Compiler, flags: Sequence[str]) -> Report:
    from limbsmith.verify.kernel.routines import prove_routines  # not loaded for --no-prove
    from limbsmith.verify.testing.failing_inputs.routines import Search

    report, source = Report(), doors.for_proof(interface, work)
    built = toolchain.compile_object(source, work / "fiat.o", [*flags, "-ffreestanding"], prover)
    entries = [entry for entry in interface.entries.values() if entry.meaning]
    routines = [entry.routine(doors.symbol(entry), source.name) for entry in entries]
    verdicts = prove_routines(
        {source.name: built},
        routines,
        interface.target,
        (),
        baseline=prover.features,
        search=Search(),
    )
    # The choice of assembly is only tested, so the proof is not about the name itself.
    how = " (without assembly)" * interface.prime.is_montgomery
    for entry, verdict in zip(entries, verdicts, strict=True):
        report.record(replace(verdict, symbol=f"{interface.stem}_{entry.name}{how}"), BACKEND)
    return report
