"""Makes one back end's part of a folder: its kernels, its drivers, its header and its claims."""

from dataclasses import replace

from limbsmith import api
from limbsmith.compiler.backends.backend import Backend
from limbsmith.compiler.backends.family_sources import FamilySources
from limbsmith.compiler.backends.inventory import Inventory
from limbsmith.compiler.backends.sources import Sources
from limbsmith.compiler.bundle.part import Part, Request, claim_of
from limbsmith.compiler.bundle.table import LOOK_UP_CLAIM
from limbsmith.compiler.kernels import composed
from limbsmith.compiler.kernels.ladder import typical_curve
from limbsmith.contract import BackendClaims, Function, Routine


def build_part(backend: Backend, request: Request) -> Part:
    inventory, packing = Inventory(backend, request), backend.packing
    arithmetic, stem = inventory.arithmetic, inventory.stem
    printed = backend.print(request, inventory.kernels)
    sources = Sources(inventory, printed.stacks)
    families = api.families(declared.function for declared in inventory.declarations)
    apart = [FamilySources(inventory, printed.stacks, sources, x) for x in families if x.apart]
    files = sources.files() | {name: text for each in apart for name, text in each.file().items()}

    routines = [*printed.routines, *(packing.contract(calls, stem) for calls in inventory.calls)]
    routines += [] if request.lean else [_invert(inventory)]
    functions = list(map(claim_of, inventory.declarations))
    if request.comb and packing.width > 1:
        functions.append(Function(f"{stem}_look_up", "proved when compiled", LOOK_UP_CLAIM))
    claims = BackendClaims(
        backend.name,
        backend.features,
        arithmetic.accepted,
        arithmetic.reduced,
        tuple(routines),
        tuple(functions),
        arithmetic.representation,
        arithmetic.limb_bytes,
    )
    stacks = sources.stacks | {
        f.name: each.stack(f) for each in (sources, *apart) for f in each.drivers.values()
    }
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
