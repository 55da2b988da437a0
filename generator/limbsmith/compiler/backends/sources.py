"""A back end's header, and the C file of what it builds from its kernels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from limbsmith.compiler.arithmetic import divsteps
from limbsmith.compiler.backends.inventory import Inventory
from limbsmith.compiler.bundle.part import Depth
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.c.calls import print_calls, words_of
from limbsmith.compiler.codegen.c.drivers import Printer, Text
from limbsmith.compiler.drivers.families import driver_of, routine_drivers
from limbsmith.compiler.drivers.language import Callee, Driver, Function, Module
from limbsmith.compiler.drivers.language.tape import COPIES
from limbsmith.compiler.drivers.stack import (
    FRAME_BYTES,
    TIGHT_FRAME_BYTES,
    deeper,
    deepest,
    stack_depth,
)
from limbsmith.compiler.kernels.composed import Composed
from limbsmith.compiler.kernels.signature import Signature
from limbsmith.contract import api, wording


@dataclass(frozen=True)
class Sources:
    """`kernel_stacks` has what each kernel uses, by its name."""

    inventory: Inventory
    kernel_stacks: Mapping[str, Depth]

    @cached_property
    def module(self) -> Module:
        inventory, backend = self.inventory, self.inventory.backend
        return Module(
            inventory.request.target,
            inventory.request.comb,
            {signature.name: _callee(signature) for signature in inventory.signatures},
            inventory.arithmetic.words,
            backend.packing.lanes,
            backend.packing.width,
            backend.architecture,
        )

    @cached_property
    def drivers(self) -> dict[Driver, Function]:
        """The public ones."""
        whole = (each.function for each in self.inventory.declarations)
        wanted = [driver_of(function) for function in whole if not function.family.apart]
        wanted += [] if self.inventory.request.lean else routine_drivers(self.module)
        return {driver: driver.trace(self.module) for driver in wanted}

    @cached_property
    def stacks(self) -> dict[str, Depth]:
        """What each routine uses. Those that are no kernels call the field's."""
        size, found = 8 * self.module.limbs * self.module.lanes, dict(self.kernel_stacks)
        field = deepest(*(found[each.name] for each in api.FIELD if each.name in found))
        for routine, _, temporaries in self._composed:
            frames = (each + size * temporaries for each in (FRAME_BYTES, TIGHT_FRAME_BYTES))
            found[routine.signature.name] = deeper(field, *frames)
        return found

    def stack(self, function: Function) -> Depth:
        # The divsteps are the deepest of what the back ends share.
        inversion = Depth(*divsteps.stack_bytes(self.module.target.prime))
        other = deepest(inversion, *self.kernel_stacks.values())
        return stack_depth(function, self.module, lambda name: self.stacks.get(name, other))

    def files(self) -> dict[str, str]:
        inventory, stem = self.inventory, self.inventory.stem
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
            "declarations": inventory.declarations,
            "routines": routines,
            "definitions": composed + self._printer.definitions(functions),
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
        }

    @cached_property
    def _printer(self) -> Printer:
        inventory = self.inventory
        words = partial(words_of, arithmetic=inventory.arithmetic)
        prefix, lanes, small = inventory.request.prefix, self.module.lanes, self.module.target.small
        return Printer(prefix, inventory.stem, self.stack, words, lanes, small=small)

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
