"""Is the manifest's target a sound one, and the one that the folder's spec file names?"""

import re
from collections.abc import Iterator
from pathlib import Path

import gmpy2

from limbsmith.contract import Manifest
from limbsmith.errors import InputError
from limbsmith.model.formula import rows
from limbsmith.spec import Prime, Target
from limbsmith.spec.catalog import load_catalog
from limbsmith.spec.formula.checks import checked
from limbsmith.spec.formula.reader import read
from limbsmith.spec.prime import MAX_BITS, MIN_BITS
from limbsmith.spec.writer import to_toml
from limbsmith.verify.claims.curve import curve_fault
from limbsmith.verify.claims.duties import repeated
from limbsmith.verify.report import Report

SPEC = "spec.toml"


def target_faults(manifest: Manifest) -> Iterator[str]:
    """What is false of the target's numbers, or of those of a further field."""
    target = manifest.target
    prime, curve = target.prime, target.curve
    yield from _formula_faults(target)
    for each in (prime, *(field.prime for field in manifest.fields)):
        if not (MIN_BITS <= each.m <= MAX_BITS and 0 < each.delta < 1 << each.m - 1):
            yield "the prime is out of range"
            return
    if not gmpy2.is_prime(prime.p):
        yield f"{prime} is not prime"
    elif curve and (fault := curve_fault(prime.p, curve)):
        yield fault
    else:
        yield from _field_faults(manifest)


def _formula_faults(target: Target) -> Iterator[str]:
    """A manifest's formulas have not been through a spec file."""
    if len({formula.name for formula in target.formulas}) < len(target.formulas):
        yield "two formulas have one name"
    for formula in target.formulas:
        try:
            checked(formula, "a formula", allow_doubts=True)
        except InputError as error:
            yield str(error)
        if not all(re.fullmatch(r"-?[0-9]{1,1000}", value) for _, value in formula.constants):
            yield "a formula has a constant that is no number"


def _field_faults(manifest: Manifest) -> Iterator[str]:
    """The one further field is `sc`, modulo the large prime of the curve's order."""
    curve = manifest.target.curve
    for name in repeated(field.name for field in manifest.fields):
        yield f"the field {name} is listed twice"
    for field in manifest.fields:
        if field.name != "sc":
            yield f"there is a field {field.name!r}, but this version knows no such field"
        elif curve is None or curve.order is None:
            yield "there is a field 'sc', but no curve with an `order`"
        elif field.prime.p != (large := curve.order // curve.cofactor):
            yield f"the field sc is not that of the prime {Prime.of(large)}"


def check_spec(folder: Path, manifest: Manifest) -> Report:
    """People read the spec file, so what is proved must be what it says."""
    target, path = manifest.target, folder / SPEC
    if SPEC not in manifest.files:
        return Report(failures=[f"the manifest does not list {SPEC}"])
    if path.read_bytes() == to_toml(target).encode():
        report = Report()
        for formula in target.formulas:  # earlier releases took such text, in one of its meanings
            for doubt in read(formula).doubts:
                report.fall_short(f"mend the formula {formula.name} in {SPEC}: {doubt}")
        return report
    try:
        stated = _meaning(load_catalog(path, lenient=True).resolve(target.name))
    except InputError as error:
        return Report(failures=[f"{SPEC} does not give the manifest's target: {error}"])
    unlike = [key for key, value in _meaning(target).items() if stated.get(key) != value]
    return Report(failures=[f"{SPEC} and the manifest differ in the {key}" for key in unlike])


def _meaning(target: Target) -> dict[str, object]:
    """All that decides what must be proved."""
    return {
        "prime": target.prime.p,
        "prime's form": target.prime.is_montgomery,
        "curve": target.curve,
        "inversion": target.inversion,
        "compat": target.compat,
        "api": target.api,
        "single_file": target.single_file,
        "small": target.small,
        "formulas": [(f.name, f.outputs, f.inputs, f.bits, f.constants) for f in target.formulas],
    } | {f"text of the formula {formula.name}": rows(formula) for formula in target.formulas}
