"""How error messages show a user's text, a long number and a near miss."""

import difflib
import re
from collections.abc import Iterable

_SHOWN = 60


def quoted(text: str) -> str:
    """`text` in quotes, shortened, with nothing left that a terminal would act on."""
    if len(text) > _SHOWN:
        text = f"{text[: _SHOWN - 20]}...{text[-15:]}"
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + '"'


def brief(number: int) -> str:
    """`number` in decimal, with the middle of a long one left out."""
    digits = str(number)
    return digits if len(digits) <= 24 else f"{digits[:8]}...{digits[-6:]}"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    folded = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word[:_SHOWN].casefold(), folded, n=1)
    return folded[close[0]] if close else None


def nearest_name(word: str, choices: Iterable[str]) -> str | None:
    """As `nearest`, among those with the same digits: P-224 is no misspelling of P-384."""
    digits = re.findall(r"\d", word)
    return nearest(word, (choice for choice in choices if re.findall(r"\d", choice) == digits))


def advice(word: str, choices: Iterable[str]) -> str:
    """What to say after refusing `word`: the nearest choice, or else all of them."""
    choices = list(choices)
    close = nearest(word, choices)
    return f"did you mean {close}?" if close else f"use one of {', '.join(choices)}"
