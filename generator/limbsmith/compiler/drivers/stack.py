"""How much stack a driver uses, which is what must be wiped after it."""

from collections.abc import Callable

from limbsmith.compiler.bundle.part import Depth
from limbsmith.compiler.drivers.language import Function, Module
from limbsmith.compiler.drivers.language.tape import INLINED

# Beside its variables, a frame has a return address, saved registers, spills and padding.
FRAME_BYTES = 192


def deepest(*depths: Depth) -> Depth:
    return max(depth[0] for depth in depths), max(depth[1] for depth in depths)


def deeper(depth: Depth, frames: int) -> Depth:
    return depth[0] + frames, depth[1] + frames


def stack_depth(function: Function, module: Module, of_other: Callable[[str], Depth]) -> Depth:
    """The frames of the deepest chain of calls, rounded up to whole cache lines.

    That holds as no function with arrays is inlined. `of_other` is for a callee that is no driver.
    """
    drivers = {driver.name: driver for driver in module.functions.values()}

    def depth(driver: Function) -> Depth:
        callees = {call.callee for call in driver.calls()} - INLINED
        below = (
            depth(drivers[c.name]) if c.name in drivers and not c.shared else of_other(c.name)
            for c in callees
        )
        return deeper(deepest((0, 0), *below), _frame(driver, module))

    optimised, unoptimised = depth(function)
    return _rounded(optimised, 64), _rounded(unoptimised, 64)


def _frame(function: Function, module: Module) -> int:
    sizes = map(module.bytes_of, function.arrays)
    words = len(function.parameters) + len(function.variables) + len(function.views)
    return FRAME_BYTES + 8 * words + sum(_rounded(size, 32) for size in sizes)


def _rounded(size: int, unit: int) -> int:
    return -(-size // unit) * unit
