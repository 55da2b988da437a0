"""Makes one back end's part of a folder: its kernels, its drivers, its header and its claims."""

from dataclasses import replace
from typing import TYPE_CHECKING

from limbsmith.compiler.backends.inventory import Inventory
from limbsmith.compiler.backends.protocols import ProtocolSources
from limbsmith.compiler.backends.sources import Sources
from limbsmith.compiler.bundle.part import Part, Request
from limbsmith.compiler.bundle.table import LOOK_UP_CLAIM
from limbsmith.compiler.kernels import composed
from limbsmith.compiler.kernels.ladder import typical_curve
from limbsmith.contract import BackendClaims, Function, Routine
from limbsmith.model.protocols import protocols_of

if TYPE_CHECKING:
    from limbsmith.compiler.backends.backend import Backend


def build(backend: "Backend", request: Request) -> Part:
    inventory, packing = Inventory(backend, request), backend.packing
    arithmetic, stem = inventory.arithmetic, inventory.stem
    printed = backend.print(request, inventory.kernels)
    sources = Sources(inventory, printed.stacks)
    protocols = [
        ProtocolSources(inventory, printed.stacks, sources, protocol)
        for protocol in (protocols_of(request.target) if packing.width == 1 else ())
    ]
    drivers = [(each, *row) for each in (sources, *protocols) for row in each.drivers.items()]
    files = sources.files([text for each in protocols for text in each.declarations])
    files |= {name: text for each in protocols for name, text in each.file().items()}

    routines = [*printed.routines, *(packing.contract(calls, stem) for calls in inventory.calls)]
    routines += [] if request.lean else [_invert(inventory)]
    whole = {f.name: driver.claim for _, driver, f in drivers if driver.claim}
    whole |= {"look_up": LOOK_UP_CLAIM} if request.comb and packing.width > 1 else {}
    tested = {f.name for each, _, f in drivers if each is not sources}
    functions = (
        Function(f"{stem}_{name}", "tested" if name in tested else "proved when compiled", claim)
        for name, claim in whole.items()
    )
    claims = BackendClaims(
        backend.name,
        backend.features,
        arithmetic.accepted,
        arithmetic.reduced,
        tuple(routines),
        tuple(functions),
        arithmetic.representation,
    )
    stacks = sources.stacks | {f.name: each.stack(f) for each, _, f in drivers}
    return Part(
        claims,
        printed.files | files,
        stacks,
        backend.architecture,
        backend.guard,
        packing.lanes,
        batch=packing.width > 1,
        step_times=_step_times(inventory),
    )


def _invert(inventory: Inventory) -> Routine:
    """It has the contract of `invert_fermat`."""
    packing, stem = inventory.backend.packing, inventory.stem
    routine = packing.contract(packing.composed(composed.fermat(inventory.arithmetic)), stem)
    return replace(routine, symbol=f"{stem}_invert")


def _step_times(inventory: Inventory) -> dict[str, float]:
    """Judged by the ladder step. Points from a table gain from the lanes as a ladder does."""
    backend, request = inventory.backend, inventory.request
    if backend.packing.lanes == 1 or not (inventory.steps or request.comb):
        return {}
    steps = inventory.steps or [inventory.ladder_step(typical_curve(request.target))]
    return backend.step_times(steps[0].plan)
