"""Keeps the calls that cross files as they are, once the files are one translation unit.

A proof replaces such a call by the callee's statement. It cannot if the compiler has inlined or
cloned the callee, or has kept a value in a register that it knows the callee to leave alone.
"""

import re
from collections.abc import Mapping

_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.S)
_CALL = re.compile(r"(\w+)\(")
_PASTED = re.compile(r"(\w+)_##call")
_DEFINITION = re.compile(r"^\w[^(\n]*?(\w+)\(.*\)(?=\n\{)", re.M)


def with_boundaries(files: Mapping[str, str], prefix: str) -> dict[str, str]:
    """Each function that another file calls is defined as a `PART`; see compiler.h.j2."""
    calls = {name: _calls(text) for name, text in files.items() if name.endswith((".c", ".h"))}
    # The field API pastes the names of a back end's functions together, and so may call any.
    pasted = tuple(stem for text in files.values() for stem in _PASTED.findall(text))
    found = dict(files)
    for name in (name for name in files if name.endswith(".c")):
        called = set[str]().union(*(own for other, own in calls.items() if other != name))
        for definition in _DEFINITION.finditer(files[name]):
            head, symbol = definition[0], definition[1]
            if symbol.startswith(f"{prefix}_") and (symbol in called or name.startswith(pasted)):
                found[name] = found[name].replace(f"\n{head}\n", f"\n{_kept(head, prefix)}\n")
        # A macro defines the field API's arithmetic, and takes its attributes as an argument.
        found[name] = found[name].replace("_FORWARD(extern,", f"_FORWARD({prefix.upper()}_PART,")
    return found


def _calls(text: str) -> set[str]:
    """Declarations start at the margin, and statements do not."""
    lines = _COMMENT.sub("", text).splitlines()
    return {name for line in lines if line.startswith((" ", "#")) for name in _CALL.findall(line)}


def _kept(head: str, prefix: str) -> str:
    macro = prefix.upper()
    if re.match(rf"static |{macro}_(INLINE|LOCAL) ", head) or f"{macro}_PART " in head:
        return head
    head = head.replace(f"{macro}_NOINLINE ", "")
    return re.sub(rf"^({macro}_(PUBLIC|HIDDEN) )?", rf"\g<0>{macro}_PART ", head)
