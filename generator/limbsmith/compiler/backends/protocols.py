"""A back end's C file for one protocol, which only a program that uses the protocol links."""

from dataclasses import dataclass, replace
from functools import cached_property

from limbsmith.compiler.backends.sources import Sources
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.c.drivers import Printer, Text
from limbsmith.compiler.drivers.families import PROTOCOL_DRIVERS
from limbsmith.compiler.drivers.language import Driver, Function, Module
from limbsmith.contract.protocols import SIGN, SUMMARIES, Protocol


@dataclass(frozen=True)
class ProtocolSources(Sources):
    """It calls the public functions of `main`, and has its own copy of each static one."""

    main: Sources
    protocol: Protocol

    @cached_property
    def module(self) -> Module:
        assert self.main.drivers
        return self.main.module.next_unit(self.protocol.name)

    @cached_property
    def drivers(self) -> dict[Driver, Function]:
        return {d: d.trace(self.module) for d in PROTOCOL_DRIVERS[self.protocol.name]}

    @property
    def declarations(self) -> list[Text]:
        """For the back end's header."""
        prototype = self._printer.prototype
        return [Text([SUMMARIES[f.name]], prototype(f)) for f in self.drivers.values()]

    def file(self) -> dict[str, str]:
        assert self.drivers
        elsewhere = self.main.module.functions.values()
        own = [function for function in self.module.functions.values() if function not in elsewhere]
        variables = self._variables(own) | {
            "contents": self.protocol.title,
            "comb": None,  # the look-ups are in the main file
            "definitions": self._printer.definitions(own),
        }
        name = f"{self.inventory.stem}_{self.protocol.name}.c"
        return {name: render("backend/backend.c.j2", **variables)}

    @cached_property
    def _printer(self) -> Printer:
        scalars = f" + {self.inventory.request.prefix.upper()}_SCALARS_DEPTH"
        return replace(super()._printer, further_stack=scalars if self.protocol == SIGN else "")
