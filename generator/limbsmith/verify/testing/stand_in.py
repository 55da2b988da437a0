"""Runs the AVX-512 back ends' source where their machine code cannot run.

Neither valgrind nor qemu has AVX-512, so a folder has plain C to stand in for the intrinsics.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from limbsmith import toolchain
from limbsmith.contract import BackendClaims, Manifest
from limbsmith.errors import CheckError, ProgramError
from limbsmith.toolchain import Compiler
from limbsmith.verify.backends import row_of
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.objects import Objects
from limbsmith.verify.testing import running
from limbsmith.verify.testing.constant_time import check_constant_time
from limbsmith.verify.testing.harness import Harness

Part = tuple[Manifest, BackendClaims | None]  # a back end of a field, or its dispatcher


def parts(manifest: Manifest) -> list[tuple[Manifest, BackendClaims]]:
    """The back ends that have a stand-in, each with its field."""
    return [(f, b) for f in manifest.by_field for b in f.backends if row_of(b).avx512]


def lacking(manifest: Manifest, harness: Harness) -> list[Part]:
    """Those of them that do not run as the harness has them, and dispatchers that have no other."""
    found = [(f, b, running.supported(f, harness)) for f, b in parts(manifest)]
    idle = [(field, None) for field, _, usable in found if not usable]
    return [*((field, backend) for field, backend, usable in found if backend not in usable), *idle]


def rebuilt(
    folder: Path, manifest: Manifest, objects: Mapping[str, Path], work: Path, compiler: Compiler
) -> dict[str, Path]:
    """`objects`, with the stand-in in each source that tells whether there is IFMA."""
    flags, found = [f"-D{manifest.prefix.upper()}_IFMA_STAND_IN"], dict(objects)
    for name in (name for name in objects if b"_IFMA" in (folder / name).read_bytes()):
        try:
            out = work / f"{name}.o"
            found[name] = toolchain.compile_object(folder / name, out, flags, compiler)
        except ProgramError as error:
            raise CheckError(f"{name} does not build on the stand-in: {error}") from None
    return found


def check_stand_in(
    folder: Path,
    manifest: Manifest,
    objects: Objects,
    tested: Mapping[str, Part],
    constant_time: bool,
) -> Evidence:
    """Runs `tested`, by their labels, against the model; and all of `parts` under valgrind."""
    evidence, compiler = Evidence(), objects.platform.runner
    assert compiler is not None
    with toolchain.scratch() as temporary:
        work = Path(temporary)
        built = rebuilt(folder, manifest, objects.running, work, compiler)
        if tested:
            harness = running.link_harness(manifest, built.values(), work, compiler)
            evidence = _against_the_model(tested, harness, compiler)
            standing = replace(objects, running=built)
            evidence.absorb(running.check_self_test(folder, manifest, standing, work, harness))
        if constant_time:
            evidence.absorb(check_constant_time(manifest, built.values(), compiler, stand_in=True))
            evidence.notes.append("valgrind ran the AVX-512 back ends on their plain-C stand-in")
    evidence.failures = [f"on the stand-in, {failure}" for failure in evidence.failures]
    return evidence


def _against_the_model(
    tested: Mapping[str, Part], harness: Harness, compiler: Compiler
) -> Evidence:
    evidence = Evidence()
    for label, (field, backend) in tested.items():
        if backend is None or backend in running.supported(field, harness):
            evidence.absorb(running.check_backend(field, backend, harness, compiler, label))
        else:
            evidence.failures.append(f"{label} says that it is not supported")
    for result in evidence.results.values():
        result.test = "tested on a stand-in" if result.test == "tested" else result.test
    names = ", ".join(label for label, (_, backend) in tested.items() if backend)
    evidence.notes.append(f"the source of {names} was tested on a plain-C stand-in for AVX-512")
    return evidence
