"""What the verdict says of a folder that an earlier release wrote.

It gets the same checks as any other. Its age can excuse a failed proof, but never earns one.
"""

import re
import shlex
from pathlib import Path

from limbsmith.contract import Manifest
from limbsmith.verify.claims import public
from limbsmith.verify.report import Report


def conclude(report: Report, folder: Path, manifest: Manifest) -> None:
    """If the folder is old and falls short, adds the command that regenerates it in place."""
    if not manifest.is_older:
        return
    for result in report.results.values():
        if result.test == "failed" and _has_changed(manifest, result.symbol):
            answer = re.compile(rf"\b{result.symbol} gives ")
            report.failures = [fault for fault in report.failures if not answer.search(fault)]
            result.test = "not run"
            report.fall_short(f"{result.symbol} does not give today's answers; see CHANGELOG.md")
    if not report.proved:
        report.notes.append(
            "an earlier release wrote this folder; regenerate it in place, keeping your own "
            f"files, with: {_command(folder, manifest)}"
        )


def _has_changed(manifest: Manifest, symbol: str) -> bool:
    """Whether the function meant something else, for some inputs, in the folder's format."""
    if declared := public.declarations(manifest).get(symbol):
        return manifest.format < declared.function.since
    with_bits = (formula for formula in manifest.target.formulas if formula.bits)  # once 0 or 1
    return symbol in (f"{manifest.prefix}_{formula.name}" for formula in with_bits)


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
