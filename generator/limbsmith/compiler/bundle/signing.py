"""What signatures do with hashes and scalars, in a C file that all back ends share."""

from typing import Any

from limbsmith.compiler.bundle.render import render
from limbsmith.model.eddsa import Scheme

# The widths of the signed digits that verifying takes: for R, for the key, and for the low and the
# high half of the base point's scalar.
WINDOWS = (5, 5, 6, 6)


def source(scheme: Scheme, variables: dict[str, Any]) -> str:
    order = [scheme.scalars.p >> at & 0xFFFFFFFF for at in range(0, scheme.scalars.m, 32)]
    return render("protocols/scalars.c.j2", **variables, windows=WINDOWS, order=order)
