"""What the text of a user's formula means. This reader shares nothing with the compiler's.

It is given only text that the spec has accepted, and reads it by operator precedence.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from limbsmith.spec.formula import Formula

# A row is an operator and its operands: earlier rows by their index, or else a name or a number.
Row = tuple[Any, ...]

_COMMENT = re.compile(r"#.*|//.*|/\*(?s:.*?)\*/")
_LATEX = {  # in this order
    r"\\\\|&": "\n",
    r"\\(begin|end|tag|label)\*?\{[^{}]*\}|\\[^A-Za-z]|[$~]": " ",
    r"\\(left|right|[bB]igg?[lr]?|displaystyle|nonumber|notag|q?quad)(?![A-Za-z])": " ",
    r"\\(cdot|times|ast)(?![A-Za-z])": " * ",
    r"\\(gets|leftarrow|coloneqq)(?![A-Za-z])": " = ",
    r"(?<=[A-Za-z])_([0-9]+)(?=[A-Za-z])": r"\1 ",
    r"_\{(\w+)\}('*)": r"_\1\2 ",
    r"\\(?:math..|text|operatorname)\{(\w+)\}(?=[^\W_])": r" \1 ",
    r"\\(?:math..|text|operatorname)\{(\w+)\}": r" \1",
    r"\\": " ",  # before a Greek letter's name
}
_SUBSCRIPT = re.compile(r"(?<=[^\W_])_(?=[^\W_])")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SPELLINGS = {
    "[\u00ad\u200b-\u200f\u2060\ufeff]": " ",
    "[−‐‑‒–—]": "-",
    r"\*\*|ˆ": "^",
    "[×·⋅∗∙]": "*",
    ":=|<-|[←≔]": "=",
    "[′’]": "'",
    "[{]": "(",
    "[}]": ")",
}
_NAME = r"[^\W\d]\w*'*"
_NAMES = rf"\s*{_NAME}(?:\s*,\s*{_NAME})+\s*="  # those that take a call's results
_NUMBERED = re.compile(rf"^[^\S\n]*[0-9]{{1,4}}[.:](?={_NAMES})", re.MULTILINE)
_RESULTS = re.compile(rf"(^|[;,.]|[\w')][^\S\n]*\n)({_NAMES})")  # only where a statement starts
_NUMBER = rf"(?<![\w'])[0-9]{{1,4}}[.:][^\S\n]*(?={_NAME}\s*=)"
_TARGET = re.compile(rf"(?:{_NUMBER})?({_NAME}(?:\|{_NAME})*)\s*=")  # | joins several names
_WORD = re.compile(r"0[xX][0-9a-fA-F]+|[0-9]+|\w+'*|\S")
_BINDING = {"+": 1, "-": 1, "*": 2, "minus": 3, "plus": 3, "^": 4}


def select(bit: Any, if_zero: Any, if_one: Any) -> Any:
    """`bit` is 0 or 1, or an unknown that stands for one of them."""
    if isinstance(bit, int):
        return if_one if bit else if_zero
    return if_zero + bit * (if_one - if_zero)


def evaluate(
    formula: Formula, p: int, values: Sequence[Any], others: Sequence[Formula] = ()
) -> list[Any]:
    """The outputs for the inputs and then the bits, which are integers or of any ring over them.

    `others` has the formulas that it calls.
    """
    given = dict(zip((*formula.taken, *formula.bits), values, strict=True))
    given |= {name: int(value) for name, value in formula.constants}
    steps, outputs = rows(formula)
    found: list[Any] = []
    for operator, *operands in steps:
        value: Any
        if operator in ("name", "number"):
            value = given[operands[0]] if operator == "name" else operands[0]
        elif operator == "^":
            value = pow(found[operands[0]], operands[1], p)
        elif operator == "select":
            value = select(*(found[i] for i in operands))
        elif operator == "call":
            (callee,) = (other for other in others if other.name == operands[0])
            value = evaluate(callee, p, [found[i] for i in operands[1:]], others)
        elif operator == "result":
            value = found[operands[0]][operands[1]]
        else:
            value = _binary(operator, *(found[i] for i in operands))
        found.append(value % p if isinstance(value, int) else value)
    return [found[i] for i in outputs]


def _binary(operator: str, a: Any, b: Any) -> Any:
    return a * b if operator == "*" else a + b if operator == "+" else a - b


def _plain(text: str, latex: bool) -> str:
    """In LaTeX, the underscore of a subscript is no part of a name."""
    for pattern, spelling in (_LATEX | _SPELLINGS if latex else _SPELLINGS).items():
        text = re.sub(pattern, spelling, text)
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^(\g<0>)", text))
    return _SUBSCRIPT.sub("", text) if latex else text


@lru_cache(maxsize=64)
def rows(formula: Formula) -> tuple[list[Row], list[int]]:
    """The rows, and which of them are the outputs."""
    names = (*formula.taken, *formula.bits, *(name for name, _ in formula.constants))
    found: list[Row] = [("name", name) for name in names]
    code = _COMMENT.sub(lambda comment: "\n" if "\n" in comment[0] else " ", formula.code)
    latex = bool(re.search(r"[$\\]|_\{", code))

    def key(name: str) -> str:
        return _SUBSCRIPT.sub("", name) if latex else name

    latest = {key(name): i for i, name in enumerate(names)}
    code = _NUMBERED.sub("", _plain(code, latex))
    code = _RESULTS.sub(lambda x: x[1] + re.sub(r"\s*,\s*", "|", x[2]), code)
    before, *parts = _TARGET.split(code)
    if before.strip():
        raise ValueError(f"{formula.name} does not start with an assignment")
    for targets, text in zip(parts[::2], parts[1::2], strict=True):
        first, *further = targets.split("|")
        latest[first] = row = _Expression(found, latest).read(re.sub(r"[;,.]\s*$", "", text))
        for i, target in enumerate(further, 1):  # the row is the first result of their call
            latest[target] = len(found)
            found.append(("result", found[row][1], i))
    return found, [latest[key(name)] for name in formula.given]


class _Expression:
    """An operand is a row's index, or an exact integer in a list of its own."""

    def __init__(self, rows: list[Row], latest: dict[str, int]) -> None:
        self.rows, self.latest = rows, latest
        self.operands: list[int | list[int]] = []
        self.waiting: list[str] = []
        self.calls: list[tuple[str, int]] = []  # each open one, and where its operands start

    def read(self, text: str) -> int:
        complete = False  # whether an operand has just ended
        for word in _WORD.findall(text):
            if word in (")", ","):
                self._unwind(0)
                if word == ")":
                    self._close()
                complete = word == ")"
            elif word in _BINDING and len(word) == 1:
                self._operator(word if complete else {"+": "plus", "-": "minus"}[word])
                complete = False
            else:
                if complete:
                    self._operator("*")
                count = len(self.operands)
                self._open(word)
                complete = len(self.operands) > count
        self._unwind(0)
        if self.calls:
            raise ValueError(f"{self.calls[0][0]} is neither a value nor a call")
        (result,) = self.operands
        return self._row(result)

    def _open(self, word: str) -> None:
        if word == "(":
            self.waiting.append(word)
        elif word[0].isdigit():
            self.operands.append([int(word, 16 if word[:2] in ("0x", "0X") else 10)])
        elif word in self.latest:
            self.operands.append(self.latest[word])
        else:
            self.waiting.append("call")
            self.calls.append((word, len(self.operands)))

    def _close(self) -> None:
        self.waiting.pop()
        if self.waiting[-1:] == ["call"]:
            self.waiting.pop()
            name, start = self.calls.pop()
            given = [self._row(operand) for operand in self.operands[start:]]
            if name == "select":
                self.operands[start:] = [self._add(name, *given)]
            else:
                self.operands[start:] = [self._add("result", self._add("call", name, *given), 0)]

    def _operator(self, word: str) -> None:
        if word in ("+", "-", "*"):  # signs and powers bind to the right
            self._unwind(_BINDING[word])
        self.waiting.append(word)

    def _unwind(self, binding: int) -> None:
        while self.waiting and _BINDING.get(self.waiting[-1], -1) >= binding:
            operator, b = self.waiting.pop(), self.operands.pop()
            if operator in ("plus", "minus"):
                self.operands.append([0])
                operator = "+" if operator == "plus" else "-"
            a = self.operands.pop()
            if operator == "^" and isinstance(b, list):
                power = [a[0] ** b[0]] if isinstance(a, list) else self._add("^", a, b[0])
                self.operands.append(power)
            elif operator == "^":
                raise ValueError("an exponent is not a number")
            elif isinstance(a, list) and isinstance(b, list):
                self.operands.append([_binary(operator, a[0], b[0])])
            else:
                self.operands.append(self._add(operator, self._row(a), self._row(b)))

    def _row(self, operand: int | list[int]) -> int:
        return self._add("number", operand[0]) if isinstance(operand, list) else operand

    def _add(self, *row: Any) -> int:
        self.rows.append(row)
        return len(self.rows) - 1
