"""The relocations of an x86-64 ELF object."""

from typing import Any

from limbsmith.verify.kernel.algebra.graph import stretch
from limbsmith.verify.kernel.execution.sections import Sections, Segment

_RELATIVE, THROUGH_TABLE, _ABSOLUTE = (2, 4), (9, 41, 42), (10, 11)  # R_X86_64_* numbers


def relocate(image: Sections, segment: Segment, entry: Any, target: int | None, slot: int) -> None:
    offset, kind = entry["r_offset"], entry["r_info_type"]
    place = segment.start + offset
    if target is None or kind not in _RELATIVE + THROUGH_TABLE + _ABSOLUTE:
        image.patches[place] = "unknown"
        return
    if kind in THROUGH_TABLE:
        image.table[slot], target = target, slot
    value = target + entry["r_addend"] - (0 if kind in _ABSOLUTE else place)
    if stretch(target) != stretch(target + entry["r_addend"]) or abs(value) >= 1 << 31:
        image.patches[place] = "unknown"
        return
    image.patches[place] = "absolute" if kind in _ABSOLUTE else "relative"
    if offset + 4 > len(segment.data):
        raise ValueError("a relocation lies outside its section")
    segment.data[offset : offset + 4] = value.to_bytes(4, "little", signed=True)
