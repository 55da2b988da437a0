"""Checks that each `.asm` file assembles to the same code as its `.S` twin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.relocation import RelocationSection
from elftools.elf.sections import SymbolTableSection

from limbsmith.contract import Manifest
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.linkage import linkage
from limbsmith.verify.objects import Objects, twin, twinned

_DESCRIPTIVE = (".eh_frame", ".note")  # loaded, but never executed or read by the code
_ACCESS = SH_FLAGS.SHF_WRITE | SH_FLAGS.SHF_EXECINSTR | SH_FLAGS.SHF_MERGE


class Relocation(NamedTuple):
    section: str
    offset: int
    kind: int
    target: str
    target_offset: int


@dataclass(frozen=True)
class Contents:
    """What an object brings to a program, by section and by symbol."""

    functions: dict[str, bytes]
    sections: dict[str, tuple[int, bytes]]
    relocations: list[Relocation]


def check_twins(manifest: Manifest, objects: Objects) -> Evidence:
    """The prover reads the `.S` files; this carries its result over to the `.asm` files."""
    evidence = Evidence()
    assembly = twinned(manifest)
    missing = [name for name in assembly if twin(name) not in manifest.files]
    if missing != list(assembly):  # a folder has all its twins or none
        evidence.failures += [f"{name} has no .asm twin" for name in missing]
    alone = {name for name in manifest.files if name.endswith(".asm")} - {*map(twin, assembly)}
    evidence.failures += [f"{name} has no .S twin" for name in sorted(alone)]
    if (
        len(assembly) > len(missing)
        and objects.platform.architecture == "x86_64"
        and not objects.nasm
    ):
        evidence.fall_short(
            "NASM is not installed, so the .asm twins of the .S files are not checked; "
            "install nasm, or generate with --no-nasm"
        )
    for gnu, nasm in ((objects.proving, objects.nasm), (objects.win64, objects.win64_nasm)):
        for name, path in nasm.items():
            ours, theirs = image(gnu[name]), image(path)
            symbols = sorted(ours.functions.keys() | theirs.functions.keys())
            unlike = [s for s in symbols if ours.functions.get(s) != theirs.functions.get(s)]
            if ours != theirs or linkage(gnu[name]) != linkage(path):
                where = unlike[0] if unlike else "their data or padding"
                evidence.failures.append(f"{twin(name)} and {name} differ, in {where}")
    return evidence


def image(path: Path) -> Contents:
    """Reads an ELF object. A function's bytes run to the next global symbol."""
    with path.open("rb") as stream:
        every = list(ELFFile(stream).iter_sections())
        tables = [section for section in every if isinstance(section, SymbolTableSection)]
        symbols = [symbol for table in tables for symbol in table.iter_symbols()]
        loaded = {i: every[i] for i in _reachable(every, symbols) if every[i]["sh_size"]}
        data = {index: section.data() for index, section in loaded.items()}
        starts = {
            symbol.name: (symbol["st_shndx"], symbol["st_value"])
            for symbol in symbols
            if symbol["st_info"]["bind"] != "STB_LOCAL" and symbol["st_shndx"] in loaded
        }
        functions = {}
        for name, (index, start) in starts.items():
            end = min((s for i, s in starts.values() if i == index and s > start), default=None)
            functions[name] = data[index][start:end]
        sections = {s.name: (s["sh_flags"] & _ACCESS, data[index]) for index, s in loaded.items()}
        return Contents(functions, sections, sorted(_relocations(every, symbols, loaded)))


def _relocations(
    sections: Sequence[Any], symbols: Sequence[Any], loaded: dict[int, Any]
) -> Iterator[Relocation]:
    """Assemblers differ in the symbol that they name, so a target is given by its section."""
    for table in sections:
        if isinstance(table, RelocationSection) and table["sh_info"] in loaded:
            for entry in table.iter_relocations():
                symbol = symbols[entry["r_info_sym"]]
                yield Relocation(
                    section=loaded[table["sh_info"]].name,
                    offset=entry["r_offset"],
                    kind=entry["r_info_type"],
                    target=loaded.get(symbol["st_shndx"], symbol).name,
                    target_offset=symbol["st_value"] + entry["r_addend"],
                )


def _reachable(sections: Sequence[Any], symbols: Sequence[Any]) -> list[int]:
    """The sections that are loaded. A descriptive name excuses none that code can get at."""
    loaded = {i for i, section in enumerate(sections) if section["sh_flags"] & SH_FLAGS.SHF_ALLOC}
    found = {i for i in loaded if not sections[i].name.startswith(_DESCRIPTIVE)}
    found |= {s["st_shndx"] for s in symbols if s["st_info"]["bind"] != "STB_LOCAL"}
    tables = [section for section in sections if isinstance(section, RelocationSection)]
    for table in tables * len(tables):  # a chain of references passes each table at most once
        if table["sh_info"] in found:
            found |= {symbols[x["r_info_sym"]]["st_shndx"] for x in table.iter_relocations()}
    return sorted(found & set(range(len(sections))))
