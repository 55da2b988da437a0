"""Hands a back end's routines to the prover, and decides which verdicts are failures."""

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
    by_symbol = {verdict.symbol: verdict for verdict in verdicts}
    for symbol, routine in routines.items():
        verdict, result = by_symbol[symbol], report.result(symbol, backend.name)
        result.seconds = round(verdict.seconds, 3)
        if verdict.proved:
            result.proof = "proved"
            continue
        result.reason = verdict.reason
        if verdict.violation or routine.style == "assembly" or routine.status == "proved":
            result.proof = "failed"
            report.failures.append(f"{symbol} is not proved{' for Win64' * win64}: {result.reason}")
        else:
            result.proof = "not proved with this compiler"
            report.notes.append(f"{symbol} is not proved with this compiler: {result.reason}")
    return report


def unbacked_claims(manifest: Manifest, done: Report) -> Report:
    """Names each function that the manifest calls proved, but that no proof in `done` is about."""
    report = Report()
    tried = {r.symbol for r in done.results.values() if r.proof != "not attempted"}
    for function in (*manifest.functions, *(f for b in manifest.backends for f in b.functions)):
        if function.status.startswith("proved") and function.symbol not in tried:
            where = report.failures if function.status == "proved" else report.notes
            where.append(f"{function.symbol} is called {function.status}, but was not proved here")
    return report


def _provable(manifest: Manifest, routine: Routine, win64: bool) -> bool:
    if routine.style == "assembly" or win64:
        return routine.style == "assembly"
    return routine.status.startswith("proved") if manifest.proved else routine.style == "c"
