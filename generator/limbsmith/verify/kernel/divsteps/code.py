"""The compiled inversion: its hints, and one symbolic call of any of its functions."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from limbsmith.contract import Argument, Bound, Element, Routine
from limbsmith.model.divsteps import PACKED_STEPS, TOP_BITS, Schedule, enough_steps
from limbsmith.spec import Prime
from limbsmith.verify.kernel.algebra.graph import Graph, Node
from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.execution.abi import CALL_ALIGNMENT
from limbsmith.verify.kernel.execution.executor import Executor, Probe
from limbsmith.verify.kernel.execution.footprint import Footprint
from limbsmith.verify.kernel.execution.frame import WRITTEN, Frame, Limbs, Variant, aliasings
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.execution.state import State
from limbsmith.verify.kernel.verdict import NotProvedError, ViolationError

_SCHEDULE = re.compile(r"limbsmith\.schedule(\.fused)?((?:\.[1-9][0-9]?){3,8})")
_BYTE_STRINGS = ("in", "out")


@dataclass(frozen=True)
class Effect:
    """The words of each argument before and after a call; bytes, for `in` and `out`."""

    before: dict[str, Limbs]
    after: dict[str, Limbs]
    seen: dict[str, Node]


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise NotProvedError(reason)


class Code:
    """`marked` is the same source built with its marks; it gives only hints, which are checked.

    `baseline` has the CPU features that the compiler's flags allow.
    """

    def __init__(
        self, image: Image, marked: Image, prime: Prime, prefix: str, baseline: Collection[str] = ()
    ) -> None:
        self.image, self.marked, self.prime = image, marked, prime
        self.features = {*baseline, *image.instruction_set.free_in_c}
        self.stem, self.graph = f"{prefix}_divsteps_", Graph()
        self.plan, self.footprint = _schedule(marked, prime), Footprint()

    def arguments(self, part: str) -> tuple[Argument, ...]:
        number, string = 8 * self.plan.limbs, self.prime.byte_length
        source, result = Argument("in", "in", string), Argument("out", "out", string)
        matrix = Argument("t", "in", 32)
        if part == "round" and self.plan.fused:
            sizes = {"t": 32, "zeta": 8} | dict.fromkeys("fgde", number)
            return tuple(Argument(name, "inout", size) for name, size in sizes.items())
        return {
            "start": (Argument("f", "out", number), Argument("g", "out", number), source),
            "round": (
                Argument("t", "out", 32),
                Argument("zeta", "inout", 8),
                *(Argument(name, "word", 8) for name in "fg"),
            ),
            "update_fg": (*(Argument(name, "inout", number) for name in "fg"), matrix),
            "update_de": (*(Argument(name, "inout", number) for name in "de"), matrix),
            "finish": (result, Argument("d", "in", number), Argument("sign", "word", 8)),
            "invert": (result, source),
        }[part]

    def calls(
        self,
        part: str,
        probes: Mapping[int, Sequence[Probe]] | None = None,
        summaries: Mapping[str, Callable[[State], None]] | None = None,
    ) -> Iterator[Effect]:
        """One call for each way that the arguments may overlap; only `invert`'s may.

        The executor checks the ABI, each memory access, and that no branch or address is secret.
        """
        arguments = self.arguments(part)
        inputs = tuple(element(a) for a in arguments if a.kind != "out")
        outputs = tuple(element(a) for a in arguments if a.kind in WRITTEN)
        aliases = _BYTE_STRINGS if part == "invert" else ()
        symbol = self.stem + part
        routine = Routine(symbol, part, "", "c", arguments, inputs, outputs, "tested", aliases)
        entry = self.image.entry(symbol)
        cpu = self.image.instruction_set
        executor = Executor(
            self.image, entry, self.features, Budget(), probes or {}, summaries=summaries or {}
        )
        executor.footprint = self.footprint
        for shared in aliasings(routine):
            effects, phase, alignment = list[Effect](), 0, CALL_ALIGNMENT
            while phase < alignment:  # code that realigns its stack must not depend on how far
                frame = Frame(self.graph, self.image, routine, Variant(shared, phase), cpu.abi)
                state, seen = frame.enter(), dict[str, Node]()
                require(executor.run(state, seen) is None, "has a branch that cannot be followed")
                before = dict(zip((e.name for e in inputs), frame.inputs, strict=True))
                after = dict(zip((e.name for e in outputs), frame.leave(state), strict=True))
                effects.append(Effect(before, after, seen))
                require(effects[-1] == effects[0], "depends on the alignment of its stack")
                phase, alignment = phase + CALL_ALIGNMENT, max(alignment, state.alignment_used)
            yield effects[0]


def element(argument: Argument) -> Element:
    """The whole of an argument, as words or as bytes."""
    width = 1 if argument.name in _BYTE_STRINGS else 8
    bound = Bound.of_value((1 << 8 * argument.size) - 1, 8 * width)
    return Element(argument.name, argument.name, bound, 0, width, width)


def _schedule(marked: Image, prime: Prime) -> Schedule:
    hints = [match for match in map(_SCHEDULE.fullmatch, marked.symbols) if match]
    if len(hints) != 1:
        raise NotProvedError("has no hint of its rounds and limbs")
    limbs, rounds, *runs = map(int, hints[0][2][1:].split("."))
    plan = Schedule(tuple(runs), rounds, limbs, fused=bool(hints[0][1]))
    require(max(runs) <= PACKED_STEPS and plan.top < prime.m - 1, "has an impossible hint")
    require(plan.largest(prime.p) <= 1 << plan.top + TOP_BITS, "has too few limbs")
    if plan.steps < enough_steps(prime.m):
        raise ViolationError(f"takes {plan.steps} steps, but needs {enough_steps(prime.m)}")
    return plan
