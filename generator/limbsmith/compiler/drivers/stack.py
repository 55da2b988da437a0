"""How much stack a driver uses, which is what must be wiped after it."""

from collections.abc import Callable

from limbsmith.compiler.bundle.part import Depth
from limbsmith.compiler.drivers.language import Function, Module
from limbsmith.compiler.drivers.language.tape import INLINED
from limbsmith.compiler.drivers.language.words import WORD

# Beside its variables, a frame has a return address, saved registers, spills and padding.
FRAME_BYTES = 192
TIGHT_FRAME_BYTES = 40  # a Cortex-M4 saves at most nine registers
_TIGHT_MARGIN = 64  # once for each wipe, for what another compiler may spill


def deepest(*depths: Depth) -> Depth:
    return Depth(*map(max, zip(*depths, strict=True)))


def deeper(depth: Depth, frames: int, tight: int = 0) -> Depth:
    return Depth(depth.optimised + frames, depth.unoptimised + frames, depth.tight + tight)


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
        return deeper(deepest(Depth(0, 0), *below), *_frames(driver, module))

    optimised, unoptimised, tight = depth(function)
    # Where a selection is unrolled, a compiler may hold a whole element in spill slots.
    margin = _TIGHT_MARGIN + (8 * module.limbs if module.opaque else 0)
    return Depth(_rounded(optimised, 64), _rounded(unoptimised, 64), tight + margin)


def _frames(function: Function, module: Module) -> tuple[int, int]:
    """The usual figure, and the tight one."""
    sizes = list(map(module.bytes_of, function.arrays))
    words = len(function.parameters) + len(function.variables) + len(function.views)
    usual = FRAME_BYTES + 8 * words + sum(_rounded(size, 32) for size in sizes)
    # Each 64-bit variable takes a pair of its few registers, and so may be spilled.
    pairs = sum(each.type == WORD and each.length is None for each in function.variables)
    return usual, TIGHT_FRAME_BYTES + 8 * pairs + sum(_rounded(size, 8) for size in sizes)


def _rounded(size: int, unit: int) -> int:
    return -(-size // unit) * unit
