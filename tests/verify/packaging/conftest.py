from dataclasses import replace

import pytest

from folders import RELEASED
from limbsmith.spec.catalog import load_catalog

EDWARDS = RELEASED.parents[1] / "format2/e41"


@pytest.fixture
def small(generated):
    """`small(name, backends)` is today's folder for a tiny curve, with fiat-crypto's names."""

    def folder(name, backends=("maa", "portable"), **prime):
        spec = {"tiny": RELEASED, "e41": EDWARDS}[name] / "spec.toml"
        target = load_catalog(spec).resolve(name)
        target = replace(target, compat=("fiat",), prime=replace(target.prime, **prime))
        return generated(target, backends)

    return folder
