"""Reads the number of limbs from the header with fiat-crypto's names."""

import re
from pathlib import Path

from limbsmith.contract import Manifest
from limbsmith.contract.fiat import Interface, header_name

_LIMBS = re.compile(rb"_tight_field_element\[([2-9]|[1-9][0-9])\];")


def interface_of(folder: Path, manifest: Manifest) -> Interface | None:
    """None if the folder has no such header, or that has no type for its elements."""
    name, prime = header_name(manifest.prefix), manifest.target.prime
    if name not in manifest.files:
        return None
    if prime.is_montgomery:
        return Interface(manifest.target, manifest.prefix, prime.saturated.kappa)
    found = _LIMBS.search((folder / name).read_bytes())  # any number of limbs will do
    return Interface(manifest.target, manifest.prefix, int(found[1])) if found else None
