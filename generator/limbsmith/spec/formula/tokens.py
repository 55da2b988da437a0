"""Cuts the text of a formula into names, numbers and signs, however they were typed."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from limbsmith.errors import InputError
from limbsmith.spec.formula.latex import COMMENT, is_latex, without_latex
from limbsmith.spec.wording import quoted

MAX_CHARACTERS = 100_000
MAX_DIGITS = 1000
NO_DIVISION = (
    "a formula cannot divide; keep the denominator as another output, and put a fraction in a "
    'constant, as in constants = { half = "1/2" }'
)

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NAME = rf"(?![{_RAISED}])[^\W\d](?:(?![{_RAISED}])\w)*['′’]*"
_ASSIGNS = r"(?::=|<-|[=←≔])"
_UNSEEN = r"[\u00ad\u200b-\u200f\u2060\ufeff]"
_SPACES = rf"(?:[^\S\n]|{_UNSEEN})*"
# A step's number before several names must start its line, as `r = 2. a, b = ...` has none.
_NUMBERED = rf"(?:\A|[^\S\n]*\n)\s*[0-9]{{1,4}}[.:](?=\s*{_NAME}(?:\s*,\s*{_NAME})+\s*{_ASSIGNS})"
_PIECE = re.compile(
    rf"""
      (?P<remark> //[^\n]* )
    | (?P<blank> {_NUMBERED} | \s+ | {COMMENT} | {_UNSEEN}
               | [0-9]{{1,4}}[.:]{_SPACES}(?={_NAME}{_SPACES}{_ASSIGNS}) )
    | (?P<command> \\[A-Za-z]* )
    | (?P<number> 0[xX][0-9a-fA-F]+ | [0-9]+ )
    | (?P<raised> [{_RAISED}]+ )
    | (?P<name> {_NAME} )
    | (?P<assigns> {_ASSIGNS} )
    | (?P<sign> \*\* | . )
    """,
    re.VERBOSE,
)
_SIGNS = (
    dict.fromkeys("−‐‑‒–—", "-")
    | dict.fromkeys("×·⋅∗∙", "*")
    | {"**": "^", "ˆ": "^", "{": "(", "}": ")", "÷": "/", "∕": "/", "⁄": "/", "⁻": "/"}
)


@dataclass(frozen=True)
class Token:
    """`kind` is name, number, raised (a superscript), remark (after //), end, or the sign itself.

    `start` counts characters from the beginning of the text, and `gap` the spaces before it.
    """

    kind: str
    text: str
    start: int
    first_of_line: bool = False
    gap: int = 0


class Fault(InputError):
    """Something is wrong at the character `start` of a formula's text."""

    def __init__(self, start: int, message: str) -> None:
        super().__init__(message)
        self.start = start


def plain_name(text: str) -> str:
    """One spelling for X1 and X₁, and for each kind of prime."""
    return unicodedata.normalize("NFKC", re.sub("[′’]", "'", text))


def is_name(text: str) -> bool:
    return bool(re.fullmatch(_NAME, text)) and plain_name(text).rstrip("'").isidentifier()


def tokens(code: str, declared: Collection[str]) -> Iterator[Token]:
    """In LaTeX, `a_{1}`, `a_1` and `a1` are one name, which is spelt as it is `declared`."""
    if len(code) > MAX_CHARACTERS:
        raise Fault(MAX_CHARACTERS, f"the text passes the limit of {MAX_CHARACTERS} characters")
    latex = is_latex(code)
    spellings = _spellings(declared) if latex else {}
    fresh, gap = True, 0
    for piece in _PIECE.finditer(without_latex(code) if latex else code):
        kind, text = piece.lastgroup or "", piece[0]
        _check(kind, text, piece.start())
        if kind == "blank":
            fresh |= "\n" in text
            gap += len(re.sub(_UNSEEN, "", text).replace("\t", "  "))
            continue
        if kind in ("name", "raised"):
            text = plain_name(text)
        if kind == "name" and latex:
            text = spellings.get(_joined(text), _joined(text))
        elif kind in ("sign", "assigns"):
            kind = _SIGNS.get(text, text) if kind == "sign" else "="
        yield Token(kind, text, piece.start(), fresh, gap)
        fresh, gap = False, 0
    yield Token("end", "", len(code.rstrip()), True)


def _check(kind: str, text: str, start: int) -> None:
    if kind in ("number", "raised") and len(text) > MAX_DIGITS:
        raise Fault(start, f"this number passes the limit of {MAX_DIGITS} digits")
    if kind == "name" and not is_name(text):
        raise Fault(start, f"{quoted(text)} is no name; use letters, digits and _")
    if text.startswith("/*") and not text[2:].endswith("*/"):
        raise Fault(start, "this comment is not closed; add a `*/`")
    if kind == "command" and re.fullmatch(r"\\([dt]?frac|div|over)", text):
        raise Fault(start, NO_DIVISION)
    if kind == "command":
        raise Fault(start, f"cannot read the LaTeX {quoted(text)}; use + - * ^ and brackets")


def _joined(name: str) -> str:
    """The name without the underscore of any subscript."""
    return re.sub(r"(?<=[^\W_])_(?=[^\W_])", "", name)


def _spellings(declared: Collection[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in declared:
        if (other := found.setdefault(_joined(name), name)) != name:
            raise Fault(0, f"in LaTeX, {other} and {name} are one name; rename one")
    return found
