"""Runs a folder's code: each routine, each whole function, and its self-test."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from pathlib import Path

from limbsmith import toolchain
from limbsmith.contract import BackendClaims, Manifest
from limbsmith.errors import CheckError, ProgramError, ToolError
from limbsmith.toolchain import Compiler
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties, public
from limbsmith.verify.claims.duties import sources
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.objects import Objects
from limbsmith.verify.packaging.files import SELF_TEST
from limbsmith.verify.testing import (
    examples,
    field_api,
    formulas,
    functions,
    table,
    trials,
)
from limbsmith.verify.testing.harness import TIME_LIMIT, Call, Harness

# Runs one function against the model, and says what went wrong first, if anything did.
Check = Callable[[Harness], str | None]


def checks(manifest: Manifest, backend: BackendClaims | None) -> dict[str, Check]:
    """A check for each symbol of a back end, or of the dispatcher."""
    target = manifest.target
    found: dict[str, Check] = {}
    for routine in duties.routines(manifest, backend) if backend else ():
        found[routine.symbol] = partial(trials.first_fault, target=target, routine=routine)
    scripts = functions.scripts(manifest, backend) | table.scripts(manifest, backend)
    for symbol, script in scripts.items():
        found[symbol] = partial(examples.first_fault, symbol=symbol, script=script)
    return found if backend else found | field_api.checks(manifest) | formulas.checks(manifest)


def link_harness(
    manifest: Manifest,
    objects: Iterable[Path],
    work: Path,
    compiler: Compiler,
    flags: Sequence[str] = (),
    launcher: Sequence[str] | None = None,
    omitted: Collection[str] = (),
) -> Harness:
    """A harness for every symbol that exists when `compiler` builds the folder."""
    objects = list(objects)
    # An older folder lacks some of today's API. Every object format ends a name with a zero.
    contents = b"".join(path.read_bytes() for path in objects)
    wanted = public.symbols(manifest, compiler.architecture, omitted)
    called = [symbol for symbol in wanted if f"{symbol}\0".encode() in contents]
    try:
        return Harness.build(objects, called, work, compiler, flags, launcher)
    except ProgramError as error:
        raise CheckError(f"the files do not link: {error}") from None


def supported(manifest: Manifest, harness: Harness) -> list[BackendClaims]:
    """The back ends that say that they run on the harness's CPU."""
    if not duties.tells_support(manifest):
        picked = [backend for backend, _ in field_api.running_backends(manifest, harness)]
        built = (
            b for b in manifest.backends if any(r.symbol in harness.symbols for r in b.routines)
        )
        return [backend for backend in built if backend in picked or not row_of(backend).features]
    answers = harness.ask(*(Call(public.supported(manifest, b)) for b in manifest.backends))
    return [b for b, answer in zip(manifest.backends, answers, strict=True) if answer]


def check_backend(
    manifest: Manifest,
    backend: BackendClaims | None,
    harness: Harness,
    compiler: Compiler,
    label: str = "",
) -> Evidence:
    """Runs a back end, or with None the dispatcher, against the model; `label` names it."""
    evidence, name = Evidence(), label or (backend.name if backend else "")
    usable = {claims.name for claims in supported(manifest, harness)}
    runs = backend.name in usable if backend else bool(usable)
    if backend and not runs:
        row = row_of(backend)
        native = row.architecture == compiler.architecture and toolchain.launcher(compiler) == ()
        always = row.architecture in (None, compiler.architecture) and not row.features
        if always or (native and {*row.features} <= toolchain.cpu_features()):
            evidence.failures.append(
                f"{public.supported(manifest, backend)} wrongly returns 0 on this CPU"
            )
        else:
            evidence.notes.append(f"{name} was not run: this CPU does not support it")
    if backend and duties.tells_support(manifest):
        evidence.result(public.supported(manifest, backend), name).test = (
            "tested" if evidence.ok else "failed"
        )
    for symbol, check in checks(manifest, backend).items():
        result = evidence.result(symbol, name)
        if not runs or symbol not in harness.symbols:
            result.test = "not run on this CPU"
            continue
        try:
            fault = check(harness)
        except CheckError as error:
            fault = str(error)
        result.test = "failed" if fault else "tested"
        evidence.failures += [fault] if fault else []
    return evidence


def check_self_test(
    folder: Path, manifest: Manifest, objects: Objects, work: Path, harness: Harness
) -> Evidence:
    """Builds and runs the folder's own known-answer test."""
    if SELF_TEST not in manifest.files:
        return Evidence(failures=[f"the manifest does not list {SELF_TEST}"])
    if not supported(manifest, harness):
        return Evidence(notes=[f"{SELF_TEST} was not run: this CPU supports none of the back ends"])
    inputs, flags = [folder / SELF_TEST, *objects.running.values()], ["-O0", "-iquote", str(folder)]
    try:
        program = toolchain.build_program(inputs, work / "selftest", flags, objects.platform.runner)
        toolchain.run([*harness.command[:-1], program], timeout=TIME_LIMIT)
    except ProgramError as error:
        return Evidence(failures=[f"{SELF_TEST}: {error}"])
    return Evidence()


def self_test_with(compiler: Compiler, folder: Path, manifest: Manifest, work: Path) -> Evidence:
    """The same from the sources, for a target that has no harness, such as 32-bit ARM."""
    inputs = [folder / name for name in (SELF_TEST, *sources(manifest))]
    try:
        program = toolchain.build_program(inputs, work / "own", ["-iquote", str(folder)], compiler)
        toolchain.run([*(toolchain.launcher(compiler) or ()), program], timeout=TIME_LIMIT)
    except ProgramError as error:
        return Evidence(failures=[f"{SELF_TEST}, built by {compiler}: {error}"])
    except ToolError as error:  # as when -m32 finds no 32-bit C library
        return Evidence(notes=[f"{SELF_TEST} was not run: {error}"])
    return Evidence(notes=[f"the code of {compiler} only ran the self-test"])
