"""From the bytes of a spec file, however an editor saved them, to TOML data."""

import json
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from limbsmith.errors import InputError
from limbsmith.spec.notation import MAX_DEPTH
from limbsmith.spec.wording import quoted

MAX_FILE_BYTES = 1 << 20
MAX_LINE_LENGTH = 10_000

_PIECE = re.compile(
    r"""
      (?P<comment> \#[^\n]* )
    | (?P<string> \"{3} (?:\\.|[^\\])*? (?:\"{3,5}|\\?\Z) | '{3} .*? (?:'{3,5}|\Z)
                | " (?:\\[^\n]|[^"\\\n])* "? | ' [^'\n]* '? )
    | [“”„] (?P<curly> [^“”"\n]* ) [“”]?
    | (?P<word> [\w−-]+ )
    | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)

# An escape that TOML lacks, or a command of LaTeX that TOML would take for a tab or the like.
_LATEX = re.compile(
    r'\\(?:[^btnfruU"\\\s]|upsilon|times|text|tag|tau|theta|beta|begin|big|frac|rho|right)'
)
_ESCAPE = re.compile(r"\\.[A-Za-z]*")


def _plain(piece: re.Match[str]) -> str:
    """A piece of text in the spelling that TOML allows."""
    text = piece[0]
    if piece.lastgroup == "comment":
        return ""
    if text.startswith('"') and any(map(_LATEX.match, _ESCAPE.findall(text))):
        return _ESCAPE.sub(_as_written, text)
    if piece.lastgroup == "curly":
        return f'"{piece["curly"]}"'
    if piece.lastgroup == "word":
        word = text.replace("−", "-")
        return word if word.isascii() else f'"{word}"'
    if piece.lastgroup == "other" and unicodedata.category(text) in ("Zs", "Cf"):
        return " "
    return text


def _as_written(escape: re.Match[str]) -> str:
    """In LaTeX a backslash stands for itself, unless it keeps a quote from ending the text."""
    return escape[0] if escape[0][1] == '"' else escape[0].replace("\\", "\\\\")


def _standard_toml(text: str) -> str:
    """`text` without comments and with Greek keys quoted, line for line, within the limits."""
    pieces: list[str] = []
    line, depth, dots = 1, 0, 0
    for piece in _PIECE.finditer(text):
        plain = _plain(piece)
        if "\ufffd" in plain or "\0" in plain:
            raise InputError(f"line {line} is not UTF-8 or UTF-16 text; save the file as UTF-8")
        line += plain.count("\n")
        depth += (plain in ("[", "{")) - (plain in ("]", "}"))
        dots = 0 if plain in ("\n", ",", "=") else dots + (plain == ".")
        if max(depth, dots) > MAX_DEPTH:
            raise InputError(f"line {line} nests deeper than the limit of {MAX_DEPTH}")
        pieces.append(plain)
    return "".join(pieces)


def _explained(error: ValueError, lines: list[str]) -> str:
    """The TOML reader's complaint, with the line that it is about and the usual cure."""
    place = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
    if place is None:
        cause = str(error).partition(";")[0]
        return f"not valid TOML: {quoted(cause)[1:-1]}; check the last lines and any long number"
    line = lines[int(place[2]) - 1].strip()
    if re.search("twice|overwrite|Duplicate", place[1]):
        hint = "give each key and each table once"
    elif re.fullmatch(r"[^=]+=\s*[^\s\"'\[{][^\"']*", line):
        hint = 'put anything but a plain integer in quotes, as in prime = "2^255 - 19"'
    else:
        hint = "write tables as [curve.NAME] and one key = value a line"
    return f"line {place[2]}, {quoted(line)}, is not valid TOML ({quoted(place[1])[1:-1]}); {hint}"


def parse_document(text: str) -> dict[str, Any]:
    """The data in the text of a spec file."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} is over the limit of {MAX_LINE_LENGTH} characters")
    standard = _standard_toml(text)
    try:
        return tomllib.loads(standard)
    except ValueError as error:
        raise InputError(_explained(error, lines)) from None


def read_text(path: Path) -> str:
    """The text of a spec file, with Unix line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read the spec file: {reason}; check the path") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MiB; split it")
    # A bad byte becomes U+FFFD, which is harmless in a comment and refused elsewhere.
    text = data.decode(json.detect_encoding(data), "replace")
    return re.sub(r"\r+\n?", "\n", text.rstrip("\x1a"))
