"""Reads what a header tells its readers: prototypes, and the bounds that its comments state."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from limbsmith.contract import Bound
from limbsmith.errors import InputError
from limbsmith.spec.notation import parse_integer
from limbsmith.verify.claims.signatures import carried

_COMMENT = re.compile(r"/\*.*?\*/|(?://[^\n]*\s*)+", re.DOTALL)
_PROTOTYPE = re.compile(r"(?<!typedef )\b(?:void|int)\s+(\w+)\s*\(([^()]*)\)\s*;")
_NUMBER = r"(?:\d+p|p\b|\d+)(?: ?[-+*^] ?(?:\d+p|p\b|\d+))*"
_LIMB = rf"\d+(?:, \d+)*: {_NUMBER}"
_BOUND = re.compile(
    rf"(?P<limbs>with limbs )?< (?P<limit>{_NUMBER})"
    rf"(?: \(limb (?P<others>{_LIMB}(?:; {_LIMB})*)\))?"
    rf"(?:,? and a value < (?P<value>{_NUMBER}))?"
)
_NAMES = r"\w+(?:, \w+)*"
_CLAUSE = re.compile(rf"(?P<names>{_NAMES}) {_BOUND.pattern}")


@dataclass(frozen=True)
class Prototype:
    """`comment` is the one just before it, as one line."""

    symbol: str
    parameters: tuple[str, ...]
    comment: str


@dataclass(frozen=True)
class Promise:
    """A bound in words, such as `< 2p` or `with limbs < 2^29 (limb 8: 2^23)`."""

    words: re.Match[str]

    def __str__(self) -> str:
        return self.words[0]

    def bound(self, weights: tuple[int, ...], p: int) -> Bound:
        """All that it allows. Raises `InputError` if it cannot be a bound on such limbs."""
        most = _below(self.words["limit"], p)
        if not self.words["limbs"]:
            return carried(weights, most)
        limbs = dict.fromkeys(map(str, range(len(weights))), most)
        for group in self.words["others"].split("; ") if self.words["others"] else ():
            which, limit = group.split(": ")
            limbs |= dict.fromkeys(which.split(", "), _below(limit, p))
        if len(limbs) != len(weights):
            raise InputError("it names a limb that there is not")
        whole = Bound.of_limbs(weights, limbs.values())
        value = _below(self.words["value"], p) if self.words["value"] else whole.value
        return Bound(weights, whole.limbs, min(value, whole.value))


def _below(limit: str, p: int) -> int:
    value = parse_integer(re.sub(r"(\d)p", r"\1*p", limit).replace("p", hex(p)))
    if value < 1:
        raise InputError("no number is below that")
    return value - 1


def prose(text: str) -> str:
    """All the comments, as one line."""
    return " ".join(map(_line, _COMMENT.findall(text)))


def prototypes(text: str) -> Iterator[Prototype]:
    """Every one, whichever way the conditions around it turn out."""
    comments, stretches = ["", *_COMMENT.findall(text)], _COMMENT.split(text)
    for comment, code in zip(comments, stretches, strict=True):
        for index, match in enumerate(_PROTOTYPE.finditer(code)):
            parameters = [" ".join(part.split()) for part in match[2].split(",")]
            listed = () if parameters in ([""], ["void"]) else tuple(parameters)
            yield Prototype(match[1], listed, "" if index else _line(comment))


def stand_ins(text: str) -> set[str]:
    """The names that it defines, as macros or as functions, or declares with more than a prototype.

    Under MemorySanitizer a call may go through a wrapper, which has the name and `_msan`.
    """
    code = _COMMENT.sub("\n", text)
    macros = re.findall(
        r"#\s*(?:define|pragma\s+redefine_extname)\s+(\w+)\b(?! \1_msan$)", code, re.MULTILINE
    )
    return {*macros, *re.findall(r"\b(?:void|int)\s+(\w+)\s*\([^()]*\)\s*[^;\s]", code)}


def definitions(text: str) -> set[str]:
    """The functions to which it gives a body."""
    code = re.sub(r"(?m)^\s*#.*", "", _COMMENT.sub("\n", text).replace("\\\n", ""))
    return set(re.findall(r"\w[\s*]+(?!(?:if|for|while|switch)\b)(\w+)\s*\([^()]*\)\s*\{", code))


def _line(comment: str) -> str:
    return " ".join(re.sub(r"^\s*(//|/\*|\*(?!/))|\*/", " ", comment, flags=re.MULTILINE).split())


def after(words: str, text: str) -> list[Promise | None]:
    """The bound after each match of `words`; None where what follows is no bound."""
    found = (_BOUND.match(text, match.end()) for match in re.finditer(rf"\b{words} ", text))
    return [Promise(match) if match else None for match in found]


def clauses(verb: str, text: str) -> Iterator[tuple[list[str], Promise] | None]:
    """The names and bounds in `needs a, b < 2^256; c < 2`; None where there is no such list."""
    for start in re.finditer(rf"\b{verb} ", text):
        match = _CLAUSE.match(text, start.end())
        if match is None and "<" in text[start.end() :].partition(".")[0]:
            yield None
        while match:
            yield match["names"].split(", "), Promise(match)
            match = (
                _CLAUSE.match(text, match.end() + 2) if text[match.end() :][:2] == "; " else None
            )


def aliases(text: str) -> set[str]:
    lists = re.findall(rf"any of ({_NAMES}) may be the same array", text)
    return {name for names in lists for name in names.split(", ")}


def weights(text: str) -> list[tuple[int, ...]]:
    """Each list of the bits at which the limbs start."""
    lists = re.findall(r"(?:starts? at bits?|these w:) (\d{1,5}(?:, \d{1,5})*)", text)
    return [tuple(map(int, numbers.split(", "))) for numbers in lists]


def radices(text: str) -> set[int]:
    """Each r in `R = 2^r`."""
    return set(map(int, re.findall(r"\bR = 2\^(\d{1,5})", text)))


def primes(text: str) -> set[int]:
    """Each modulus. Raises `InputError` if one is no number."""
    stated = re.findall(r"modulo p = ([^.,;:]+)", text)
    return {parse_integer(expression.replace(" ", "")) for expression in stated}
