"""Prints the word IR of a kernel as a C function. A dialect spells the single operations."""

import textwrap
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from limbsmith.ir.word import Cell, Op, Word
from limbsmith.kernels.kernel import Kernel, Signature

_WIDTH = 100
_INDENT = "    "


@dataclass(frozen=True)
class Term:
    """A constant, a named word, or one that is spelled out as `source` where it is used."""

    word: Word
    name: str = ""
    source: Op | None = None
    operands: tuple["Term", ...] = ()


class Dialect(ABC):
    template: str  # the file around the functions
    opening: tuple[str, ...] = ()  # the first and last statements of every function
    closing: tuple[str, ...] = ()

    @abstractmethod
    def type_of(self, word: Word) -> str: ...

    @abstractmethod
    def constant(self, value: int) -> str: ...

    @abstractmethod
    def expression(self, op: Op, operands: Sequence[Term]) -> str: ...

    @abstractmethod
    def access(self, signature: Signature, kind: str, cell: Cell, operands: Sequence[Term]) -> str:
        """A load, a store or an argument."""

    def text(self, term: Term) -> str:
        if term.word.constant is not None:
            return self.constant(term.word.constant)
        return self.expression(term.source, term.operands) if term.source else term.name

    def repeats(self, op: Op) -> bool:
        """Whether to spell `op` out at each use, because it costs nothing."""
        return False


def banner(kernel: Kernel, prefix: str) -> list[str]:
    signature = kernel.signature
    lines = [f"{prefix}_{signature.name}: {signature.summary}", *signature.conditions()]
    return [part for line in lines for part in _comment(line, "")]


def statements(kernel: Kernel, dialect: Dialect) -> tuple[list[str], dict[Word, int]]:
    """The function's body, and the number of the mark on each computed limb of a fused kernel."""
    signature = kernel.signature
    steps = {step.node.name: step for step in kernel.plan.steps}
    names = _limb_names(kernel)
    uses = Counter(word for op in kernel.ops for word in op.operands)
    terms: dict[Word, Term] = {}
    marks: dict[Word, int] = {}
    lines = [_INDENT + line for line in dialect.opening]
    for op in _with_late_loads(kernel):
        if step := steps.pop(op.node, None):
            lines += _comment(kernel.comment(step), _INDENT)
        operands = tuple(terms.get(word) or Term(word) for word in op.operands)
        if op.cell and not op.results:
            lines += _statement(dialect.access(signature, op.kind, op.cell, operands))
            continue
        (word,) = op.results
        if word not in names and not op.cell and (uses[word] == 1 or dialect.repeats(op)):
            terms[word] = Term(word, "", op, operands)
            continue
        if op.cell:
            text = dialect.access(signature, op.kind, op.cell, operands)
        else:
            text = dialect.expression(op, operands)
        name = names.get(word, str(word))
        terms[word] = Term(word, name)
        if signature.fused and word in names and not op.cell:
            marks[word] = len(marks)
            lines += _statement(f"LIMB({marks[word]}, {name}, {text})")
        else:
            lines += _statement(f"{dialect.type_of(word)} {name} = {text}")
    return lines + [_INDENT + line for line in dialect.closing], marks


def _limb_names(kernel: Kernel) -> dict[Word, str]:
    names: dict[Word, str] = {}
    for name, number in kernel.values.items():
        for index, word in enumerate(number.words):
            names.setdefault(word, f"{name}_{index}")
    return names


def _with_late_loads(kernel: Kernel) -> Iterator[Op]:
    """Each load waits for its first use, or for a store that could change what it reads."""
    aliases = kernel.signature.aliases
    waiting: dict[Word, Op] = {}
    for op in kernel.ops:
        if op.cell and op.results:
            waiting[op.results[0]] = op
            continue
        due = [word for word in op.operands if word in waiting]
        if op.cell:
            shared = aliases if op.cell.argument in aliases else ()
            due += [
                word
                for word, load in waiting.items()
                if load.cell and (load.cell == op.cell or load.cell.argument in shared)
            ]
        yield from (waiting.pop(word) for word in dict.fromkeys(due))
        yield op


def _comment(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=f"{indent}// ", subsequent_indent=f"{indent}//     "
    )


def _statement(text: str) -> list[str]:
    return textwrap.wrap(
        f"{text};",
        _WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=2 * _INDENT,
        break_long_words=False,
        break_on_hyphens=False,
    )
