"""The sections of a joined file. Each is checked as the file whose name its heading gives.

A heading is a claim, as a file's name is: either earns only the rows of `expected.toml` for it.
"""

import re

_HEADING = re.compile(r"^(// ={20,}\n)// \d+\. ([\w.]+)$", re.MULTILINE)

Lines = list[list[str]]


def of_text(file: str, text: str) -> list[tuple[str, str]]:
    """The name and the text of each. What precedes the first heading has the file's own name."""
    start, *rest = _HEADING.split(text)
    return [(file, start), *zip(rest[1::3], rest[2::3], strict=True)]


def marked(text: str) -> str:
    """The text with each heading as a directive, which outlasts the cutting into tokens."""
    return _HEADING.sub(r'\1#section "\2"', text)


def of_lines(file: str, lines: Lines) -> list[tuple[str, Lines]]:
    """As `of_text`, for the tokens of a `marked` text."""
    found: list[tuple[str, Lines]] = [(file, [])]
    for line in lines:
        match line:
            case ["#", "section", name]:
                found.append((name.strip('"'), []))
            case _:
                found[-1][1].append(line)
    return found
