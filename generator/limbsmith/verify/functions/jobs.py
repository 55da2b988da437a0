"""Hands the statements of a folder to the prover, in jobs that can run side by side."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from limbsmith.contract import BackendClaims, Manifest, Routine
from limbsmith.errors import InputError
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.functions import (
    corollaries,
    cpu,
    dispatch,
    edwards,
    exchange,
    field_proofs,
    helpers,
    rows,
    signing,
)
from limbsmith.verify.kernel.facts import Build
from limbsmith.verify.kernel.functions import Batch, FunctionProver, Statement, prove_functions
from limbsmith.verify.kernel.verdict import Verdict, all_proved
from limbsmith.verify.objects import Objects
from limbsmith.verify.testing.failing_inputs.functions import search

Claim = Statement | Batch

# Each gives statements of one back end. A statement may build on those that come before it.
OF_BACKEND: list[Callable[[Manifest, BackendClaims], Iterable[Claim]]] = [
    helpers.lane_look_ups,
    exchange.inversion,
    exchange.parts,
    edwards.parts,
    rows.statements,
]


def of_backend(manifest: Manifest, backend: BackendClaims) -> list[Claim]:
    return [claim for source in OF_BACKEND for claim in source(manifest, backend)]


def common(manifest: Manifest, objects: Objects) -> list[Statement]:
    """Those that any back end's functions may call."""
    asking = cpu.asking(manifest, objects.platform.architecture)
    return [*asking, *(helpers.shared(manifest) if _has_support(manifest) else ())]


def _has_support(manifest: Manifest) -> bool:
    """A further field has only what the field API needs."""
    return f"{manifest.prefix}_support.c" in manifest.files


def prove(
    manifest: Manifest,
    objects: Objects,
    label: str,
    sources: Sequence[str],
    claims: Sequence[Claim],
    given: Iterable[Claim] = (),
    backends: Iterable[BackendClaims] = (),
) -> Evidence:
    """Proves claims of `sources`, which may call `given` and the routines of `backends`."""
    evidence, prover = Evidence(), objects.platform.prover
    paths = [objects.proving[name] for name in sources if name in objects.proving]
    if not claims:
        return evidence
    routines: dict[tuple[str, ...], list[Routine]] = {}
    for backend in backends:
        routines.setdefault(row_of(backend).features, []).extend(backend.routines)
    try:
        if not paths:
            raise InputError(f"there is no {sources[0]}")
        proofs = partial(
            prove_functions,
            paths,
            manifest.target,
            claims,
            routines=routines,
            given=list(given),
            baseline=prover.features if prover else (),
            search=search,
        )
        verdicts = objects.cache.result(proofs, keep=all_proved)
    except InputError as error:
        verdicts = [Verdict(claim.symbol, objects.in_words(error)) for claim in claims]
    for verdict in verdicts:
        evidence.record(replace(verdict, reason=objects.in_words(Exception(verdict.reason))), label)
    return evidence


def _shared_sources(manifest: Manifest) -> list[str]:
    return [f"{manifest.prefix}_{name}.c" for name in ("support", "table")]


def check_common(manifest: Manifest, objects: Objects, label: str) -> Evidence:
    sources = [*_shared_sources(manifest), f"{manifest.folder_prefix}_cpu.c"]
    return prove(manifest, objects, label, sources, common(manifest, objects))


def check_backend(
    manifest: Manifest, backend: BackendClaims, objects: Objects, label: str
) -> Evidence:
    sources = [*duties.function_sources(manifest, backend), *_shared_sources(manifest)]
    given = [*helpers.divsteps(manifest), *common(manifest, objects), *signing.helpers(manifest)]
    return prove(manifest, objects, label, sources, of_backend(manifest, backend), given, [backend])


def check_signing(manifest: Manifest, objects: Objects, label: str) -> Evidence:
    """How signing calls the hash, and what it computes modulo the group's order."""
    scheme, scalars = signing.scheme_in(manifest), manifest.by_field[1:]
    if not (scheme and scalars):
        return Evidence()
    claims, given = signing.on_scalars(manifest, scheme, scalars[0])
    evidence = prove(
        scalars[0], objects, label, [f"{manifest.prefix}_sign_scalars.c"], claims, given
    )
    evidence.corollaries += corollaries.of_signing(manifest, Build(objects.platform.architecture))
    return evidence


def check_field_api(manifest: Manifest, objects: Objects, label: str) -> Evidence:
    platform, evidence = objects.platform, Evidence()
    files = [f"{manifest.prefix}_fe{ending}.c" for ending in ("", "_common", "_invert", "_sqrt")]
    files.append(f"{manifest.folder_prefix}_support.c")  # for the wipe
    paths = [objects.proving[name] for name in files if name in objects.proving]
    built = replace(platform, home=True).backends(manifest)
    try:
        if not paths or f"{manifest.prefix}_fe.h" not in manifest.files:
            raise InputError("the folder lacks it")
        prover = FunctionProver(
            paths, manifest.target, platform.prover.features if platform.prover else (), search
        )
    except InputError as error:
        evidence.fall_short(
            f"the API of {manifest.prefix}_fe.h is not proved: {objects.in_words(error)}"
        )
        return evidence
    for backend in built:
        for routine in backend.routines:
            prover.trust_routine(routine, row_of(backend).features)
    prover.trust([*helpers.divsteps(manifest), *cpu.asking(manifest, platform.architecture)])
    for verdict in field_proofs.prove_field_api(manifest, prover, built):
        evidence.record(replace(verdict, reason=objects.in_words(Exception(verdict.reason))), label)
    return evidence


def check_dispatch(manifest: Manifest, objects: Objects, label: str) -> Evidence:
    platform = objects.platform
    offered = [(backend, of_backend(manifest, backend)) for backend in platform.backends(manifest)]
    named = [claim for _, claim in dispatch.abstracted(manifest, offered)]
    given = [*cpu.asking(manifest, platform.architecture), *named]
    claims = [*dispatch.supported(manifest, platform), *dispatch.advice(manifest)]
    entries = list(dispatch.statements(manifest, offered))
    evidence = prove(
        manifest,
        objects,
        label,
        duties.function_sources(manifest, None),
        [*claims, *entries],
        given,
    )
    evidence.corollaries += corollaries.of_back_ends(
        manifest, Build(platform.architecture), offered
    )
    return evidence


def jobs(
    manifest: Manifest, objects: Objects, label_of: Callable[[str], str]
) -> dict[str, Callable[[], Evidence]]:
    """Those of one field, by what to tell the user. `label_of` names a back end in the report."""
    found: dict[str, Callable[[], Evidence]] = {}
    for backend in objects.platform.backends(manifest):
        if of_backend(manifest, backend):
            label = label_of(backend.name)
            job = partial(check_backend, manifest, backend, objects, label)
            found[f"{label}: proofs of whole functions"] = job
    if common(manifest, objects):
        label = label_of("")
        job = partial(check_common, manifest, objects, label)
        found[f"{label or 'dispatch'}: proofs of shared functions"] = job
    label = label_of("")
    found[f"{label or 'dispatch'}: proofs"] = partial(check_dispatch, manifest, objects, label)
    if signing.scheme_in(manifest):
        found["dispatch: proofs of signing"] = partial(check_signing, manifest, objects, label)
    title = f"{label or 'dispatch'}: proofs of the field API"
    return found | {title: partial(check_field_api, manifest, objects, label)}
