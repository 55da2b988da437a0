"""The text around a routine's instructions: its heading, named slots, comments and constants."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from limbsmith.compiler.codegen.shared.body import Body
from limbsmith.compiler.codegen.shared.comments import commented, limb_names
from limbsmith.compiler.codegen.shared.operands import TABLE, Instruction, Operand

Code = TypeVar("Code", bound=Body)


@dataclass(frozen=True)
class Syntax:
    suffix: str
    comment: str
    label: str
    directive: str
    words: str


class Printer(ABC, Generic[Code]):
    def __init__(self, assembly: Code, prefix: str, syntax: Syntax) -> None:
        self.assembly, self.prefix, self.syntax = assembly, prefix, syntax
        self.symbol = f"{prefix}_{assembly.kernel.signature.name}"
        self.limbs = limb_names(assembly.kernel)
        # The underscore keeps a value's name apart from every macro and register.
        self.slots = {offset: f"{name}_" for offset, name in assembly.memory.names.items()}
        self.starts: dict[str, int] = {}
        for offset, name in self.slots.items():
            self.starts.setdefault(name, offset)

    @abstractmethod
    def prologue(self) -> list[str]: ...

    @abstractmethod
    def epilogue(self) -> list[str]: ...

    @abstractmethod
    def operand(self, operand: Operand, of: Instruction) -> str: ...

    def text(self) -> str:
        assembly, symbol, mark = self.assembly, self.symbol, self.syntax.directive
        exported = "EXPORT" if assembly.kernel.signature.public else "INTERNAL"
        lines = [*self._heading(), *(f"{mark}define {n} {at}" for n, at in self.starts.items())]
        lines += [f"\t{exported} {symbol}", f"{symbol}:", f"\tBEGIN {symbol}", *self.prologue()]
        lines += self.code(commented(assembly.kernel, assembly.body))
        lines += [*self.epilogue(), f"\tFINISH {symbol}", *self._table()]
        return "\n".join(lines + [f"{mark}undef {name}" for name in self.starts])

    def code(self, instructions: Iterable[Instruction]) -> list[str]:
        return [self._line(instruction) for instruction in instructions]

    def label(self, label: Operand) -> str:
        return self.syntax.label.format(symbol=self.symbol, label=label)

    def slot(self, offset: int) -> str:
        name = self.slots[offset]
        return name + (f"+{rest}" if (rest := offset - self.starts[name]) else "")

    def _heading(self) -> list[str]:
        kernel, comment = self.assembly.kernel, self.syntax.comment
        signature, arithmetic = kernel.signature, kernel.plan.arithmetic
        notes = [f"{signature.summary} (mod {arithmetic.prime})", *signature.conditions()]
        if r := arithmetic.representation.r:
            notes.append(f"the limbs of an element x hold x*2^{r}")
        parts = [f"{comment}   {part}" for note in notes for part in textwrap.wrap(note, 94)]
        return [f"{comment} {signature.prototype(self.prefix)}", *parts]

    def _table(self) -> list[str]:
        if not self.assembly.has_table:
            return []
        words = [f"\t{self.syntax.words} {value:#x}" for value in self.assembly.memory.constants]
        return [f"\tCONSTANTS {self.symbol}", f"{self.label(TABLE)}:", *words]

    def _line(self, instruction: Instruction) -> str:
        mnemonic, operands = instruction.mnemonic, instruction.operands
        if mnemonic == ".comment":
            return f"\t{self.syntax.comment} {operands[0]}"
        if mnemonic == ".label":
            return f"{self.label(operands[0])}:"
        text = f"\t{mnemonic} {', '.join(self.operand(x, instruction) for x in operands)}"
        held = instruction.spills and self.limbs.get(instruction.spills)
        return f"{text} {self.syntax.comment} {held}" if held else text
