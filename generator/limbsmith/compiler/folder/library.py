"""The C files that stand around the back ends of one prefix."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from limbsmith.compiler.arithmetic import divsteps
from limbsmith.compiler.bundle import stand_ins, table
from limbsmith.compiler.bundle.dispatch import Dispatch
from limbsmith.compiler.bundle.part import Depth, Part, Request
from limbsmith.compiler.bundle.protocols import Protocols
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.drivers.field import strings
from limbsmith.compiler.drivers.stack import deeper, deepest
from limbsmith.compiler.folder.field_api import FieldApi
from limbsmith.contract import Function
from limbsmith.contract.family import family_of

_LOOK_UPS = ("look_up", "look_up_fastest")
_SHARED = ["internal.h", "support.c", "cpu.c"]  # by all the fields of a folder
_DISPATCH_STACK = 512  # the frames above a back end's function


@dataclass(frozen=True)
class Library:
    """`parts` come fastest first. `scalars` is the library modulo a curve's large prime."""

    request: Request
    parts: Sequence[Part]
    proved: bool
    scalars: "Library | None" = None

    @cached_property
    def dispatch(self) -> Dispatch:
        return Dispatch.of(self.parts, self.request)

    @cached_property
    def field_api(self) -> FieldApi:
        return FieldApi(self.request, self.dispatch)

    @cached_property
    def protocols(self) -> Protocols:
        return Protocols(self.request, self.dispatch)

    @cached_property
    def variables(self) -> dict[str, Any]:
        """What each of its templates may use."""
        stack = deepest(*(depth for part in self.parts for depth in part.stacks.values()))
        signs = self.scalars and self.protocols.variables["scheme"]
        below = self.scalars.depth if self.scalars and signs else (0, 0)
        return {
            **self.request.variables(),
            **self.protocols.variables,
            "scalars_depth": below,
            **stand_ins.context(self.dispatch),
            "parts": self.parts,
            "dispatch": self.dispatch,
            "proved": self.proved,
            "scalars": self.scalars,
            "stack_bytes": stack[0] + below[0] + _DISPATCH_STACK,
            "debug_stack_bytes": stack[1] + below[1] + _DISPATCH_STACK,
        }

    @property
    def depth(self) -> Depth:
        """The stack of what signatures do with scalars. Of the field API, strings go deepest."""
        sources = self.field_api.sources
        frames = 2 * _DISPATCH_STACK + 64 * sources.words
        return deeper(sources.stack(strings.reduce_bytes, strings.decode), frames)

    def functions(self) -> list[Function]:
        """The claims about what no one back end defines."""
        target, prefix = self.request.target, self.request.prefix
        claims = dict.fromkeys(self._dispatched(), "calls a back end that the CPU supports")
        claims |= dict.fromkeys(_LOOK_UPS if self.request.comb else (), table.LOOK_UP_CLAIM)
        own = [Function(f"{prefix}_{x}", "proved when compiled", claims[x]) for x in claims]
        own += self.protocols.functions()
        return [*divsteps.functions(target.prime, prefix), *own, *self.field_api.functions()]

    def files(self) -> dict[str, str]:
        target, prefix, variables = self.request.target, self.request.prefix, self.variables
        names = ["config.h"] + ([] if self.request.folder_prefix else _SHARED)
        names += ["absent.c"] if self.dispatch.optional else []
        names += ["msan.h", "msan.c"] if variables["wrappers"] else []
        header = "field/scalars.h" if self.request.folder_prefix else "library/library.h"
        frames = {f"{prefix}.h": header, f"{prefix}.c": "library/dispatch.c"}
        frames |= {f"{prefix}_{name}": f"library/{name}" for name in names}
        files = {name: text for part in self.parts for name, text in part.files.items()}
        files |= {name: render(f"{frame}.j2", **variables) for name, frame in frames.items()}
        files |= self.field_api.files(variables) | self.protocols.files(variables)
        inversion = divsteps.context(target.prime, prefix)
        files[f"{prefix}_divsteps.c"] = render(divsteps.TEMPLATE, **inversion)
        if comb := self.request.comb:
            entries = table.context(target, comb)
            files[f"{prefix}_table.c"] = render("library/table.c.j2", **variables, **entries)
        return files | (self.scalars.files() if self.scalars else {})

    def _dispatched(self) -> list[str]:
        """Of the functions on whole points, a batch back end has only those on the base point."""
        family = family_of(self.request.target)
        every = self.dispatch.singles or not family.has_points
        return [name for name in family.functions if every or name.startswith("scalarmult_base")]
