"""Lays an ELF object or shared library out in memory, and relocates it."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile

from limbsmith.errors import InputError
from limbsmith.verify.kernel.algebra.graph import SPACING
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.execution.instruction_set import InstructionSet
from limbsmith.verify.kernel.execution.sections import Segment

SIZE_LIMIT = 256 << 20
_WRITE, _ALLOC, _EXECUTE, _MERGE, _STRINGS, _GROUP = 1, 2, 4, 0x10, 0x20, 0x200


def read_elf(path: Path, known: Sequence[InstructionSet], assume_constant: bool) -> Image:
    elf, data, found = _open(path, known)
    with _parsing(path):
        if elf["e_type"] == "ET_DYN":
            return _load_library(Image(path, found, is_library=True), elf, data, assume_constant)
    return _link(Image(path, found), [(path, elf, data)], assume_constant)


def link_objects(paths: Sequence[Path], known: Sequence[InstructionSet]) -> Image:
    """One image of several objects for one architecture, each seeing the others' global symbols."""
    found = _open(paths[0], known)[2]
    return _link(
        Image(paths[0], found), [(path, *_open(path, [found])[:2]) for path in paths], False
    )


@contextmanager
def _parsing(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # the parser fails in many ways on damaged files
        raise InputError(f"{path} is truncated or damaged ({error})") from error


def _open(path: Path, known: Sequence[InstructionSet]) -> tuple[Any, bytes, InstructionSet]:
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
    with _parsing(path):
        elf: Any = ELFFile(io.BytesIO(data))
        found = next((x for x in known if x.elf_machine == elf["e_machine"]), None)
        if found is None or elf.elfclass != 64 or not elf.little_endian:
            names = " or ".join(x.name for x in known)
            raise InputError(f"{path} is for {elf.get_machine_arch()}, not for {names}")
    return elf, data, found


def _is_indirect(symbol: Any) -> bool:
    """Whether the symbol's address is that of a resolver, not of the function."""
    return symbol["st_info"]["type"] in ("STT_LOOS", "STT_GNU_IFUNC")


def _is_replaceable(symbol: Any, section: Any) -> bool:
    """Of the groups that share a name, the linker keeps one, as it does of weak symbols."""
    bind = symbol["st_info"]["bind"]
    grouped = section["sh_flags"] & _GROUP or section.name.startswith(".gnu.linkonce")
    return bool(bind == "STB_WEAK" or (grouped and bind != "STB_LOCAL"))


def _pooled_constant(pool: Segment, size: int, offset: int, start: int) -> Segment:
    """The linker merges and reorders a pool's entries, so an offset leads only to its own."""
    first = offset // size * size
    content = pool.data[first : first + size] if offset >= 0 else bytearray()
    return Segment(start, content, False, math.gcd(size, pool.alignment))


def _slice(data: bytes, start: int, size: int) -> bytearray:
    if start + size > len(data):
        raise ValueError("a section ends after the file does")
    return bytearray(data[start : start + size])


def _link(image: Image, files: Sequence[tuple[Path, Any, bytes]], assume_constant: bool) -> Image:
    space, objects = _Space(), []
    for path, elf, data in files:
        if elf["e_type"] != "ET_REL":
            raise InputError(f"{path} is neither a relocatable object nor a shared library")
        with _parsing(path):
            objects.append(_Object(image, space, elf, data, assume_constant))
    defined = [pair for each in objects for pair in each.defined]
    for local in (True, False):  # global names win
        _define(image, (x for x in defined if (x[0]["st_info"]["bind"] == "STB_LOCAL") == local))
    exported = {x.name for x, _ in defined if x["st_info"]["bind"] != "STB_LOCAL"}
    image.local = image.symbols.keys() - exported
    linked = {name: None if name in image.weak else image.symbols.get(name) for name in exported}
    for (path, _, _), each in zip(files, objects, strict=True):
        for number, name in each.undefined.items():
            if name not in linked:
                linked[name] = address = space.take()
                image.imports[address] = name
            each.addresses[number] = linked[name]
        with _parsing(path):
            each.relocate()
    return image


class _Space:
    """Hands out addresses, each in a stretch of its own."""

    end = 0

    def take(self, size: int = 0) -> int:
        start = (self.end // SPACING + 2) * SPACING
        self.end = start + size
        return start


class _Object:
    """An object's sections and symbols, laid out in an image.

    `addresses` has that of each symbol by its number, or None if the linker may change it.
    """

    def __init__(
        self, image: Image, space: _Space, elf: Any, data: bytes, assume_constant: bool
    ) -> None:
        self.image, self.space, self.sections = image, space, list(elf.iter_sections())
        self.relocations = [s for s in self.sections if s["sh_type"] in ("SHT_RELA", "SHT_REL")]
        self.starts: dict[int, int] = {}
        self.segments: dict[int, Segment] = {}
        self.pools: dict[int, Segment] = {}
        self.entries: dict[tuple[int, int], int] = {}
        self.whole_pools: dict[int, int] = {}  # by section symbol, whose addend picks the entry
        self.addresses: list[int | None] = []
        self.defined: list[tuple[Any, int]] = []
        self.undefined: dict[int, str] = {}
        for index, section in enumerate(self.sections):
            if section["sh_flags"] & _ALLOC:
                self._place(index, section, data, assume_constant)
        image.segments += self.segments.values()
        for table in (s for s in self.sections if s["sh_type"] == "SHT_SYMTAB"):
            for symbol in table.iter_symbols():
                self.addresses.append(self._address(symbol))

    def _place(self, index: int, section: Any, data: bytes, assume_constant: bool) -> None:
        flags, size = section["sh_flags"], section["sh_size"]
        start = self.starts[index] = self.space.take(size)
        if section["sh_type"] == "SHT_NOBITS" and flags == _WRITE | _ALLOC:
            self.image.zeroed.append(range(start, start + size))
        if (flags & _WRITE and not assume_constant) or section["sh_type"] != "SHT_PROGBITS":
            return
        content = _slice(data, section["sh_offset"], size)
        executable = flags & (_EXECUTE | _WRITE) == _EXECUTE
        segment = Segment(start, content, executable, max(1, section["sh_addralign"]))
        relocated = any(table["sh_info"] == index for table in self.relocations)
        if not flags & _MERGE:
            self.segments[index] = segment
        elif section["sh_entsize"] and not flags & _STRINGS and not relocated:
            self.pools[index] = segment

    def _pooled(self, index: int, offset: int) -> int:
        size = self.sections[index]["sh_entsize"]
        if (entry := (index, offset // size)) not in self.entries:
            start = self.entries[entry] = self.space.take(size)
            self.image.segments.append(_pooled_constant(self.pools[index], size, offset, start))
        return int(self.entries[entry] + offset % size)

    def _address(self, symbol: Any) -> int | None:
        number, index = len(self.addresses), symbol["st_shndx"]
        if index == "SHN_UNDEF" and symbol["st_info"]["bind"] == "STB_GLOBAL":
            self.undefined[number] = symbol.name
        if index not in self.starts:
            return None
        address = self.starts[index] + symbol["st_value"]
        if index in self.pools and symbol["st_info"]["type"] == "STT_SECTION":
            self.whole_pools[number] = index
        elif index in self.pools:
            address = self._pooled(index, symbol["st_value"])
        self.defined.append((symbol, address))
        if _is_replaceable(symbol, self.sections[index]):
            self.image.weak.add(symbol.name)
            return None
        return None if _is_indirect(symbol) else int(address)

    def relocate(self) -> None:
        slots: dict[int, int] = {}
        cpu = self.image.instruction_set
        for table in (s for s in self.relocations if s["sh_info"] in self.segments):
            for entry in table.iter_relocations():
                number = entry["r_info_sym"]
                if entry["r_info_type"] in cpu.table_relocations and number not in slots:
                    slots[number] = self.space.take()
                segment, target = self.segments[table["sh_info"]], self.addresses[number]
                if number in self.whole_pools and number not in slots:
                    addend = entry["r_addend"]
                    target = self._pooled(self.whole_pools[number], addend) - addend
                cpu.relocate(self.image, segment, entry, target, slots.get(number, 0))


def _define(image: Image, definitions: Iterable[tuple[Any, int]]) -> None:
    """Take these ELF symbols, at these addresses, in place of any earlier ones."""
    found: dict[str, set[int | None]] = {}
    for symbol, address in definitions:
        found.setdefault(symbol.name, set()).add(None if _is_indirect(symbol) else address)
    for name, addresses in found.items():
        image.symbols.pop(name, None)
        image.unclear.pop(name, None)
        if len(addresses) > 1:
            image.unclear[name] = "is defined more than once"
        elif (only := addresses.pop()) is None:
            image.unclear[name] = "is chosen when the program loads; name one of its choices"
        else:
            image.symbols[name] = only


def _load_library(image: Image, elf: Any, data: bytes, assume_constant: bool) -> Image:
    for part in elf.iter_segments():
        if part["p_type"] == "PT_LOAD":
            content = _slice(data, part["p_offset"], part["p_filesz"])
            if not part["p_flags"] & 2:
                executable = bool(part["p_flags"] & 1)
                image.segments.append(Segment(part["p_vaddr"], content, executable, 4096))
            elif assume_constant:
                image.segments.append(Segment(part["p_vaddr"], content, False, 4096))
        elif part["p_type"] == "PT_DYNAMIC":
            for tag in part.iter_tags():
                name = tag.entry.d_tag
                if name == "DT_TEXTREL" or (name == "DT_FLAGS" and tag.entry.d_val & 4):
                    raise InputError(f"{image.path} has text relocations; pass the object file")
            for table in part.get_relocation_tables().values() if assume_constant else ():
                for entry in table.iter_relocations():
                    image.patches[entry["r_offset"]] = "unknown"
    versions = [
        x["ndx"] for table in elf.iter_sections("SHT_GNU_versym") for x in table.iter_symbols()
    ]
    hidden = {i for i, version in enumerate(versions) if isinstance(version, int) and version >> 15}
    # Exported names win over local ones, and programs link to a name's default version.
    for kind, skipped in (("SHT_SYMTAB", set()), ("SHT_DYNSYM", hidden)):
        for table in elf.iter_sections(kind):
            symbols = [x for i, x in enumerate(table.iter_symbols()) if i not in skipped]
            _define(image, ((x, x["st_value"]) for x in symbols if x["st_shndx"] != "SHN_UNDEF"))
    return image
