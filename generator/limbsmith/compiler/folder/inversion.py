"""The file of the divstep inversion."""

from limbsmith.compiler.arithmetic import divsteps
from limbsmith.compiler.bundle.part import Depth
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.c.drivers import Printer
from limbsmith.compiler.drivers.divsteps import inversion
from limbsmith.compiler.drivers.language import Module
from limbsmith.model.divsteps import Schedule
from limbsmith.spec import Target


def inversion_source(target: Target, prefix: str, plan: Schedule | None = None) -> str:
    """By default, with the cheapest schedule that has enough steps."""
    plan = plan or divsteps.schedule(target.prime)
    loop = inversion(plan).trace(Module(target, None, {}, plan.limbs))
    printer = Printer(prefix, f"{prefix}_divsteps", lambda _: Depth(0, 0))  # its callers wipe
    return render(
        "library/divsteps.c.j2",
        definitions=printer.definitions([loop]),
        FOLDER=prefix.upper(),
        **divsteps.context(target.prime, prefix, plan),
    )
