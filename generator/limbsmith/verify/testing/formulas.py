"""Runs each formula's function on the field API's elements, on each back end that it may pick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from limbsmith.contract import Manifest
from limbsmith.contract.formula import on_elements
from limbsmith.spec.formula import Formula
from limbsmith.verify.claims.elements import element_size, holding
from limbsmith.verify.claims.signatures import demanded
from limbsmith.verify.testing import field_api, trials
from limbsmith.verify.testing.harness import Call, Harness, Outcome

_DRAWS = 16  # the back ends' own routines get the full count


@dataclass(frozen=True)
class _Pinned(Harness):
    """Starts each run with the call that settles the back end."""

    pin: Call

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        return super().run([self.pin, *calls])[1:]


def checks(manifest: Manifest) -> dict[str, Callable[[Harness], str | None]]:
    return {
        f"{manifest.prefix}_{formula.name}": partial(_first_fault, manifest, formula)
        for formula in manifest.target.formulas
    }


def _first_fault(manifest: Manifest, formula: Formula, harness: Harness) -> str | None:
    target, symbol = manifest.target, f"{manifest.prefix}_{formula.name}"
    size = element_size(manifest)
    for backend, pin in field_api.running_backends(manifest, harness):
        routine = demanded(
            target.prime, holding(manifest, backend), on_elements(formula, size), symbol
        )
        pinned = _Pinned(harness.command, harness.symbols, pin)
        if fault := trials.first_fault(pinned, target, routine, _DRAWS):
            return f"{fault}, on {backend.name}"
    return None
