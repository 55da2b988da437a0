"""Checks a generated folder from its files alone: hashes, contracts, proofs, then tests."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

from limbsmith import toolchain
from limbsmith.cache import NO_CACHE, Cache
from limbsmith.contract import Manifest
from limbsmith.contract.fiat import header_name
from limbsmith.errors import CheckError, ToolError, machine_failures
from limbsmith.garbage import rarely_collecting
from limbsmith.model.divsteps import BOUND_SOURCES
from limbsmith.progress import Progress, prefixed
from limbsmith.toolchain import Compiler
from limbsmith.verify import older
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties, public
from limbsmith.verify.claims.composition import check_composition
from limbsmith.verify.claims.target import check_spec
from limbsmith.verify.fiat import BACKEND as FIAT
from limbsmith.verify.fiat import check_fiat
from limbsmith.verify.files import check_files, read_manifest
from limbsmith.verify.mathematics.lemmas import check_lemmas
from limbsmith.verify.objects import Objects, build_objects
from limbsmith.verify.packaging.build_files import check_build_files
from limbsmith.verify.packaging.conditions import check_conditions
from limbsmith.verify.packaging.headers import check_headers
from limbsmith.verify.packaging.nasm_match import check_twins
from limbsmith.verify.packaging.other_systems import check_other_systems
from limbsmith.verify.report import Report
from limbsmith.verify.schedule import Job, inputs_of, reports
from limbsmith.verify.sites import Site, require_readable, sites
from limbsmith.verify.stack import check_stack
from limbsmith.verify.symbols import check_symbols
from limbsmith.verify.testing import running, stand_in
from limbsmith.verify.testing.constant_time import check_constant_time

Jobs = dict[str, Callable[[], Report]]  # keyed by what to tell the user when one is done

_DIVSTEPS = f"the published bound on the number of divsteps ({BOUND_SOURCES})"


@dataclass(frozen=True)
class Options:
    """Those of `verify_folder`."""

    prove: bool = True
    strict: bool = False
    win64: bool = True
    constant_time: bool = False
    compiler: Compiler | None = None


@machine_failures()
@rarely_collecting()
def verify_folder(
    folder: Path | str,
    *,
    prove: bool = True,
    strict: bool = False,
    win64: bool = True,
    constant_time: bool = False,
    compiler: Compiler | None = None,
    progress: Progress | None = None,
) -> Report:
    """Build, prove and run the code in `folder`, which is left as it is.

    A failed check is in the report; with `strict`, so is all that could not be proved here.
    `win64` proves the assembly's Win64 form too, and `constant_time` also runs whole functions
    under valgrind. Raises `InputError` for a folder that is damaged or incomplete, and `ToolError`
    if a tool is missing or the machine fails.
    """
    options = Options(prove, strict, win64, constant_time, compiler)
    return check_folder(Path(folder), options, progress)


def check_folder(
    folder: Path, options: Options, progress: Progress | None = None, cache: Cache = NO_CACHE
) -> Report:
    """As `verify_folder`, with the `cache` that only `generate` may give."""
    prove, win64, tell = options.prove, options.win64, prefixed(progress, "")
    manifest = read_manifest(folder)
    compiler = options.compiler or toolchain.compiler()
    report = Report(str(folder), str(compiler), toolchain.cpu_name(), format=manifest.format)
    try:
        report.absorb(check_files(folder, manifest))
        _build_on(report, check_composition(manifest))
        report.absorb(check_build_files(folder, manifest))
        report.absorb(check_conditions(folder, manifest))
        headers, declared = check_headers(folder, manifest, compiler)
        _build_on(report, check_spec(folder, manifest), headers)
        with toolchain.scratch() as temporary:
            found = sites(folder, manifest, compiler, Path(temporary))
            builder = found[0].prover or found[0].runner or compiler
            report.compiler = str(builder)
            report.flags = [*builder.added_flags, *found[0].proving_flags]
            report.absorb(_limits(manifest, found, compiler, prove, win64))
            jobs: list[Job] = []
            for site in (site for site in found if site.prover or site.runner):
                work = Path(mkdtemp(dir=temporary))
                tell(f"compiling with {site.prover or site.runner}")
                objects = build_objects(folder, manifest, work, site, prove, prove and win64, cache)
                own: Jobs = {}
                if site.prover:
                    _build_on(report, _at(site, partial(check_symbols, manifest, objects)))
                    own |= _proofs(manifest, objects) if prove else {}
                    own |= _carrying_over(folder, manifest, objects, work, site.prover)
                own |= _tests(folder, manifest, objects, work, prove, options.constant_time)
                inputs = inputs_of(folder, manifest, objects, replace(options, strict=False))
                for title, job in own.items():
                    jobs.append(Job(_where(site) + title, partial(_at, site, job), inputs))
            if _self_tests(manifest, found, compiler):
                test = partial(running.self_test_with, compiler, folder, manifest, Path(temporary))
                jobs.append(Job(f"self-test with {compiler}", test))
            lemmas = partial(check_lemmas, manifest, prove)
            jobs.append(Job("mathematics", partial(cache.result, lemmas, _is_proved)))
            tell("proving and testing" if prove else "testing")
            for part in reports(jobs, cache, tell):
                report.absorb(part)
            _conclude(report, manifest, declared, found)
            for site in found if prove else ():
                if site.prover:
                    stack = partial(check_stack, folder, manifest, site.prover, report)
                    report.absorb(_at(site, stack))
    except _Stopped:
        pass
    except CheckError as error:
        report.failures.append(str(error))
    older.conclude(report, folder, manifest)
    if options.strict:
        report.insist()
    return report


class _Stopped(Exception):
    """A check failed that the later ones rely on."""


def _build_on(report: Report, *parts: Report) -> None:
    for part in parts:
        report.absorb(part)
    if not all(part.ok for part in parts):
        raise _Stopped


def _conclude(report: Report, manifest: Manifest, declared: set[str], found: list[Site]) -> None:
    report.settle()
    claims = public.claims(manifest, declared)
    for symbol, claim in claims.items():
        report.result(symbol).claim = claim
    if report.proved:  # so no proof can be lost by never being tried
        for symbol in sorted(claims.keys() - public.may_be_tested(manifest)):
            if report.results[symbol].proof != "proved":
                report.fall_short(f"{symbol} is public, but has no proof")
    for result in report.results.values():
        result.claim = result.claim or "as in fiat-crypto" * (result.backend == FIAT)
    lacks = "; ".join(site.lacks for site in found if not site.runner)
    remedy = lacks or "use a CPU that has the back end's instructions"
    report.demand_checks(f"{remedy}, or generate without that back end")
    relied_on = {symbol for result in report.results.values() for symbol in result.relies}
    inversions = {f"{field.prefix}_divsteps_invert" for field in manifest.by_field}
    if manifest.target.inversion == "divsteps" or relied_on & inversions:
        report.assumed.append(_DIVSTEPS)
    if duties.hashing(manifest) in relied_on:
        report.assumed.append(
            "that the caller's hash is a function of its strings, which runs in constant time"
        )


def _where(site: Site) -> str:
    return "" if site.home else f"for {_title(site)}, "


def _title(site: Site) -> str:
    return toolchain.ARCHITECTURES[site.architecture].title


def _self_tests(manifest: Manifest, found: list[Site], compiler: Compiler) -> bool:
    """Whether `compiler` is for a target that no site has, but whose programs run here."""
    plain = any(row_of(backend).architecture is None for backend in manifest.backends)
    unused = compiler not in (site.runner for site in found)
    return plain and unused and toolchain.launcher(compiler) is not None


def _at(site: Site, job: Callable[[], Report]) -> Report:
    """Shared code is checked at every site, so a message says at which."""
    part = job()
    for messages in (part.failures, part.notes, part.unproved):
        messages[:] = [_where(site) + message for message in messages]
    return part


def _limits(
    manifest: Manifest, found: list[Site], compiler: Compiler, prove: bool, win64: bool
) -> Report:
    """What this run will leave unchecked, whatever the code is like."""
    report, rows = Report(), [row_of(backend) for backend in manifest.backends]
    if prove and not any(site.prover for site in found) and any(row.assembly for row in rows):
        raise ToolError(found[0].lacks)
    for site in found if prove else ():
        require_readable(site)
    if not prove:
        report.fall_short("proofs were skipped")
    elif not win64 and any(row.assembly and row.architecture == "x86_64" for row in rows):
        report.fall_short("the assembly's Win64 form was not proved")
    if prove and not manifest.proved:
        report.notes.append("the folder is marked as unproved, as it was written with --no-prove")
    for site in found:
        report.absorb(_left_out(manifest, site))
    prover = found[0].prover
    builds = any(row.architecture in (None, compiler.architecture) for row in rows)
    if builds and prover not in (None, compiler):
        fate = "was only tested" if found[0].runner == compiler else "was neither proved nor run"
        fate = "was not proved" if _self_tests(manifest, found, compiler) else fate
        report.fall_short(
            f"the prover reads x86-64 and AArch64 ELF, which {prover.command[0]} ({prover}) "
            f"built; the code of {compiler.command[0]} ({compiler}) {fate}"
        )
    for row in (row for row in rows if row.narrow and prove and prover):
        report.notes.append(
            f"{row.name} is proved as compiled for a 64-bit target, {_title(found[0])}; the "
            "proof does not cover its 32-bit builds"
        )
    if compiler.lto:
        report.notes.append("the code was built without LTO (-flto); an LTO build is not covered")
    return report


def _left_out(manifest: Manifest, site: Site) -> Report:
    """What the site's missing tools leave undone."""
    report = Report()
    parts = [(field, backend) for field in manifest.by_field for backend in site.backends(field)]
    names = ", ".join(_label(manifest, field, backend.name) for field, backend in parts)
    if not site.prover:
        report.fall_short(f"not proved: {names}; {site.lacks}")
    if site.omitted:
        report.fall_short(
            f"not proved: {', '.join(site.omitted)}; this build leaves them out. Vector code needs "
            "optimisation, and AVX-512 needs gcc 9 or clang 10, and no "
            f"-D{manifest.prefix.upper()}_NO_IFMA"
        )
    if not site.runner:
        report.notes.append(f"not run: {names}; {site.lacks}")
        for field, backend in parts:
            for symbol in running.checks(field, backend):
                result = report.result(symbol, _label(manifest, field, backend.name))
                result.test = "not run on this CPU"
    return report


def _proofs(manifest: Manifest, objects: Objects) -> Jobs:
    # Loaded once for all the workers, and not at all for --no-prove.
    from limbsmith.verify.functions import jobs as whole
    from limbsmith.verify.proofs import check_inversion, check_proofs

    jobs: Jobs = {}
    for field in manifest.by_field:
        for backend in objects.site.backends(field):
            label = _label(manifest, field, backend.name)
            forms = "System V and Win64 " * bool(objects.win64 and row_of(backend).assembly)
            jobs[f"{label}: {forms}proofs"] = partial(check_proofs, field, backend, objects, label)
        if source := duties.inversion_source(field):
            label = _label(manifest, field, "divsteps")
            jobs[f"{label}: proofs"] = partial(check_inversion, field, source, objects, label)
        for title, job in whole.jobs(field, objects, partial(_label, manifest, field)).items():
            jobs[title] = partial(older.as_far_as_fits, manifest, job)
    return jobs


def _carrying_over(
    folder: Path, manifest: Manifest, objects: Objects, work: Path, compiler: Compiler
) -> Jobs:
    """The checks that users, however they build it, get the code that is proved."""
    return {
        "NASM twins": partial(check_twins, manifest, objects),
        "other systems": partial(check_other_systems, folder, manifest, objects, work, compiler),
    }


def _tests(
    folder: Path, manifest: Manifest, objects: Objects, work: Path, prove: bool, constant_time: bool
) -> Jobs:
    jobs: Jobs = {}
    site, built = objects.site, list(objects.running.values())
    if "fiat" in manifest.target.compat or header_name(manifest.prefix) in manifest.files:
        prover = site.prover if prove else None
        jobs["fiat"] = partial(check_fiat, folder, manifest, built, work, site.runner, prover)
    if (runner := site.runner) is None:
        return jobs
    harness = running.link_harness(manifest, built, work, runner, omitted=site.omitted)
    for field in manifest.by_field:
        for backend in (*site.backends(field), None):
            label = _label(manifest, field, backend.name if backend else "")
            jobs[f"{label or 'dispatch'}: tests against the model"] = partial(
                running.check_backend, field, backend, harness, runner, label
            )
    jobs["self-test"] = partial(running.check_self_test, folder, manifest, objects, work, harness)
    valgrind = constant_time and (site.home or toolchain.launcher(runner) == ())
    if site.architecture == runner.architecture == "x86_64" and stand_in.parts(manifest):
        parts = stand_in.lacking(manifest, harness)
        lacking = {_label(manifest, f, b.name if b else ""): (f, b) for f, b in parts}
        if lacking or valgrind:
            given = folder, manifest, objects, lacking, valgrind
            jobs["stand-in for AVX-512"] = partial(stand_in.check_stand_in, *given)
    if valgrind:
        jobs["constant time"] = partial(check_constant_time, manifest, built, runner, site.omitted)
    elif constant_time:
        jobs["constant time"] = partial(Report, notes=["valgrind was not run: it needs such a CPU"])
    return jobs


def _label(manifest: Manifest, field: Manifest, name: str) -> str:
    """What a report calls a part of the folder, such as `maax` or `sc_maax`."""
    return f"{field.prefix}_{name}".removeprefix(manifest.prefix).strip("_")


def _is_proved(report: Report) -> bool:
    return report.proved
