"""For `--canonical`: a scalar back end's second set of routines, on full words below p.

Only the field API calls them, and it calls no others. So the back end's own routines, and a curve's
functions, are the same with the option as without.
"""

from dataclasses import replace

from limbsmith.compiler.backends.backend import Backend
from limbsmith.compiler.backends.build import build_part
from limbsmith.compiler.bundle.part import Part, Request


def build_with_canonical(backend: Backend, request: Request, hosted: frozenset[str]) -> Part:
    """`hosted` names the routines that the field API calls."""
    part = build_part(backend, request)
    field = replace(request.target, curve=None, api=("field",), canonical=False)
    second = build_part(backend.on_words(), replace(request, target=field, has_table=False), hosted)
    return replace(
        part,
        claims=replace(part.claims, routines=part.claims.routines + second.claims.routines),
        files=part.files | second.files,
        stacks={**part.stacks, **{f"canonical_{x}": depth for x, depth in second.stacks.items()}},
        entries=part.entries + second.entries,
        canonical=replace(second, claims=replace(second.claims, name=part.name)),
    )
