"""Finds the formulas that formulas call, and checks each call without expanding it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from limbsmith.errors import InputError
from limbsmith.spec.formula.checks import Source
from limbsmith.spec.formula.declaration import Formula
from limbsmith.spec.formula.reader import MAX_OPERATIONS, Call, fault_without, read
from limbsmith.spec.notation import MAX_DEPTH
from limbsmith.spec.wording import nearest, quoted

MAX_VALUES = 100_000  # inputs, numbers and results; this bounds the calls that compute nothing


@dataclass(frozen=True)
class Entry:
    """A formula, with what starts an error in it and the file that it is in."""

    formula: Formula
    where: str
    source: Source

    def error(self, start: int, message: str) -> InputError:
        place = self.source.of_code(self.formula.code, start)
        return InputError(f"{self.where} code: {place}{message}")


@dataclass(frozen=True)
class _Size:
    """Of a formula, once its calls are followed."""

    operations: int
    values: int
    depth: int


Library = Mapping[str, Callable[[], Entry]]  # a table is read only if it is called


def entry_of(formula: Formula) -> Entry:
    return Entry(formula, f"the formula {formula.name}", Source())


def library_of(formulas: Iterable[Formula]) -> Library:
    return {formula.name: partial(entry_of, formula) for formula in formulas}


def with_callees(entries: Sequence[Entry], library: Library) -> list[Formula]:
    """These formulas and all that they call, each after its callees."""
    sizes: dict[Formula, _Size] = {}

    def visit(entry: Entry, callers: tuple[str, ...]) -> _Size:
        formula, reading = entry.formula, read(entry.formula)
        if formula in sizes:
            return sizes[formula]
        path, size = (*callers, formula.name), _Size(reading.operations, len(reading.steps), 0)
        for call in reading.calls:
            if call.name not in library:
                raise entry.error(call.start, _unknown(formula, call, library))
            callee = library[call.name]()
            if fault := _path_fault(path, call) or _count_fault(call, callee.formula):
                raise entry.error(call.start, fault)
            inner = visit(callee, path)
            depth = max(size.depth, inner.depth + 1)
            size = _Size(size.operations + inner.operations, size.values + inner.values, depth)
            if fault := _size_fault(size):
                raise entry.error(call.start, fault)
        sizes[formula] = size
        return size

    for each in entries:
        visit(each, ())
    return list(sizes)


def _unknown(formula: Formula, call: Call, library: Library) -> str:
    close = nearest(call.name, [*(name for name in library if name != formula.name), "select"])
    if len(call.bits) == call.results == 1 and not close:  # it may be a misspelt factor
        return str(fault_without(formula, call.name))
    hint = f"did you mean {close}?" if close else "`limbsmith list` shows the names"
    return f"no formula is named {quoted(call.name)}; {hint}"


def _path_fault(path: Sequence[str], call: Call) -> str:
    if call.name in path:
        others = ", ".join(path[path.index(call.name) + 1 :])
        through = f", through {others}" if others else ""
        return f"{call.name} calls itself{through}; write each round out"
    return _size_fault(_Size(0, 0, len(path)))


def _count_fault(call: Call, callee: Formula) -> str:
    usage = f"{', '.join(callee.given)} = {callee.name}({', '.join(callee.taken + callee.bits)})"
    wanted = (False,) * len(callee.taken) + (True,) * len(callee.bits)
    if len(call.bits) != len(wanted):
        bits = f" and {_counted(len(callee.bits), 'bit')}" if callee.bits else ""
        fault = f"takes {_counted(len(callee.taken), 'element')}{bits}, not {len(call.bits)}"
    elif call.bits != wanted:
        at = next(i for i, is_bit in enumerate(wanted) if call.bits[i] != is_bit)
        kind = "one of this formula's bits" if wanted[at] else "an element, not a bit,"
        fault = f"takes {kind} in place {at + 1}"
    elif call.results != len(callee.given):
        fault = f"gives {_counted(len(callee.given), 'element')}, not {call.results}"
    else:
        return ""
    return f"{callee.name} {fault}; write `{usage}`"


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def _size_fault(size: _Size) -> str:
    if size.depth > MAX_DEPTH:
        return f"calls nest deeper than the limit of {MAX_DEPTH}"
    if size.operations > MAX_OPERATIONS:
        limit = f"{MAX_OPERATIONS} operations"
    elif size.values > MAX_VALUES:
        limit = f"{MAX_VALUES} values"
    else:
        return ""
    return f"with this call the formula passes the limit of {limit}; split it in two"
