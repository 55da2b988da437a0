"""An ELF object or shared library, laid out in memory and relocated."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile

from limbsmith.errors import InputError
from limbsmith.verify.prover.verdict import NotProvedError

SIZE_LIMIT = 256 << 20
_GAP = 1 << 20  # between sections, so that no stray address lands in a neighbour
_WRITE, _ALLOC, _EXECUTE = 1, 2, 4
_RELATIVE, _THROUGH_TABLE, _ABSOLUTE = (2, 4), (9, 41, 42), (10, 11)  # R_X86_64_* numbers


@dataclass
class Segment:
    """Bytes that cannot change while the program runs."""

    start: int
    data: bytearray
    executable: bool
    alignment: int


@dataclass
class Image:
    """`patches` maps the address of each relocated field to `relative`, `absolute` or `unknown`.

    `imports` names the addresses made up for undefined symbols, and `table` maps each slot of the
    global offset table to the address in it.
    """

    path: Path
    library_name: str | None = None  # the file name that programs load a shared library by
    segments: list[Segment] = field(default_factory=list)
    symbols: dict[str, int] = field(default_factory=dict)
    patches: dict[int, str] = field(default_factory=dict)
    imports: dict[int, str] = field(default_factory=dict)
    table: dict[int, int] = field(default_factory=dict)
    decoded: dict[int, Any] = field(default_factory=dict)

    def segment(self, address: int, size: int = 1) -> Segment | None:
        for segment in self.segments:
            if segment.start <= address <= segment.start + len(segment.data) - size:
                return segment
        return None

    def entry(self, symbol: str) -> int:
        if symbol not in self.symbols:
            raise InputError(f"{self.path} does not define the symbol {symbol!r}")
        segment = self.segment(self.symbols[symbol])
        if segment is None or not segment.executable:
            raise InputError(f"{self.path}: the symbol {symbol!r} is not in read-only code")
        return self.symbols[symbol]

    def constant(self, address: int, size: int) -> int:
        segment = self.segment(address, size)
        if segment is None or any(a in self.patches for a in range(address - 7, address + size)):
            raise NotProvedError("reads global data that is not a constant of this object")
        start = address - segment.start
        return int.from_bytes(segment.data[start : start + size], "little")


def load(path: Path) -> Image:
    """Raises InputError unless `path` is a whole x86-64 ELF object or shared library."""
    try:
        if not path.is_file():
            raise InputError(f"{path}: no such file")
        if path.stat().st_size > SIZE_LIMIT:
            raise InputError(f"{path} is larger than {SIZE_LIMIT >> 20} MB")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if not data.startswith(b"\x7fELF"):
        raise InputError(f"{path} is not an ELF object or shared library")
    try:
        elf: Any = ELFFile(io.BytesIO(data))
        if elf["e_machine"] != "EM_X86_64" or elf.elfclass != 64 or not elf.little_endian:
            raise InputError(f"{path} is for {elf.get_machine_arch()}, not for 64-bit x86")
        if elf["e_type"] == "ET_REL":
            return _load_object(Image(path), elf, data)
        if elf["e_type"] == "ET_DYN":
            return _load_library(Image(path, library_name="library.so"), elf, data)
        raise InputError(f"{path} is neither a relocatable object nor a shared library")
    except InputError:
        raise
    except Exception as error:  # the parser fails in many ways on damaged files
        raise InputError(f"{path} is truncated or damaged ({error})") from error


def _slice(data: bytes, start: int, size: int) -> bytearray:
    if start + size > len(data):
        raise ValueError("a section ends after the file does")
    return bytearray(data[start : start + size])


def _load_object(image: Image, elf: Any, data: bytes) -> Image:
    sections = list(elf.iter_sections())
    starts: dict[int, int] = {}
    segments: dict[int, Segment] = {}
    end = 0
    for index, section in enumerate(sections):
        flags = section["sh_flags"]
        if flags & _ALLOC:
            start = starts[index] = (end // _GAP + 2) * _GAP
            end = start + section["sh_size"]
            if not flags & _WRITE and section["sh_type"] == "SHT_PROGBITS":
                content = _slice(data, section["sh_offset"], section["sh_size"])
                alignment = max(1, section["sh_addralign"])
                segments[index] = Segment(start, content, bool(flags & _EXECUTE), alignment)
    image.segments = list(segments.values())
    end += _GAP
    addresses: list[int | None] = []
    for table in (s for s in sections if s["sh_type"] == "SHT_SYMTAB"):
        for number, symbol in enumerate(table.iter_symbols()):
            address = None
            if symbol["st_shndx"] in starts and symbol["st_info"]["type"] != "STT_LOOS":
                address = starts[symbol["st_shndx"]] + symbol["st_value"]
                image.symbols[symbol.name] = address
            elif symbol["st_shndx"] == "SHN_UNDEF":
                address = end + 16 * number
                image.imports[address] = symbol.name
            addresses.append(address)
    slots = end + 16 * len(addresses) + _GAP
    for section in sections:
        if section["sh_type"] in ("SHT_RELA", "SHT_REL") and section["sh_info"] in segments:
            for entry in section.iter_relocations():
                number = entry["r_info_sym"]
                segment = segments[section["sh_info"]]
                _relocate(image, segment, entry, addresses[number], slots + 8 * number)
    return image


def _relocate(image: Image, segment: Segment, entry: Any, target: int | None, slot: int) -> None:
    offset, kind = entry["r_offset"], entry["r_info_type"]
    place = segment.start + offset
    if target is None or kind not in _RELATIVE + _THROUGH_TABLE + _ABSOLUTE:
        image.patches[place] = "unknown"
        return
    if kind in _THROUGH_TABLE:
        image.table[slot], target = target, slot
    image.patches[place] = "absolute" if kind in _ABSOLUTE else "relative"
    value = target + entry["r_addend"] - (0 if kind in _ABSOLUTE else place)
    if offset + 4 > len(segment.data):
        raise ValueError("a relocation lies outside its section")
    segment.data[offset : offset + 4] = value.to_bytes(4, "little", signed=True)


def _load_library(image: Image, elf: Any, data: bytes) -> Image:
    for part in elf.iter_segments():
        if part["p_type"] == "PT_LOAD":
            content = _slice(data, part["p_offset"], part["p_filesz"])
            if not part["p_flags"] & 2:
                executable = bool(part["p_flags"] & 1)
                image.segments.append(Segment(part["p_vaddr"], content, executable, 4096))
        elif part["p_type"] == "PT_DYNAMIC":
            for tag in part.iter_tags():
                name = tag.entry.d_tag
                if name == "DT_SONAME":
                    image.library_name = tag.soname
                if name == "DT_TEXTREL" or (name == "DT_FLAGS" and tag.entry.d_val & 4):
                    raise InputError(f"{image.path} has text relocations; pass the object file")
    for kind in ("SHT_SYMTAB", "SHT_DYNSYM"):  # exported names win over local ones
        for table in elf.iter_sections(kind):
            for symbol in table.iter_symbols():
                # An indirect function's symbol is the address of its resolver.
                if symbol["st_shndx"] != "SHN_UNDEF" and symbol["st_info"]["type"] != "STT_LOOS":
                    image.symbols[symbol.name] = symbol["st_value"]
    return image
