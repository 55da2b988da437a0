"""A formula as it is declared: its arguments, its constants and its text."""

from dataclasses import dataclass

MAX_ARGUMENTS = 32

# What a constant may be instead of a number, until a target settles it.
GIVEN = "given"
NON_RESIDUE = "non-residue"
TOWER = "tower"  # an x for which x + i is neither a square nor a cube, where i^2 = beta


@dataclass(frozen=True)
class FormulaArgument:
    """One C argument. It points at the elements `values`, which lie one after another."""

    name: str
    values: tuple[str, ...]

    @property
    def is_array(self) -> bool:
        return self.values != (self.name,)


@dataclass(frozen=True)
class Formula:
    """`code` assigns the outputs from the inputs, the secret `bits` and the `constants`.

    Each constant is a name and an expression. Those of a target's formulas are plain numbers.
    """

    name: str
    outputs: tuple[FormulaArgument, ...]
    inputs: tuple[FormulaArgument, ...]
    code: str
    bits: tuple[str, ...] = ()
    constants: tuple[tuple[str, str], ...] = ()
    title: str = ""

    @property
    def taken(self) -> tuple[str, ...]:
        """The names of the elements that it reads, in order."""
        return tuple(value for group in self.inputs for value in group.values)

    @property
    def given(self) -> tuple[str, ...]:
        return tuple(value for group in self.outputs for value in group.values)

    @property
    def arguments(self) -> tuple[str, ...]:
        return (*(group.name for group in self.outputs + self.inputs), *self.bits)
