"""A back end's header, and the C file of what it builds from its kernels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from limbsmith.compiler.arithmetic import divsteps
from limbsmith.compiler.backends.inventory import Inventory
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.c.calls import print_calls
from limbsmith.compiler.codegen.c.drivers import Printer
from limbsmith.compiler.drivers.families import drivers_of
from limbsmith.compiler.drivers.language import Callee, Driver, Function, Module
from limbsmith.compiler.drivers.language.tape import COPIES
from limbsmith.compiler.drivers.stack import FRAME_BYTES, stack_bytes
from limbsmith.compiler.kernels.composed import Composed
from limbsmith.compiler.kernels.signature import Signature
from limbsmith.contract import wording


@dataclass(frozen=True)
class Text:
    """A C function. One that is `framed` is never inlined."""

    comment: Sequence[str]
    prototype: str
    body: Sequence[str] = ()
    static: bool = False
    framed: bool = False
    part: bool = False


@dataclass(frozen=True)
class Sources:
    """`kernel_stack` is what the deepest kernel uses, with optimisation and without."""

    inventory: Inventory
    kernel_stack: tuple[int, int]

    @cached_property
    def module(self) -> Module:
        inventory, backend = self.inventory, self.inventory.backend
        return Module(
            inventory.request.target,
            inventory.request.comb,
            {signature.name: _callee(signature) for signature in inventory.signatures},
            len(inventory.arithmetic.reduced.limbs),
            backend.packing.lanes,
            backend.packing.width,
            backend.architecture,
        )

    @cached_property
    def drivers(self) -> dict[Driver, Function]:
        """The public ones."""
        wanted = [] if self.inventory.request.lean else drivers_of(self.module)
        return {driver: driver.trace(self.module) for driver in wanted}

    def stack(self, function: Function) -> tuple[int, int]:
        """What a call of it uses, with optimisation and without."""
        module, size = self.module, 8 * self.module.limbs * self.module.lanes

        def under(kernel: int) -> int:
            known = dict.fromkeys(module.routines, kernel)
            for routine, _, temporaries in self._composed:
                known[routine.signature.name] += FRAME_BYTES + size * temporaries
            # The divsteps are the deepest of what the back ends share.
            other = max(kernel, divsteps.stack_bytes(module.target.prime))
            return stack_bytes(function, module, known, other)

        return under(self.kernel_stack[0]), under(self.kernel_stack[1])

    @property
    def formula_stack(self) -> tuple[int, int]:
        """What the deepest of the user's formulas uses, among those that are calls."""
        size = 8 * self.module.limbs * self.module.lanes
        own = [FRAME_BYTES + size * n for r, _, n in self._composed if r.signature.overlapping]
        return self.kernel_stack[0] + max(own, default=0), self.kernel_stack[1] + max(
            own, default=0
        )

    def files(self, further: Sequence[Text] = ()) -> dict[str, str]:
        """The header also declares the `further` functions, which other files define."""
        inventory, stem = self.inventory, self.inventory.stem
        whole = [
            Text([function.comment], self._printer.prototype(function))
            for driver, function in self.drivers.items()
            if not driver.operation
        ]
        looped = [inventory.signature(d.operation) for d in self.drivers if d.operation]
        routines = [
            Text([signature.summary, *signature.conditions()], signature.prototype(stem))
            for signature in inventory.signatures + looped
            if signature.public
        ]
        composed = [
            Text([routine.signature.summary], routine.signature.prototype(stem), body, framed=True)
            for routine, body, _ in self._composed
        ]
        functions = list(self.module.functions.values())
        variables = self._variables(functions) | {
            "contents": "the functions that are built from its kernels",
            "public": [*whole, *further, *routines],
            "further": bool(further),
            "definitions": composed + list(map(self._defined, functions)),
        }
        return {f"{stem}.{end}": render(f"backend/backend.{end}.j2", **variables) for end in "hc"}

    def _variables(self, functions: Sequence[Function]) -> dict[str, Any]:
        inventory, stem, p = self.inventory, self.inventory.stem, self.module.target.prime.p
        called = {call.callee for function in functions for call in function.calls()}
        return inventory.request.variables() | {
            "backend": inventory.backend,
            "stem": stem,
            "lanes": self.module.lanes,
            "arithmetic": inventory.arithmetic,
            "takes": wording.assumed(inventory.arithmetic.accepted, p),
            "gives": wording.promised(inventory.arithmetic.reduced, p),
            "hidden": [s.prototype(stem) for s in inventory.signatures if not s.public]
            + [self._printer.prototype(f) for f in self.module.functions.values() if f.part],
            "copies": {callee.name: kind for kind, callee in COPIES.items() if callee in called},
            "wipes": any(driver.wipes for driver in self.drivers),
        }

    def _defined(self, function: Function) -> Text:
        """What a wipe must reach, and what the stack figures count, keeps its own frame."""
        wiping = (driver for driver in self.drivers.values() if driver.wipes)
        wiped = any(call.callee == function.callee for d in wiping for call in d.calls())
        return Text(
            [function.comment] if function.comment and not function.wipes else [],
            self._printer.prototype(function),
            self._printer.body(function),
            static=not (function.public or function.part),
            part=function.part,
            framed=wiped or bool(function.arrays),
        )

    def _depth(self, function: Function) -> str:
        return f"{self.inventory.stem.upper()}_DEPTH{self.stack(function)}"

    @cached_property
    def _printer(self) -> Printer:
        inventory = self.inventory
        prefix, lanes = inventory.request.prefix, self.module.lanes
        return Printer(prefix, inventory.stem, inventory.arithmetic, lanes, self._depth)

    @cached_property
    def _composed(self) -> list[tuple[Composed, list[str], int]]:
        """Each with its statements, and how many temporary elements they declare."""
        found, inventory = [], self.inventory
        for routine in inventory.calls:
            inputs, outputs = (
                [f"{e.argument} + {e.offset // 8}" if e.offset else e.argument for e in elements]
                for elements in (routine.signature.inputs, routine.signature.outputs)
            )
            where = inventory.stem, inventory.arithmetic, inputs, outputs, self.module.lanes
            shared = {*routine.signature.aliases, *(e.argument for e in routine.signature.outputs)}
            pairs = zip(routine.program.inputs, routine.signature.inputs, strict=True)
            apart = [name for name, element in pairs if element.argument not in shared]
            apart = [] if (overlapping := routine.signature.overlapping) else apart
            found.append((routine, *print_calls(routine.program, *where, overlapping, apart)))
        return found


def _callee(signature: Signature) -> Callee:
    arrays = {a.name for a in signature.arguments if a.kind in ("in", "out", "inout")}
    kinds = tuple(argument.kind for argument in signature.arguments)
    return Callee(signature.name, kinds, in_place=arrays <= set(signature.aliases))
