"""What the verdict says of a folder that an earlier release wrote.

It gets the same checks as any other. Its age can excuse a failed proof, but never earns one.
"""

import shlex
from collections.abc import Callable
from pathlib import Path

from limbsmith.contract import Manifest
from limbsmith.verify.report import Report


def as_far_as_fits(manifest: Manifest, proofs: Callable[[], Report]) -> Report:
    """Runs proofs of whole functions. Older ones were written to other statements.

    So one that does not meet today's is left unproved, and its tests say whether it is wrong.
    """
    report = proofs()
    if not manifest.is_older or report.proved:
        return report
    unfit = [result for result in report.results.values() if result.proof != "proved"]
    for result in unfit:
        result.proof = "not proved with this compiler"
    names = ", ".join(result.symbol for result in unfit)
    excused = Report(results=report.results)
    if unfit:
        excused.fall_short(f"today's statements do not fit {names}")
    else:
        excused.fall_short("; ".join(report.failures + report.unproved))
    return excused


def advise(report: Report, folder: Path, manifest: Manifest) -> None:
    """Adds the command that regenerates the folder in place, if it is old and falls short."""
    if manifest.is_older and not report.proved:
        report.notes.append(
            "an earlier release wrote this folder; regenerate it in place, keeping your own "
            f"files, with: {_command(folder, manifest)}"
        )


def _command(folder: Path, manifest: Manifest) -> str:
    target = manifest.target.name
    words = ["limbsmith", "generate", target, "--spec", str(folder / "spec.toml")]
    words += ["--out", str(folder.resolve().parent)]
    for backend in manifest.backends:
        words += ["--backend", backend.name]
    if manifest.prefix != target:
        words += ["--prefix", manifest.prefix]
    if "tuning.json" in manifest.files:
        words += ["--tuning", str(folder / "tuning.json")]
    else:
        words.append("--no-tuning")
    if not any(name.endswith(".asm") for name in manifest.files):
        words.append("--no-nasm")
    return shlex.join(words)
