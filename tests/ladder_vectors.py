"""Runs a ladder's functions on the known answers in `vectors/`."""

import json
from functools import partial

from folders import ROOT
from limbsmith import api
from limbsmith.cases import Case
from limbsmith.verify.claims import duties
from limbsmith.verify.testing import examples, functions


def faults(name, manifest, backend, harness):
    """Of each function of a back end, or of dispatch: alone, in batches and in every lane."""
    known, on_base = [], []
    for row in json.loads((ROOT / "tests" / "vectors" / f"{name}.json").read_text()):
        scalar, u, out = (bytes.fromhex(row[key]) for key in ("scalar", "u", "out"))
        known.append(Case({"scalar": scalar, "u": u}, {"out": out}, 0 if any(out) else -1))
        if int.from_bytes(u, "little") == manifest.target.curve.base:
            on_base.append(known[-1])
    assert len(known) > 20 and len(on_base) > 3
    cases = {api.ladder.SCALARMULT: known, api.ladder.SCALARMULT_BASE: on_base}
    found = []
    for declared in duties.functions(manifest, backend):
        if own := cases.get(declared.function.each or declared.function):
            script = partial(functions.examples, declared, backend, own)
            found.append(examples.first_fault(harness, declared.symbol, script))
    assert len(found) >= 2
    return list(filter(None, found))
