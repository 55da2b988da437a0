"""The one .c file and the one .h file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.folder.sharing import SHARED_ENDING
from limbsmith.compiler.folder.single.config import needed
from limbsmith.compiler.folder.single.sections import Section, banner, contents, document, headed
from limbsmith.compiler.folder.single.tidying import (
    in_rows,
    with_includes_once,
    without_repeats,
)

_INCLUDE = re.compile(r'^#include (?:"([\w.]+)"|<std(?:def|int)\.h>)\n', re.M)
_GUARDED = re.compile(r"\s*#ifndef LIMBSMITH_\w+_H\n#define \w+\n(.*)#endif\s*", re.S)


def joined_c(files: Mapping[str, str], request: Request, origin: Sequence[str]) -> dict[str, str]:
    prefix, title, macro = request.prefix, request.target.title, request.prefix.upper()
    sections = {name: _section(name, files) for name in files if name.endswith((".c", ".h"))}
    config = sections.pop(f"{prefix}_config.h")
    reached = [name for name in _included(f"{prefix}.h", files) if name in sections]
    wrappers = [name for name in sections if name.endswith("_msan.h")]
    main, *public = (sections.pop(name) for name in reached if name not in wrappers)
    declared = set(re.findall(r"\w+", "".join(section.code for section in public)))
    for name in wrappers:  # a caller that can name the assembly needs them too
        if declared & set(re.findall(r"#define (\w+)", files[name])):
            public.insert(0, sections.pop(name))
    public.insert(sum(x.name in wrappers for x in public), replace(main, comment=""))
    private = without_repeats([sections[name] for name in _in_order(sections, files)], prefix)

    private, intrinsics = with_includes_once(private, macro)

    paragraphs = config.code.strip().split("\n\n")
    for_callers = needed(paragraphs, "".join(section.code for section in public))
    start, end = f"{macro}_BEGIN_CODE", f"{macro}_END_CODE"
    rest = needed(
        paragraphs, "\n".join([start, intrinsics, *(section.code for section in private)])
    )
    rest = [paragraph for paragraph in rest if paragraph not in for_callers]
    public.insert(0, replace(config, code="\n\n".join(for_callers)))
    comment = "// What this build has, and what it takes from the compiler.\n"
    private.insert(0, Section(config.name, comment, "\n\n".join([*rest, intrinsics, start])))

    header = document(
        banner(main.comment, origin),
        f"#ifndef LIMBSMITH_{macro}_H\n#define LIMBSMITH_{macro}_H",
        "#include <stddef.h>\n#include <stdint.h>",
        contents(public, title),
        *headed(public),
        "#endif",
    )
    source = document(
        banner(f"// {title}: all the C behind {prefix}.h.\n", origin),
        contents(private, title),
        f'#define {macro}_INSIDE\n#include "{prefix}.h"',
        *headed(private),
        end,
    )
    return {f"{prefix}.h": header, f"{prefix}.c": source}


def _section(name: str, files: Mapping[str, str]) -> Section:
    """The file without its guard and its includes. What several files include becomes a macro."""
    section = Section.of(name, files[name])
    guarded = _GUARDED.fullmatch(section.code)
    code = _INCLUDE.sub(_in_place_of, guarded[1] if guarded else section.code)
    if name.endswith(SHARED_ENDING):
        lines = [f"#define {_macro_for(name)}", *code.strip().splitlines()]
        code = " \\\n".join(lines)
    return replace(section, code=in_rows(code))


def _in_place_of(include: re.Match[str]) -> str:
    name = include[1] or ""
    return f"{_macro_for(name)}\n" if name.endswith(SHARED_ENDING) else ""


def _macro_for(name: str) -> str:
    return f"{name.removesuffix(SHARED_ENDING).upper()}_FUNCTIONS"


def _included(name: str, files: Mapping[str, str]) -> list[str]:
    """That file, then all that it includes, in the preprocessor's order."""
    below = (x for inner in _includes(name, files) for x in _included(inner, files))
    return list(dict.fromkeys([name, *below]))


def _includes(name: str, files: Mapping[str, str]) -> list[str]:
    return [inner for inner in _INCLUDE.findall(files[name]) if inner]


def _in_order(sections: Mapping[str, Section], files: Mapping[str, str]) -> list[str]:
    """Each source after the headers that it needs, and the one that picks a back end first."""

    def after_its_headers(name: str) -> Iterator[str]:
        for inner in _includes(name, files):
            yield from after_its_headers(inner)
        yield name

    sources = sorted((name for name in sections if name.endswith(".c")), key=lambda x: x[:-2])
    every = (name for source in sources for name in after_its_headers(source))
    return [name for name in dict.fromkeys(every) if name in sections]
