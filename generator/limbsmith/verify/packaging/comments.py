"""Checks that the headers state the prime, limbs, bounds and aliasing that are proved.

It reads no English. It writes each contract as the generator would, and looks for those words.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from limbsmith.contract import (
    BackendClaims,
    Bound,
    Element,
    Manifest,
    Representation,
    Routine,
    wording,
)
from limbsmith.contract.operation import Operation
from limbsmith.verify.claims import duties
from limbsmith.verify.claims.elements import public_type_name
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.packaging import sections

_COMMENT_MARKS = re.compile(r"^\s*(//|\*(?!/))", re.MULTILINE)


def check_comments(folder: Path, manifest: Manifest, declared: Collection[str]) -> Evidence:
    """Other words may be true as well, but they are not what was proved."""
    evidence, headers = Evidence(), dict[str, str]()
    for file in (name for name in manifest.files if name.endswith(".h")):
        for name, text in sections.of_text(file, (folder / file).read_text("utf-8", "replace")):
            headers[name] = headers.get(name, "") + text

    def prose_of(name: str) -> str:
        text = headers.get(name, "").replace(manifest.target.title, "", 1)  # the user's own words
        return " ".join(_COMMENT_MARKS.sub(" ", text).split())

    for field in manifest.by_field:
        if field.target.canonical and public_type_name(field):
            name, form = f"{field.prefix}_fe.h", Representation.saturated(field.target.prime)
            if (layout := wording.canonical(form.r)) not in prose_of(name):
                evidence.fall_short(f"{name} does not say what is proved: {layout}")
        for backend in (None, *field.backends):
            name = f"{duties.stem(field, backend) if backend else field.prefix}.h"
            if not _is_public(field, backend, declared):
                continue
            if name not in headers:
                evidence.failures.append(f"{name} is not among the manifest's files")
                continue
            if fault := next(_faults(prose_of(name), field, backend, declared), None):
                evidence.fall_short(f"{name} does not say what is proved: {fault}")
    return evidence


def _is_public(field: Manifest, backend: BackendClaims | None, declared: Collection[str]) -> bool:
    """Whether callers should see something of the back end or field, or do see it."""
    if backend is None:
        return field.prefix == field.folder_prefix or field.target.asks_for("field")
    routines = (routine.symbol for routine in backend.routines)
    return field.target.asks_for("kernels") or any(symbol in declared for symbol in routines)


def _faults(
    prose: str, field: Manifest, backend: BackendClaims | None, declared: Collection[str]
) -> Iterator[str]:
    prime = field.target.prime
    top = prose.partition("#")[0]
    yield from _unless_stated(top, "modulo p = ", str(prime))
    if backend is None:
        return
    p, r = prime.p if prime.is_montgomery else 0, backend.representation.r
    takes, gives = wording.assumed(backend.accepted, p), wording.promised(backend.reduced, p)
    yield from _unless_stated(top, "take elements ", f"{takes} and give elements {gives}")
    weights = ", ".join(map(str, backend.reduced.weights))
    yield from _unless_stated(top, "these w: " if backend.is_vector else "at bits ", weights)
    if r or "R = 2^" in top:
        yield from _unless_stated(top, "R = 2^", str(r))
    operations = duties.operations(field, backend)
    for routine in duties.routines(field, backend):
        conditions = " ".join(_conditions(routine, operations[routine.symbol], p))
        if routine.symbol in declared and f"{conditions} */ void {routine.symbol}(" not in prose:
            yield f"{routine.symbol} {conditions}"


def _unless_stated(prose: str, opening: str, value: str) -> Iterator[str]:
    """The opening must occur, and each time go on with the value and no further number."""
    stated = re.findall(re.escape(opening + value) + r"[.,:] (?!\d)", prose)
    if not 0 < len(stated) == prose.count(opening):
        yield opening + value


def _conditions(routine: Routine, operation: Operation, p: int) -> list[str]:
    inputs = _named(operation.inputs, routine.inputs)
    outputs = _named(operation.outputs, routine.outputs)
    return wording.conditions(inputs, outputs, routine.aliases, routine.overlapping, p)


def _named(names: Sequence[str], elements: Sequence[Element]) -> list[tuple[str, Bound]]:
    """Lanes repeat the names. A name that has two bounds is listed twice."""
    pairs = ((names[i % len(names)], element.bound) for i, element in enumerate(elements))
    return list(dict.fromkeys(pairs))
