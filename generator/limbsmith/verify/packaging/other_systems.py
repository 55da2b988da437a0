"""Checks that other systems get the assembly that was proved.

The prover reads ELF objects, in the System V form and in the Win64 form. Windows and macOS build
the same files under other conditions, which may change only what describes the code.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from limbsmith import toolchain
from limbsmith.contract import Manifest
from limbsmith.errors import ProgramError
from limbsmith.toolchain import Compiler
from limbsmith.verify.objects import Objects, twin, win64_flags
from limbsmith.verify.packaging.nasm_match import image
from limbsmith.verify.report import Report

# Each system: whether it has the Win64 ABI, its preprocessor's macros, and its format in NASM.
_SYSTEMS = {
    "ELF systems": (False, ("__ELF__", "__LP64__"), None),
    "macOS": (False, ("__APPLE__", "__LP64__"), "macho64"),
    "Windows": (True, ("_WIN64",), "win64"),
    "Cygwin": (True, ("__CYGWIN__", "__LP64__"), None),
}
# What a condition may ask, by the file's suffix: all of it is tried each way.
_CONDITIONS = {
    ".S": {
        *("defined", "__x86_64__", "__ILP32__", "__aarch64__", "__AARCH64EL__"),
        *(macro for _, macros, _ in _SYSTEMS.values() for macro in macros),
        *("WIN64_ABI", "FORMAT_COFF"),
    },
    ".asm": {
        *("__OUTPUT_FORMAT__", "elf64", "win64", "macho64"),
        *("WIN64_ABI", "FORMAT_COFF", "FORMAT_ELF", "MACHO"),
    },
}
# Any other macro may stand only in one of these phrases, where it cannot change the code.
_HARMLESS = re.compile(
    r"\(defined\(__GNUC__\) \|\| defined\(__clang__\)\)"
    r"|defined\(__x86_64__\) && !defined\(__ILP32__\) &&\s+!defined\(__arm64ec__\)"
    r"|defined\(_WIN64\) \|\| defined\(__CYGWIN__\) \|\| defined\(__UEFI__\)"
    r"|#ifdef \w+_NO_EXPORT\s+INTERNAL \\name\s+#else\s+GLOBAL \\name\s+#endif"
    r"|%ifdef \w+_NO_EXPORT\s+%define HIDE_ALL\s+%endif"
    r"|%ifdef HIDE_ALL\s+INTERNAL %1\s+%else\s+SYMBOL %1\s+%endif"
)
_APPLE = "-D__APPLE__"
_DESCRIBING = re.compile(r"\.(cfi_\w+|seh_\w+|def|scl|type|endef|size|hidden|private_extern)\b")
_SECTIONS = {
    ".text": re.compile(r'\.section \.text\.\\name, "ax", %progbits'),
    ".rodata": re.compile(
        r'\.section (\.rodata(\.\\name, "a", %progbits)?|\.rdata, "dr"|__TEXT, __const)'
    ),
}
_NOTE = re.compile(r"\.section \.note\.\S+ \S+ \S+")
_DATA = re.compile(r'\.(p2align|long) [\w, ]+|\.asciz "\w+"')


def check_other_systems(
    folder: Path, manifest: Manifest, objects: Objects, work: Path, compiler: Compiler
) -> Report:
    report, arm = Report(), objects.site.architecture == "aarch64"
    for name in [n for n in objects.proving if n.endswith(".S")] if arm else objects.win64:
        for file in (name, *[twin(name)] * (name in objects.win64_nasm)):
            if unknown := _unknown_conditions(manifest, folder / file):
                report.fall_short(f"{file} depends on {unknown[0]}, and was proved one way only")
        try:
            report.failures += (_arm_faults if arm else _gnu_faults)(
                folder / name, manifest, work, compiler
            )
            if name in objects.win64_nasm:
                report.failures += _nasm_faults(folder, name, objects, work)
        except ProgramError as error:
            report.failures.append(f"{name} or its twin does not build for every system: {error}")
    return report


def _unknown_conditions(manifest: Manifest, source: Path) -> list[str]:
    comment = r";[^\n]*" if source.suffix == ".asm" else r"/\*.*?\*/|//[^\n]*"
    text = source.read_text("utf-8", "replace").replace("\\\n", "")
    code = _HARMLESS.sub(" ", re.sub(comment, " ", text, flags=re.DOTALL))
    lines = re.findall(r"(?im)^\s*(?:#|%:?)\s*(?:(?:el)?if\w*|include|import)(.*)", code)
    own = {f"{field.prefix.upper()}_ABI_WIN64" for field in manifest.by_field}
    asked = set(re.findall(r"[A-Za-z_]\w*", " ".join(lines)))
    return sorted(asked - _CONDITIONS[source.suffix] - own)


def _gnu_faults(source: Path, manifest: Manifest, work: Path, compiler: Compiler) -> Iterator[str]:
    def code(flags: Sequence[str]) -> list[str]:
        out = toolchain.compile_object(source, work / "system.s", ["-E", "-P", *flags], compiler)
        return list(_statements(out.read_text("utf-8", "replace"), manifest.prefix))

    proved = {False: code(()), True: code(win64_flags(manifest))}
    for system, (win64, macros, _) in _SYSTEMS.items():
        if (
            code(["-undef", *(f"-D{macro}" for macro in ("__GNUC__", "__x86_64__", *macros))])
            != proved[win64]
        ):
            yield f"{source.name} has other code for {system} than that which was proved"


def _arm_faults(source: Path, manifest: Manifest, work: Path, compiler: Compiler) -> Iterator[str]:
    """AArch64 has one ABI. Apple spells addresses its own way, and starts a comment at `;`."""

    def code(flags: Sequence[str]) -> list[str]:
        out = toolchain.compile_object(source, work / "system.s", ["-E", "-P", *flags], compiler)
        text = re.sub(r"(\S+)@PAGEOFF\b", r":lo12:\1", out.read_text("utf-8", "replace"))
        text = re.sub(r"@PAGE\b|;.*", "", text).replace("%%", ";") if _APPLE in flags else text
        return list(_statements(text, manifest.prefix))

    proved, base = (
        code(()),
        ("-undef", "-D__GNUC__", "-D__aarch64__", "-D__LP64__", "-D__AARCH64EL__"),
    )
    for system, macro in (("ELF systems", "-D__ELF__"), ("macOS", _APPLE)):
        if code([*base, macro]) != proved:
            yield f"{source.name} has other code for {system} than that which was proved"


def _statements(text: str, prefix: str) -> Iterator[str]:
    """Those that make code or constants, with each system's spellings made alike."""
    # Apple's linker then cuts the code at each label but the local ones, and may drop the pieces.
    cuts = re.findall(r"(?<![\w.\\])(?!L)([A-Za-z_.$][\w.$]*)\s*:", text.replace(":lo12:", ""))
    if set(cuts) <= set(re.findall(r"\b(?:EXPORT|INTERNAL) (\w+)", text)):
        text = text.replace(".subsections_via_symbols", "")
    text = re.sub(rf"(?<![\w.])(?:_|\.?L)(?={prefix}_)", "", text)
    in_note = False
    for statement in filter(None, (" ".join(part.split()) for part in re.split(r"[;\n]", text))):
        in_note = bool(_NOTE.fullmatch(statement) or (in_note and _DATA.fullmatch(statement)))
        if not in_note and not _DESCRIBING.match(statement):
            yield next((x for x, way in _SECTIONS.items() if way.fullmatch(statement)), statement)


def _nasm_faults(folder: Path, name: str, objects: Objects, work: Path) -> Iterator[str]:
    """The object must hold each proved section, byte for byte but for its relocated fields."""
    for system, (win64, _, form) in _SYSTEMS.items():
        if form is None:
            continue
        built = toolchain.assemble_nasm(folder / twin(name), work / "system.o", (), form)
        proved, data = (
            image((objects.win64 if win64 else objects.proving)[name]),
            built.read_bytes(),
        )
        for section, (_, content) in proved.sections.items():
            fields = [offset for home, offset, *_ in proved.relocations if home == section]
            if not _holds(data, content, fields):
                yield f"{twin(name)} has other code for {system} than that which was proved"
                break


def _holds(data: bytes, content: bytes, fields: Sequence[int]) -> bool:
    """Whether `content` is in `data`, but for the four bytes at each of the sorted `fields`."""
    spans = list(zip((0, *(at + 4 for at in fields)), (*fields, len(content)), strict=True))
    start = -1
    while (start := data.find(content[: spans[0][1]], start + 1)) >= 0:
        if all(data.startswith(content[low:high], start + low) for low, high in spans):
            return True
    return False
