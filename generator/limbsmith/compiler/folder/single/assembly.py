"""The one .S file. Each architecture has its conditions and its macros once."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.bundle.render import render
from limbsmith.compiler.folder.single.sections import Section, banner, contents, document, headed

_X86, _AARCH64 = "assembly/assembly.S.j2", "assembly/aarch64.S.j2"
# Routines lie between the last of the frame's macros and the end of its condition.
_ROUTINES = re.compile(
    r".*\.endm\n\s*(?:\.intel_syntax \w+\n)?(.*)\n\n(?:\t\.att\w+\n)?#endif", re.S
)
_SYMBOL = re.compile(r"^\t(?:EXPORT|INTERNAL) (\w+)$", re.M)
# Each of these is one step to a reader, and takes one line unless a comment belongs to a part.
_STEPS = (
    r"\tmulx [^/\n]*\n(?:\t(?:add|adc|adcx|adox) [^/\n]*\n){1,3}",  # a product, and its additions
    r"\t(?:add|sub) [^/\n]*\n(?:\t(?:adc|sbb) [^/\n]*\n){1,4}",  # a sum of several limbs
    r"(?:\tmov \[[^/\n]*\n){2,4}",  # the stores of an element
    r"(?:\tmov \w+, \[[^/\n]*\n){2,4}",  # its loads
    r"(?:\tcmov\w+ [^/\n]*\n){2,4}",  # a choice of one
    r"(?:\tmov \w+, \w+\n){2,4}",  # a copy of one, or of the arguments
    r"(?:\t(?:SAVE|RESTORE) \w+\n)+",
)
_ONE_STEP = re.compile("|".join(f"^{step}" for step in _STEPS), re.M)


def joined_assembly(files: Mapping[str, str], request: Request, origin: Sequence[str]) -> str:
    def frame_of(name: str) -> str:
        return _X86 if ".intel_syntax" in files[name] else _AARCH64

    notes = render("assembly/notes.S.j2")
    sections: list[Section] = []
    blocks = []
    for frame, names in groupby(sorted(files, key=frame_of, reverse=True), frame_of):
        own = [_routines(Section.of(name, files[name]), frame) for name in names]
        text = render(
            frame,
            contents="",
            symbols=[symbol for section in own for symbol in _SYMBOL.findall(section.code)],
            routines=headed(own, first=len(sections) + 1),
            **request.variables(),
        )
        blocks.append(Section.of(frame, text).code.replace(notes, ""))
        sections += own
    title = request.target.title
    comment = f"// {title}: the assembly, for gcc and clang. On other CPUs it is empty.\n"
    return document(banner(comment, origin), contents(sections, title), *blocks, notes)


def _routines(section: Section, frame: str) -> Section:
    found = _ROUTINES.match(section.code.partition("// These marks")[0])
    assert found, section.name
    code = found[1] + "\n"
    if frame == _X86:  # for Apple's AArch64 assembler, a semicolon starts a comment
        code = _ONE_STEP.sub(lambda step: step[0].replace("\n\t", "; "), code)
    return replace(section, comment=section.comment.splitlines(keepends=True)[0], code=code)
