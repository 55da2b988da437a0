"""The target's formulas as functions on the field API's elements, `<prefix>_<formula>`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from limbsmith.contract.formula import operation_of
from limbsmith.contract.operation import Port
from limbsmith.spec.formula import Formula
from limbsmith.spec.formula.c_names import clash
from limbsmith.spec.table import located
from limbsmith.spec.writer import shortest

_MOST_SHOWN = 8  # constants in a comment


@dataclass(frozen=True)
class FormulaFunction:
    """`element` is the name of the type. Only the prototype has the user's names as they are."""

    formula: Formula
    element: str
    p: int

    @property
    def name(self) -> str:
        return self.formula.name

    @property
    def ports(self) -> tuple[Port, ...]:
        return operation_of(self.formula).ports

    @property
    def comment(self) -> list[str]:
        formula = self.formula
        arrays = (group for group in formula.outputs + formula.inputs if group.is_array)
        facts = [f"{group.name} = ({', '.join(group.values)})" for group in arrays]
        constants = formula.constants[:_MOST_SHOWN]
        facts += [f"{name} = {shortest(int(value), self.p)}" for name, value in constants]
        return [f"{formula.title or formula.name}{': ' * bool(facts)}{', '.join(facts)}."]

    @property
    def declared(self) -> list[str]:
        return list(self._parameters(self.element, self.formula.arguments))

    @property
    def declared_for_arrays(self) -> list[str]:
        """The length has no name if the user has taken it."""
        length = "size_t" if "n" in self.formula.arguments else "size_t n"
        return [*self._pointers(self.formula.arguments), length]

    @property
    def defined_for_arrays(self) -> list[str]:
        """Without the length."""
        return self._pointers([port.name for port in self.ports])

    def _pointers(self, names: Sequence[str]) -> list[str]:
        types = {"out": self.element, "in": f"const {self.element}", "word": "const uint64_t"}
        return [f"{types[port.kind]} *{name}" for port, name in zip(self.ports, names, strict=True)]

    @property
    def defined(self) -> list[str]:
        return list(self._parameters(self.element, [port.name for port in self.ports]))

    @property
    def passed(self) -> list[str]:
        """An array's first limb, as a pointer that may reach all of it; or a bit, as 0 or 1."""
        forms = {"out": "(uint64_t *){}", "in": "(const uint64_t *){}"}
        forms["word"] = f"{self.element}_as_bit({{}})"
        return [forms[port.kind].format(port.name) for port in self.ports]

    def _parameters(self, element: str, names: Sequence[str]) -> Iterator[str]:
        groups = self.formula.outputs + self.formula.inputs
        for port, name, group in zip(self.ports, names, groups, strict=False):
            shape = f"{name}[{port.values}]" if group.is_array else f"*{name}"
            yield f"{'const ' * (port.kind == 'in')}{element} {shape}"
        yield from (f"uint64_t {name}" for name in names[len(groups) :])


def check_names(
    formulas: Sequence[Formula], prefix: str, backends: Sequence[str], files: Mapping[str, str]
) -> None:
    """Refuses a formula with a name that the folder's `files` declare as something else."""
    if not formulas:
        return
    code = "".join(text for name, text in files.items() if name.endswith((".c", ".h")))
    for formula in formulas:  # its own prototypes aside
        element = re.escape(", ".join(FormulaFunction(formula, f"{prefix}_fe", 0).declared))
        code = re.sub(rf"void \w+_{formula.name}\(({element}\)|\w+ \*?out_)", "", code)
    name = rf"((?i:{prefix})_\w+)\b"
    ways = rf"^[\w ]*\w \*?{name}[(\[]|^#define {name}(?! \2_msan)|^ +{name} =|^}} {name};"
    used = {symbol for match in re.findall(ways, code, re.MULTILINE) for symbol in match}
    for formula in formulas:
        symbols = {f"{prefix}_{stem}{formula.name}" for stem in ("", *(f"{b}_" for b in backends))}
        with located(f"[formula.{formula.name}]"):
            if used & symbols:
                raise clash(formula.name)
            for argument in used.intersection(formula.arguments):
                raise clash(argument)
        used |= symbols
