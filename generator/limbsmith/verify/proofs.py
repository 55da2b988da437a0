"""Hands a back end's routines to the prover, and decides which verdicts are failures."""

from dataclasses import replace

from limbsmith.contract import BackendClaims, Manifest, Routine
from limbsmith.verify.objects import Objects
from limbsmith.verify.report import Report


def check_proofs(
    manifest: Manifest, backend: BackendClaims, objects: Objects, win64: bool = False
) -> Report:
    """Assembly must prove. Compiled C may be beyond the prover, but must not be shown wrong."""
    from limbsmith.verify.prover import prove_routines  # not loaded for --no-prove

    report = Report()
    routines = {r.symbol: r for r in backend.routines if _provable(manifest, r, win64)}
    if routines and not objects.proving:
        report.notes.append(f"{backend.name}: no x86-64 compiler here, so nothing was proved")
        for symbol in routines:
            report.result(symbol, backend.name).proof = "not proved with this compiler"
        return report
    verdicts = prove_routines(
        objects.win64 if win64 else objects.proving,
        list(routines.values()),
        manifest.target,
        backend.features,
        marked=objects.marked,
        win64=win64,
    )
    for verdict, routine in zip(verdicts, routines.values(), strict=True):
        if win64 and not verdict.proved:
            verdict = replace(verdict, reason=f"for Win64, {verdict.reason}")
        report.record(verdict, backend.name, must_prove=routine.style == "assembly")
    return report


def unbacked_claims(manifest: Manifest, done: Report) -> Report:
    """Names each function that the manifest calls proved, but that no proof in `done` is about."""
    report = Report()
    proofs = {r.symbol: r.proof for r in done.results.values()}
    for function in (*manifest.functions, *(f for b in manifest.backends for f in b.functions)):
        proof = proofs.get(function.symbol, "not attempted")
        message = f"{function.symbol} is called {function.status}, but was not proved here"
        if function.status == "proved" and proof != "proved":
            report.failures.append(message)
        elif function.status == "proved when compiled" and proof == "not attempted":
            report.notes.append(message)
    return report


def _provable(manifest: Manifest, routine: Routine, win64: bool) -> bool:
    if routine.style == "assembly" or win64:
        return routine.style == "assembly"
    return routine.status.startswith("proved") if manifest.proved else routine.style == "c"
