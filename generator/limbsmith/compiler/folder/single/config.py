"""Divides the config's macros between the one header and the one source."""

import re
from collections.abc import Iterable

_DEFINE = re.compile(r"^#define (\w+)", re.M)
_WORD = re.compile(r"\w+")


def needed(paragraphs: Iterable[str], users: str) -> list[str]:
    """Those of the config's paragraphs that define what `users` names, or what those name."""
    every, words = list(paragraphs), set(_WORD.findall(users))
    taken = set[str]()
    while more := [x for x in every if x not in taken and words & set(_DEFINE.findall(x))]:
        taken.update(more)
        words.update(_WORD.findall("\n".join(more)))
    return [paragraph for paragraph in every if paragraph in taken]
