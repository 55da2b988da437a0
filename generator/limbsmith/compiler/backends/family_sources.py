"""A back end's C file for a family that stands apart, which only its callers link."""

from dataclasses import dataclass, replace
from functools import cached_property

from limbsmith import api
from limbsmith.compiler.backends.sources import Sources
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.codegen.c.drivers import Printer
from limbsmith.compiler.drivers.families import driver_of
from limbsmith.compiler.drivers.language import Driver, Function, Module


@dataclass(frozen=True)
class FamilySources(Sources):
    """It calls the public functions of `main`, and has its own copy of each static one."""

    main: Sources
    family: api.Family

    @cached_property
    def module(self) -> Module:
        assert self.main.drivers
        return self.main.module.next_unit(self.family.name)

    @cached_property
    def drivers(self) -> dict[Driver, Function]:
        rows = (each.function for each in self.inventory.declarations)
        wanted = (driver_of(row) for row in rows if row.family == self.family)
        return {driver: driver.trace(self.module) for driver in wanted}

    def file(self) -> dict[str, str]:
        assert self.drivers
        elsewhere = self.main.module.functions.values()
        own = [function for function in self.module.functions.values() if function not in elsewhere]
        variables = self._variables(own) | {
            "contents": self.family.title,
            "comb": None,  # the look-ups are in the main file
            "definitions": self._printer.definitions(own),
        }
        name = f"{self.inventory.stem}_{self.family.name}.c"
        return {name: render("backend/backend.c.j2", **variables)}

    @cached_property
    def _printer(self) -> Printer:
        scalars = f" + {self.inventory.request.prefix.upper()}_SCALARS_DEPTH"
        return replace(
            super()._printer, further_stack=scalars if self.family == api.eddsa.FAMILY else ""
        )
