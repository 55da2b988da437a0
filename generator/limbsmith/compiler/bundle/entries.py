"""The functions that pick a back end, as the templates see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith import api
from limbsmith.compiler.bundle.dispatch import Choice, Dispatch


@dataclass(frozen=True)
class Entry:
    """`declared` is one operation. If there is a `batch` of it, batch back ends serve both."""

    declared: api.Declaration
    batch: api.Declaration | None
    dispatch: Dispatch

    @property
    def arguments(self) -> str:
        return ", ".join(param.name for param in self.declared.function.params)

    @property
    def calls(self) -> list[tuple[Choice, str]]:
        """Each back end that serves it, with the call of one operation."""
        found = []
        for choice in self.dispatch.choices:
            if self.declared.function.on(choice.part.provider):
                found.append((choice, f"{choice.stem}_{self.declared.name}({self.arguments})"))
            elif self.batch:
                found.append((choice, f"{choice.stem}_{self.batch.name}({self.arguments}, 1)"))
        return found

    @property
    def remaining(self) -> str:
        """The arguments for those operations of its batch that are not `done`."""
        assert self.batch
        strings = (param for param in self.batch.function.params if param.repeats)
        return ", ".join(f"{p.name} + done * {self.batch.size(p)}" for p in strings)


def entries(declarations: Sequence[api.Declaration], dispatch: Dispatch) -> list[Entry]:
    batches = {each.function.each: each for each in declarations if each.function.each}
    singles = (each for each in declarations if not each.function.each)
    return [Entry(each, batches.get(each.function), dispatch) for each in singles]
