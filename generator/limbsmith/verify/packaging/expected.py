"""Reads `expected.toml`: what the generator writes in C besides the API."""

import re
import tomllib
from functools import cache
from pathlib import Path

TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Expected:
    """The table, for the folder with this prefix."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self.system_headers = set(TABLE["system_headers"].split())

    def is_guard(self, macro: str) -> bool:
        return self._matches(TABLE["guards"], macro)

    def is_helper(self, file: str, name: str) -> bool:
        """Whether a public header may define this, though it is no part of the API."""
        return any(row.get("helpers") for row in self._rows(file, name))

    def may_depend(self, file: str, name: str, macro: str) -> bool:
        return any(self._matches(row.get("macros", ""), macro) for row in self._rows(file, name))

    def _rows(self, file: str, name: str) -> list[dict[str, str]]:
        return [
            row
            for row in TABLE["row"]
            if self._matches(row["files"], file) and self._matches(row["definitions"], name)
        ]

    def _matches(self, patterns: str, word: str) -> bool:
        return bool(_compiled(patterns, self._prefix).fullmatch(word))


@cache
def _compiled(patterns: str, prefix: str) -> re.Pattern[str]:
    stems = f"{prefix}|{prefix}_sc|fiat_{prefix}"
    text = "|".join(map(re.escape, patterns.split())).replace(r"\*", ".*")
    own = {"name": f"(?:{stems})", "NAME": f"(?:{stems.upper()})"}
    return re.compile(re.sub(r"(?<![A-Za-z])(name|NAME)(?![A-Za-z])", lambda m: own[m[1]], text))
