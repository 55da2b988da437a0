"""Cuts C into tokens and top-level declarations. It parses no further."""

import re
from collections.abc import Iterator, Sequence

_SPLICE = re.compile(r"\\[ \t]*\n")
_TOKEN = re.compile(
    r"""/\*.*?\*/ | //[^\n]*                          # a comment
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'     # a literal
      | \w+ | %: | \n | \S""",
    re.DOTALL | re.VERBOSE,
)
_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_DECORATIONS = ("__attribute__", "__asm__")


def lines(text: str) -> Iterator[list[str]]:
    """The tokens of each line that has any, as the preprocessor sees them."""
    line: list[str] = []
    for token in _TOKEN.findall(_SPLICE.sub("", text) + "\n"):
        if token == "\n":
            if line:
                yield line
            line = []
        elif not token.startswith(("/*", "//")):
            line.append("#" if token == "%:" else token)


def tokens(text: str) -> list[str]:
    return [token for line in lines(text) for token in line]


def nesting(code: Sequence[str]) -> int:
    """How many more brackets open than close."""
    return sum(_NESTING.get(token, 0) for token in code)


def declarations(code: Sequence[str]) -> Iterator[slice]:
    """Where each one lies. It ends with a semicolon, or with the body of a function."""
    start, depth, is_function = 0, 0, False
    for at, token in enumerate(code):
        if token == "{" and depth == 0:
            is_function = at > 0 and code[at - 1] == ")"
        depth += _NESTING.get(token, 0)
        if depth == 0 and (token == ";" or (token == "}" and is_function)):
            yield slice(start, at + 1)
            start = at + 1
    if start < len(code):
        yield slice(start, len(code))


def name_of(declaration: Sequence[str]) -> str:
    """What it declares: the last name that is outside all brackets and before any initialiser."""
    name, depth = declaration[0], 0
    for at, token in enumerate(declaration):
        if depth == 0 and token == "=":
            break
        is_wrapped = depth == 1 and list(declaration[at + 1 : at + 3]) == [")", "("]  # (f)(x)
        if (depth == 0 or is_wrapped) and token.isidentifier() and token not in _DECORATIONS:
            name = token
        depth += _NESTING.get(token, 0)
    return name
