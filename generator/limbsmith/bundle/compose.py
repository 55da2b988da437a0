"""Puts the parts together with the shared files and the manifest."""

import hashlib
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from limbsmith.arithmetic import divsteps
from limbsmith.bundle import known_answers
from limbsmith.bundle.part import CPU_KINDS, Part, Request
from limbsmith.bundle.render import render
from limbsmith.contract import Function, Manifest, Routine, codec
from limbsmith.contract.manifest import FILE_NAME
from limbsmith.spec import to_toml

Claim = TypeVar("Claim", Function, Routine)

_DISPATCHED = ("scalarmult", "scalarmult_base", "scalarmult_batch", "scalarmult_base_batch")


@dataclass(frozen=True)
class Bundle:
    """A folder that is not on disk yet: its text files by relative path, the manifest included."""

    files: dict[str, str]
    manifest: Manifest


def compose(request: Request, parts: Sequence[Part], proved: bool, extra: dict[str, str]) -> Bundle:
    """`parts` come fastest first; `extra` are further inputs needed to regenerate the folder."""
    target, prefix = request.target, request.prefix
    functions = (
        list(divsteps.functions(target.prime, prefix, proved))
        if hasattr(divsteps, "functions")
        else []
    )
    if request.ladder_curve:
        claim = "calls a back end that the CPU supports"
        functions += [Function(f"{prefix}_{name}", "tested", claim) for name in _DISPATCHED]
    claims = tuple(
        replace(
            part.claims,
            routines=_stated(part.claims.routines, proved),
            functions=_stated(part.claims.functions, proved),
        )
        for part in parts
    )
    manifest = Manifest(target, prefix, proved, claims, _stated(functions, proved), {})
    variables = request.variables() | {
        "parts": parts,
        "manifest": manifest,
        "kinds": CPU_KINDS,
        "command": _command(request, parts, proved),
        "answers": known_answers.answers(target),
    }
    frames = {
        f"{prefix}.h": "library.h.j2",
        f"{prefix}.c": "dispatch.c.j2",
        f"{prefix}_internal.h": "internal.h.j2",
        f"{prefix}_support.c": "support.c.j2",
        "test/selftest.c": "selftest.c.j2",
        "README.md": "README.md.j2",
        "Makefile": "Makefile.j2",
        "CMakeLists.txt": "CMakeLists.txt.j2",
    }
    files = {name: text for part in parts for name, text in part.files.items()} | extra
    files[f"{prefix}_divsteps.c"] = render(
        divsteps.TEMPLATE, **divsteps.context(target.prime, prefix)
    )
    files["spec.toml"] = to_toml(target)
    variables["sources"] = sorted(
        n for n in {*files, *frames} - {"test/selftest.c"} if n[-2:] in (".c", ".S")
    )
    files |= {name: render(template, **variables) for name, template in frames.items()}
    hashes = {name: digest(text.encode()) for name, text in sorted(files.items())}
    manifest = replace(manifest, files=hashes)
    return Bundle(files | {FILE_NAME: codec.dumps(manifest)}, manifest)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _stated(claims: Sequence[Claim], proved: bool) -> tuple[Claim, ...]:
    """Without proofs, what would have been proved is only tested."""
    return tuple(
        replace(claim, status="tested")
        if claim.status.startswith("proved") and not proved
        else claim
        for claim in claims
    )


def _command(request: Request, parts: Sequence[Part], proved: bool) -> str:
    name = request.target.name
    words = ["limbsmith", "generate", name, "--spec", "spec.toml", "--out", ".."]
    words += [word for part in parts for word in ("--backend", part.name)]
    words += ["--prefix", request.prefix] * (request.prefix != name)
    return shlex.join(words + ["--no-prove"] * (not proved))
