"""Machine code to instructions with plain operands.

Capstone's text is used, not its operand records: the text is that of LLVM's disassembler, and
means what the architecture manual says of it.
"""

import functools
from typing import Any, NamedTuple

from limbsmith.verify.kernel.aarch64.syntax import (
    PLATFORM,
    Lanes,
    Operand,
    general_registers,
    parse,
)
from limbsmith.verify.kernel.algebra.graph import to_signed
from limbsmith.verify.kernel.execution.sections import Sections, Segment
from limbsmith.verify.kernel.verdict import NotProvedError

BRANCHES = ("b", "bl", "cbz", "cbnz", "tbz", "tbnz")
# The instructions that may hold an address as a distance from their own, in their last operand.
_RELATIVE = (*BRANCHES, "adr", "adrp", "ldr", "ldrsw")


class Instruction(NamedTuple):
    """`target` is the address that it names, if any. With `linked`, the linker fills that in.

    `simd` says whether an operand is a vector register, and `platform` whether one is x18.
    """

    address: int
    following: int
    name: str
    operands: tuple[Any, ...]
    text: str
    simd: bool
    platform: bool
    target: int | None
    linked: bool

    def __str__(self) -> str:
        if self.target is None or self.linked:
            return self.text.replace(" #0", " ...") if self.linked else self.text
        return f"{self.text.rpartition('#')[0]}.{self.target - self.address:+#x}"


class _Word(NamedTuple):
    name: str
    operands: tuple[Operand, ...]
    text: str
    simd: bool
    platform: bool
    distance: int | None


@functools.cache
def _disassembler() -> Any:
    import capstone  # slow to load, and most runs read no ARM code

    return capstone.Cs(capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM)


@functools.lru_cache(maxsize=1 << 16)
def _read(code: bytes) -> _Word:
    """The instruction as if it lay at address 0."""
    found = next(_disassembler().disasm_lite(code, 0), None)
    if found is None:
        raise NotProvedError("the next bytes are no instruction")
    _, _, name, rest = found
    text = f"{name} {rest}".strip()
    try:
        operands = parse(rest)
    except NotProvedError as error:
        raise NotProvedError(f"{error} in `{text}`") from None
    distance = None
    if name.partition(".")[0] in _RELATIVE and "[" not in rest:
        distance = to_signed(int(rest.rpartition("#")[2], 0), 64)
    simd = any(isinstance(x, Lanes | tuple) for x in operands)
    platform = any(PLATFORM in general_registers(x) for x in operands)
    return _Word(name, operands, text, simd, platform, distance)


def decode(image: Sections, address: int) -> Instruction:
    segment = image.segment(address, 4)
    if segment is None or not segment.executable:
        raise NotProvedError("control leaves the code of this object")
    if address % 4 or segment.alignment < 4:
        raise NotProvedError("the code is not aligned to four bytes")
    start = address - segment.start
    word = _read(bytes(segment.data[start : start + 4]))
    if image.patches and any(
        image.patches.get(place) == "unknown" for place in range(address - 7, address + 4)
    ):
        raise NotProvedError(f"unsupported relocation in `{word.text}`")
    target = image.targets.get(address)
    linked = target is not None
    if linked and word.name == "mov":  # how `add` of a blank field to sp reads
        raise NotProvedError(f"unsupported relocation in `{word.text}`")
    if not linked and word.distance is not None:
        target = _unlinked_target(image, segment, address, word)
    name, operands, text, simd, platform, _ = word
    return Instruction(address, address + 4, name, operands, text, simd, platform, target, linked)


def _unlinked_target(image: Sections, segment: Segment, address: int, word: _Word) -> int:
    """A library is loaded whole, on a page; of an object, only each section stays together."""
    assert word.distance is not None
    target = word.distance + (address & -4096 if word.name == "adrp" else address)
    if not image.is_library and (word.name == "adrp" or image.segment(target, 0) is not segment):
        raise NotProvedError(f"an address outside its section in `{word.text}`")
    return target
