"""The files that stand in for back ends: where a build lacks one, and under MemorySanitizer."""

import re
from dataclasses import dataclass
from typing import Any

from limbsmith.compiler.bundle.dispatch import Choice, Dispatch
from limbsmith.contract import Routine


@dataclass(frozen=True)
class Wrapper:
    """Calls an assembly routine, then tells MemorySanitizer what that `wrote`: (pointer, size)."""

    symbol: str
    parameters: str
    arguments: str
    wrote: list[tuple[str, int]]


def context(dispatch: Dispatch) -> dict[str, Any]:
    wrappers: dict[str | None, list[Wrapper]] = {}
    for choice in dispatch.choices:
        for routine in (r for r in choice.part.claims.routines if r.style == "assembly"):
            wrappers.setdefault(choice.switch, []).append(_wrapper(routine))
    return {
        "absent": [(c.switch, found) for c in dispatch.optional if (found := _declared(c))],
        "wrappers": wrappers,
    }


def _declared(choice: Choice) -> list[tuple[str, list[str]]]:
    """What other files may call, but for the one that every build has, with the parameters."""
    pattern = rf"^(?:\w+_MUST_CHECK )?(\w+ {choice.stem}_(?!supported\()\w+\([^;]*\));"
    header = choice.part.files.get(f"{choice.stem}.h", "")
    prototypes = [*re.findall(pattern, header, re.MULTILINE), *choice.part.entries]
    return [(text, re.findall(r"[ *](\w+)(?:\[[^,]*\])?[,)]", text)) for text in prototypes]


def _wrapper(routine: Routine) -> Wrapper:
    def parameter(name: str, kind: str, size: int) -> str:
        by_value = {"word": f"uint{8 * size}_t {name}", "count": f"size_t {name}"}
        return by_value.get(kind, f"void *{name}")

    return Wrapper(
        routine.symbol,
        ", ".join(parameter(a.name, a.kind, a.size) for a in routine.arguments),
        ", ".join(a.name for a in routine.arguments),
        [(a.name, a.size) for a in routine.arguments if a.kind in ("out", "inout")],
    )
