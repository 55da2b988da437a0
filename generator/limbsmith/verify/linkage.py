"""What the linker sees of an ELF object."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

_UNCALLED = (".init", ".fini", ".preinit_array", ".ctors", ".dtors")  # prefixes of section names
# Compilers add these for retpolines and sanitizers. They are weak, and no C name can clash.
_COMPILERS_OWN = ("__x86_", "__llvm_", "DW.ref.")


@dataclass(frozen=True)
class Linkage:
    """`defined` says of each global symbol whether it is plain: strong, and code or data."""

    defined: dict[str, bool]
    runs_by_itself: bool


def linkage(path: Path) -> Linkage:
    with path.open("rb") as stream:
        sections: list[Any] = list(ELFFile(stream).iter_sections())
        defined = {
            symbol.name: _is_plain(symbol, sections)
            for table in sections
            if table["sh_type"] == "SHT_SYMTAB"
            for symbol in map(table.get_symbol, range(table["sh_info"], table.num_symbols()))
            if symbol["st_shndx"] != "SHN_UNDEF" and not symbol.name.startswith(_COMPILERS_OWN)
        }
    uncalled = (s.name.startswith(_UNCALLED) or "_ARRAY" in str(s["sh_type"]) for s in sections)
    return Linkage(defined, any(uncalled))


def _is_plain(symbol: Any, sections: list[Any]) -> bool:
    index, info = symbol["st_shndx"], symbol["st_info"]
    if info["bind"] != "STB_GLOBAL" or not isinstance(index, int):
        return False
    section = sections[index]
    shared = section["sh_flags"] & SH_FLAGS.SHF_GROUP or section.name.startswith(".gnu.linkonce")
    return not shared and info["type"] in ("STT_FUNC", "STT_OBJECT", "STT_NOTYPE", "STT_TLS")
