"""Text that reads as a formula, but that its author may have meant otherwise."""

import re
from collections.abc import Collection, Iterator, Sequence

from limbsmith.spec.formula.tokens import Fault, Token, tokens

# What papers print beside a formula: (3), (2-1), (3a), and costs such as (2M + 1S + 3a).
_EQUATION_NUMBER = re.compile(r"\([0-9]+(-[0-9]+)*\)")
_LETTERED_NUMBER = re.compile(r"\([0-9]+[a-z]\)")
_COST = re.compile(r"\((?=.*[MS])([0-9]*([MSDIAamsd]|add)\+?)+\)")
_AFTER_A_DIVISOR = re.compile(r"#|//|/\*|;|,\s*\w+\s*:?=")
_OPERANDS = ("name", "number")
_ARITHMETIC = {*_OPERANDS, "raised", *"+-*/%^().,"}


def may_be_a_label(factor: Sequence[Token]) -> Iterator[Fault]:
    """The doubt about a factor that ends a line, with no `*` before it, if there is any."""
    gap = factor[0].gap
    text = "".join(token.kind if token.kind in "()+-" else token.text for token in factor)
    alone = sum(token.kind in _OPERANDS for token in factor) == 1
    if (
        _EQUATION_NUMBER.fullmatch(text)
        or (gap > 0 and (_LETTERED_NUMBER.fullmatch(text) or _COST.fullmatch(text)))
        or (gap > 1 and alone and re.fullmatch(r"\(?\w+'*\)?", text))
    ):
        yield Fault(
            factor[0].start,
            f"{text} may be a factor, or an equation's number or a cost; "
            "put * before a factor, and # before a remark",
        )


def may_divide(before: Token, remark: Token, known: Collection[str]) -> bool:
    """Whether what follows `//` could be Python's divisor, and the rest of an expression."""
    if remark.first_of_line or before.kind not in (*_OPERANDS, "raised", ")"):
        return False
    text = _AFTER_A_DIVISOR.split(remark.text[2:])[0]
    if not remark.gap and re.match(r"[0-9(]", text):
        return True
    try:
        rest = list(tokens(text, known))[:-1]
    except Fault:
        return False
    names = {token.text for token in rest if token.kind == "name"}
    kinds = {token.kind for token in rest}
    return names <= {*known, "select"} and kinds <= _ARITHMETIC and not kinds.isdisjoint(_OPERANDS)
