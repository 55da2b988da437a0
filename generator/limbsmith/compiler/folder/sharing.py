"""Lets what is the same for several back ends, or for both fields, stand once.

Functions that differ only in the starts of their names move to a header, which each of their
files includes after it has said what those starts are. So each compiles to the code that it had.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from limbsmith.compiler.bundle.part import Part
from limbsmith.compiler.bundle.render import render

SHARED_ENDING = "_shared_internal.h"

_FEWEST_LINES = 20  # fewer are not worth a file
_PIECES = re.compile(r"/\*.*?\*/|\w+|\W", re.S)
# A function with its comment, and with nothing for the preprocessor.
_FUNCTION = re.compile(
    r"(?<=\n\n)(?:/\*(?:(?!\*/).)*\*/\n)?\w[^\n;]*\)\n\{\n(?:(?:    [^\n]*)?\n)*\}\n\n?", re.S
)
_OWN_NAME = re.compile(
    r"^(?:#define |(?:static|enum|\w+_INLINE|\w+_LOCAL) [^(\[=;\n]*?)(\w+)\b(?! \w| \*)", re.M
)

Starts = Mapping[str, str]  # by macro: what it puts before its argument, or the name that it is


@dataclass(frozen=True)
class Group:
    """Files that may have functions in common, and the header that takes those."""

    header: str
    users: str
    members: Mapping[str, Starts]


def of_backends(prefix: str, parts: Sequence[Part]) -> Iterator[Group]:
    """Back ends whose elements have one shape have much the same drivers."""
    alike: dict[tuple[object, ...], list[Part]] = {}
    for part in parts:
        alike.setdefault((part.provider.limbs, part.lanes, part.batch), []).append(part)
    for first, *others in (group for group in alike.values() if len(group) > 1):
        names = [part.name for part in (first, *others)]
        for file in first.files:
            ending = file.removeprefix(f"{prefix}_{first.name}")
            if ending.endswith(".c") and ending != "_field.c":
                header = f"{prefix}_{first.provider.limbs}limbs{ending[:-2]}{SHARED_ENDING}"
                members = {f"{prefix}_{x}{ending}": {"OWN": f"{prefix}_{x}_"} for x in names}
                yield Group(header, f"the back ends {', '.join(names)}", members)


def of_fields(prefix: str) -> Iterator[Group]:
    def starts(field: str, element: str) -> Starts:
        own = {"ELEMENT": element, "API": f"{element}_", "OWN": f"{field}_fe_"}
        return own | {"FIELD": f"{field}_", "SETTING": f"{field.upper()}_FE_"}

    both = {prefix: f"{prefix}_fe", f"{prefix}_sc": f"{prefix}_sc"}
    for part in ("fe", "fe_common", "fe_invert", "fe_sqrt"):
        members = {f"{field}_{part}.c": starts(field, both[field]) for field in both}
        yield Group(f"{prefix}_{part}{SHARED_ENDING}", "the field and the scalars", members)


def with_one_config(files: Mapping[str, str], prefix: str) -> dict[str, str]:
    """The scalars take the folder's config, which says all that theirs does."""
    found, theirs = dict(files), f"{prefix}_sc_config.h"
    if theirs not in found:
        return found
    macro = prefix.upper()
    endings = set(re.findall(rf"^#define {macro}_SC_(\w+)", found.pop(theirs), re.M))
    macros = re.compile(rf"\b{macro}_SC_({'|'.join(sorted(endings))})\b")
    return {
        name: macros.sub(rf"{macro}_\1", text).replace(f'"{theirs}"', f'"{prefix}_config.h"')
        for name, text in found.items()
    }


def shared(files: Mapping[str, str], groups: Sequence[Group], title: str) -> dict[str, str]:
    found = dict(files)
    for group in groups:
        if group.members.keys() <= found.keys() and group.header not in found:
            found |= _moved(group, {name: found[name] for name in group.members}, title)
    return found


def _moved(group: Group, texts: Mapping[str, str], title: str) -> dict[str, str]:
    """The header and the members' new texts; or nothing, if they have too little in common."""
    common = _movable(list(texts.values()), _common(group, texts))
    code = "\n".join(text.rstrip("\n") + "\n" for text in common)
    if code.count("\n") < _FEWEST_LINES:
        return {}
    found = {group.header: render("library/shared.h.j2", title=title, users=group.users, code=code)}
    for number, (name, text) in enumerate(texts.items()):
        starts = {
            x: start for x, start in group.members[name].items() if re.search(rf"\b{x}\b", code)
        }
        first, *others = (originals[number] for originals in common.values())
        for function in others:
            text = text.replace(function, "", 1)
        found[name] = text.replace(first, _inclusion(group.header, starts), 1)
    return found


def _common(group: Group, texts: Mapping[str, str]) -> dict[str, list[str]]:
    """Each function that all the members have, written with the macros, and as each has it."""
    starts = list(group.members.values())
    first, *others = (_FUNCTION.findall(text) for text in texts.values())
    by_shape = [
        {_shape(x, own): x for x in each} for each, own in zip(others, starts[1:], strict=True)
    ]
    found = {}
    for function in first:
        originals = [function, *(each.get(_shape(function, starts[0]), "") for each in by_shape)]
        if all(originals) and "//" not in function:  # which a macro could not hold
            columns = zip(*(_PIECES.findall(x.rstrip()) for x in originals), strict=True)
            pieces = [_written_once(column, starts) for column in columns]
            if all(pieces):
                found["".join(pieces)] = originals
    return found


def _shape(function: str, starts: Starts) -> tuple[str, ...]:
    """Its text, without the starts of its names."""
    longest = sorted(starts.values(), key=len, reverse=True)
    start = re.compile("|".join(f"^{each}" for each in longest))
    return tuple(start.sub("", piece) for piece in _PIECES.findall(function.rstrip()))


def _written_once(pieces: Sequence[str], starts: Sequence[Starts]) -> str:
    """What gives each member its own piece; empty if nothing does."""
    if len(set(pieces)) == 1:
        return pieces[0]
    for macro, start in starts[0].items():
        rest = pieces[0].removeprefix(start)
        if list(pieces) == [own[macro] + rest for own in starts] and bool(rest) == _pastes(start):
            return f"{macro}({rest})" if rest else macro
    return ""


def _pastes(start: str) -> bool:
    return start.endswith("_")


def _movable(texts: Sequence[str], common: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Those that can all stand where the first does: they need nothing that is defined later."""
    found = dict(common)
    while found:
        blocked = set[str]()
        for number, text in enumerate(texts):
            own = {once: originals[number] for once, originals in found.items()}
            later = text[text.index(next(iter(own.values()))) :]
            blocked |= {once for once in own if _nesting(later[: later.find(own[once])]) != 0}
            for function in own.values():
                later = later.replace(function, "", 1)
            names = set(_OWN_NAME.findall(later))
            blocked |= {once for once in own if names & set(_PIECES.findall(own[once]))}
        if not blocked:
            break
        found = {once: originals for once, originals in found.items() if once not in blocked}
    return found


def _nesting(text: str) -> int:
    """How many more conditions it opens than it closes."""
    return text.count("\n#if") - text.count("\n#endif")


def _inclusion(header: str, starts: Starts) -> str:
    defines = [
        f"#define {macro}(name) {start}##name" if _pastes(start) else f"#define {macro} {start}"
        for macro, start in starts.items()
    ]
    return "\n".join([*defines, f'#include "{header}"', *(f"#undef {x}" for x in starts), "", ""])
