"""Machine code to instructions with plain operands."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import iced_x86 as iced
from iced_x86 import OpKind

from limbsmith.verify.kernel.algebra.graph import to_signed
from limbsmith.verify.kernel.execution.instruction_set import Register, Vector
from limbsmith.verify.kernel.execution.sections import Sections
from limbsmith.verify.kernel.verdict import NotProvedError

RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI = range(8)
FIRST_MASK = 32  # k0 to k7 are kept as the vectors after zmm31


def _names(module: Any) -> dict[Any, str]:
    return {value: name.lower() for name, value in vars(module).items() if name.isupper()}


_MNEMONICS = _names(iced.Mnemonic)
_FEATURES = {
    value: name.replace("_", "") if name.startswith("avx") else name
    for value, name in _names(iced.CpuidFeature).items()
}
_ENCODINGS = (iced.EncodingKind.LEGACY, iced.EncodingKind.VEX, iced.EncodingKind.EVEX)
# What every x86-64 CPU has. Without CET, endbr64 is a no-op.
_BASELINE = {"intel8086", "intel186", "intel286", "intel386", "intel486", "x64", "cmov"}
_BASELINE |= {"sse", "sse2", "multibytenop", "cet_ibt"}
_IMMEDIATES = {v for name, v in vars(OpKind).items() if name.startswith("IMMEDIATE")}
_STRINGS = (OpKind.MEMORY_SEG_RSI, OpKind.MEMORY_ESRDI)


@dataclass(frozen=True, slots=True)
class Immediate:
    """Sign-extended where the instruction does so. A jump's is the address of its target."""

    value: int
    bits: int = 64


@dataclass(frozen=True, slots=True)
class Memory:
    """`space` is `plain`, `image` (the displacement is an address in it) or `thread` (fs).

    With `broadcast`, the `bits` that are read fill every lane. A gather has `indexes`.
    """

    bits: int
    base: int | None
    index: int | None = None
    scale: int = 1
    displacement: int = 0
    space: str = "plain"
    broadcast: bool = False
    indexes: Vector | None = None


Operand = Register | Vector | Immediate | Memory


class Instruction(NamedTuple):
    """The name of a VEX or EVEX instruction has no leading v, and `vex` holds for both.

    `features` lie beyond plain x86-64. `mask` chooses the lanes that are written; with `zeroing`
    the others are cleared.
    """

    address: int
    following: int
    name: str
    operands: tuple[Operand, ...]
    vex: bool
    features: frozenset[str]
    raw: Any
    evex: bool = False
    mask: Vector | None = None
    zeroing: bool = False

    def __str__(self) -> str:
        return str(iced.Formatter(iced.FormatterSyntax.NASM).format(self.raw))


def _registers() -> dict[int, Register | Vector]:
    found: dict[int, Register | Vector] = {}
    for value in _names(iced.Register):
        info = iced.RegisterInfo(value)
        if iced.RegisterExt.is_gpr(value):
            start = 8 if iced.Register.AH <= value <= iced.Register.BH else 0
            found[value] = Register(info.full_register - iced.Register.RAX, 8 * info.size, start)
        elif iced.Register.XMM0 <= value <= iced.Register.ZMM31:
            found[value] = Vector(info.number, 8 * info.size)
        elif iced.RegisterExt.is_k(value):
            found[value] = Vector(FIRST_MASK + info.number, 64)
    return found


_REGISTERS = _registers()
REGISTERS = {name: _REGISTERS[v] for v, name in _names(iced.Register).items() if v in _REGISTERS}
REGISTERS |= {f"r{n}b": Register(n, 8) for n in range(8, 16)}


def _address_register(register: int) -> int | None:
    if register == iced.Register.NONE:
        return None
    found = _REGISTERS.get(register)
    if not isinstance(found, Register) or found.bits != 64:
        raise NotProvedError("unsupported addressing mode")
    return found.number


def _memory(raw: Any, absolute: bool) -> Memory:
    bits = 8 * iced.MemorySizeExt.size(raw.memory_size)
    if raw.memory_base == iced.Register.RIP and not absolute:
        return Memory(bits, None, None, 1, raw.ip_rel_memory_address, "image", raw.is_broadcast)
    indexes = _REGISTERS.get(raw.memory_index)
    indexes = indexes if isinstance(indexes, Vector) else None
    base = _address_register(raw.memory_base)
    index = None if indexes else _address_register(raw.memory_index)
    space = "image" if absolute else "plain"
    if raw.segment_prefix == iced.Register.FS:
        space = "thread"
    displacement = to_signed(raw.memory_displacement, 64)  # iced scales a compressed one
    scale = raw.memory_index_scale
    return Memory(bits, base, index, scale, displacement, space, raw.is_broadcast, indexes)


def _operand(raw: Any, position: int, absolute: bool) -> Operand:
    kind = raw.op_kind(position)
    if kind == OpKind.REGISTER and raw.op_register(position) in _REGISTERS:
        return _REGISTERS[raw.op_register(position)]
    if kind in _IMMEDIATES:
        return Immediate(raw.immediate(position))
    if kind == OpKind.NEAR_BRANCH64:
        return Immediate(raw.near_branch_target)
    if kind == OpKind.MEMORY:
        return _memory(raw, absolute)
    if kind in _STRINGS:
        base = RSI if kind == OpKind.MEMORY_SEG_RSI else RDI
        return Memory(8 * iced.MemorySizeExt.size(raw.memory_size), base)
    raise NotProvedError("unsupported operand")


def _is_absolute(image: Sections, raw: Any, offsets: Any) -> bool:
    """Check that only addresses are relocated: any other field would depend on the linker."""
    absolute = False
    for address in sorted(image.patches.keys() & range(raw.ip - 7, raw.next_ip)):
        kind, offset = image.patches[address], address - raw.ip
        if offset <= -4 and kind != "unknown":
            continue
        if offsets.displacement_size >= 4 and offset == offsets.displacement_offset:
            wanted = "relative" if raw.memory_base == iced.Register.RIP else "absolute"
        elif raw.op0_kind == OpKind.NEAR_BRANCH64 and offset == raw.len - 4 > 0:
            wanted = "relative"
        else:
            wanted = None
        if kind != wanted:
            raise NotProvedError("unsupported relocation")
        absolute = kind == "absolute"
    return absolute


def _leaves_its_section(image: Sections, raw: Any) -> bool:
    """Whether an address that no linker will mend points out of an object's section."""
    if image.is_library or image.patches.keys() & range(raw.ip, raw.next_ip):
        return False
    if raw.op0_kind == OpKind.NEAR_BRANCH64:
        return image.segment(raw.near_branch_target) is not image.segment(raw.ip)
    return bool(raw.is_ip_rel_memory_operand) and (
        image.segment(raw.ip_rel_memory_address, 0) is not image.segment(raw.ip)
    )


def decode(image: Sections, address: int) -> Instruction:
    segment = image.segment(address)
    if segment is None or not segment.executable:
        raise NotProvedError("control leaves the code of this object")
    start = address - segment.start
    # Vendors differ on jumps with a size prefix. As AMD reads them, they are 16-bit, and refused.
    code = bytes(segment.data[start : start + 15])
    decoder = iced.Decoder(64, code, iced.DecoderOptions.AMD, ip=address)
    raw = decoder.decode()
    if raw.is_invalid:
        raise NotProvedError("the next bytes are no instruction")
    name = _MNEMONICS[raw.mnemonic]
    evex = raw.encoding == iced.EncodingKind.EVEX
    vex = (evex or raw.encoding == iced.EncodingKind.VEX) and name.startswith("v")
    try:
        absolute = bool(image.patches) and _is_absolute(
            image, raw, decoder.get_constant_offsets(raw)
        )
        if _leaves_its_section(image, raw):
            raise NotProvedError("an address outside its section")
        count = 0 if name == "nop" else raw.op_count
        operands = tuple(_operand(raw, i, absolute) for i in range(count))
        if (
            raw.encoding not in _ENCODINGS
            or (evex and not vex)
            or raw.has_lock_prefix
            or (raw.is_vsib and code[0] not in (0x62, 0xC4))  # a prefix could shorten its addresses
            or raw.has_repne_prefix
            or raw.segment_prefix == iced.Register.GS
            or (raw.segment_prefix == iced.Register.FS and raw.memory_base == iced.Register.RIP)
            or (raw.is_string_instruction and raw.has_segment_prefix)
        ):
            raise NotProvedError("unsupported prefix")
    except NotProvedError as error:
        raise NotProvedError(f"{error} in `{raw}`") from None
    if raw.is_string_instruction:
        name = ("rep " if raw.has_rep_prefix else "string ") + name[:4]
    features = frozenset(_FEATURES[f] for f in raw.cpuid_features()) - _BASELINE
    mask = Vector(FIRST_MASK + raw.op_mask - iced.Register.K0, 64) if raw.has_op_mask else None
    masking = evex, mask, raw.zeroing_masking
    name = name.removeprefix("v") if vex else name
    return Instruction(address, raw.next_ip, name, operands, vex, features, raw, *masking)
