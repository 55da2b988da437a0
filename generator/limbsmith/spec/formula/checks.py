"""Whether a formula can be compiled, wherever it came from; if not, where the fault is."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from limbsmith.errors import InputError
from limbsmith.spec.formula import c_names
from limbsmith.spec.formula.declaration import MAX_ARGUMENTS, Formula
from limbsmith.spec.formula.reader import read
from limbsmith.spec.formula.tokens import Fault, is_name, plain_name
from limbsmith.spec.names import MAX_NAME_LENGTH, safe_title
from limbsmith.spec.table import located
from limbsmith.spec.wording import quoted

MAX_ELEMENTS = 64  # among the inputs, and among the outputs
MAX_CONSTANTS = 1000


@dataclass(frozen=True)
class Source:
    """The text of the spec file that has a formula's table; empty if there is none."""

    text: str = ""

    def of_name(self, formula: str, name: str, key: str = "") -> str:
        """Where `name` first stands after the table's heading and `key`."""
        at = 0
        for word in (rf"\bformula\W+(?={re.escape(formula)}(?!\w))", key and rf"\b{key}\b"):
            found = re.compile(word, re.IGNORECASE).search(self.text, at)
            at = found.end() if found else at
        found = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)").search(self.text, at)
        return f"{_position(self.text, found.start())}: " if found else ""

    def of_code(self, code: str, start: int) -> str:
        line = code[code.rfind("\n", 0, start) + 1 :].partition("\n")[0].strip()
        begin = self.text.find(code) if code.strip() else -1
        in_file = f" ({_position(self.text, begin + start)} of the file)" * (begin >= 0)
        return f"{_position(code, start)}{in_file}, in {quoted(line)}: "


def _position(text: str, at: int) -> str:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"line {line}, column {column}"


def checked(
    formula: Formula, where: str, source: Source = Source(), *, allow_doubts: bool = False
) -> Formula:
    """Returns `formula`, or raises an `InputError` that starts with `where`."""

    @contextmanager
    def about(name: str, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            place = source.of_name(formula.name, name, key)
            raise InputError(f"{where} {key}: {place}{error}") from None

    check_name(formula.name, where, source)
    with located(where):
        _check_counts(formula)
        if formula.title and safe_title(formula.title) != formula.title:
            raise InputError("the title has spaces around it")
    sides = {"outputs": formula.outputs, "inputs": formula.inputs}
    arguments = [(key, group.name) for key, groups in sides.items() for group in groups]
    arguments += [("bits", bit) for bit in formula.bits]
    for key, name, earlier in _in_turn(arguments):
        with about(name, key):
            c_names.check_argument_name(name)
            if earlier:
                raise InputError(
                    f"the name {name} clashes in C, as two arguments have it; use {name}_out "
                    "for one, as an output may be passed the same pointer as an input"
                )
    taken = [("inputs", name) for name in formula.taken] + [("bits", b) for b in formula.bits]
    taken += [("constants", name) for name, _ in formula.constants]
    given = [("outputs", name) for name in formula.given]
    for key, name, earlier in (*_in_turn(taken), *_in_turn(given)):
        with about(name, key):
            _check_value(name, earlier or (key == "outputs" and name in formula.bits))
    try:
        doubts = read(formula).doubts
        if doubts and not allow_doubts:
            raise doubts[0]
    except Fault as fault:
        raise InputError(
            f"{where} code: {source.of_code(formula.code, fault.start)}{fault}"
        ) from None
    return formula


def check_name(name: str, where: str, source: Source) -> None:
    try:
        c_names.check_function_name(name)
    except InputError as error:
        raise InputError(f"{where}: {source.of_name(name, name)}{error}") from None


def _in_turn(names: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str, bool]]:
    """Each key and name, and whether the name came before."""
    seen = set()
    for key, name in names:
        yield key, name, name in seen
        seen.add(name)


def _check_value(name: str, repeated: bool) -> None:
    if not is_name(name) or plain_name(name) != name or len(name) > MAX_NAME_LENGTH:
        raise InputError(
            f"{quoted(name)} is no name; start with a letter, and use up to {MAX_NAME_LENGTH} "
            "letters, digits and _"
        )
    if repeated or name in ("select", "mod"):
        raise InputError(f"the name {name} is taken; use another, such as {name}2")


def _check_counts(formula: Formula) -> None:
    for key, groups in (("outputs", formula.outputs), ("inputs", formula.inputs)):
        if not groups or not all(group.values for group in groups):
            raise InputError(f'{key} lacks an element; name at least one, as in {key} = ["x"]')
    limits = (
        (len(formula.arguments), MAX_ARGUMENTS, "arguments", "put several elements in an array"),
        (len(formula.taken), MAX_ELEMENTS, "input elements", "split the formula"),
        (len(formula.given), MAX_ELEMENTS, "output elements", "split the formula"),
        (len(formula.constants), MAX_CONSTANTS, "constants", "split the formula"),
    )
    for count, most, what, advice in limits:
        if count > most:
            raise InputError(f"{count} {what} pass the limit of {most}; {advice}")
