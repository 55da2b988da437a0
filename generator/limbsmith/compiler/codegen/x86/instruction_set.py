"""x86-64 to the compiler: its registers and ABIs, and how each word op becomes an instruction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from limbsmith.compiler.codegen.shared.blocks import delayed
from limbsmith.compiler.codegen.shared.instruction_set import Abi, InstructionSet
from limbsmith.compiler.codegen.shared.operands import Instruction, Memory, Register
from limbsmith.compiler.ir.word import Op, Word, scratch_words

SYSTEM_V = Abi(
    arguments=("rdi", "rsi", "rdx", "rcx", "r8", "r9"),
    preserved=("rbx", "rbp", "r12", "r13", "r14", "r15"),
    first_on_stack=8,
    red_zone=128,
)
WIN64 = Abi(("rcx", "rdx", "r8", "r9"), ("rdi", "rsi", *SYSTEM_V.preserved), first_on_stack=40)


@dataclass(frozen=True)
class Form:
    """How an op is encoded: `mnemonic destination, source`, the destination tied to an operand.

    `carried` replaces the mnemonic when there is a carry to take in, and `swapped` when the two
    operands change places; an op without `swapped` does not commute. `flags` are those that it
    writes or clobbers, and `unit` names its timing in a cost model.
    """

    mnemonic: str
    flags: str = "CO"
    swapped: str = ""
    carried: str = ""
    immediate: bool = True
    unit: str = "alu"


FORMS = {
    "add": Form("add", flags="", swapped="add"),  # `lea` wherever a flag is live
    "sub": Form("sub"),
    "mul": Form("imul", swapped="imul", unit="imul"),
    "and": Form("and", swapped="and"),
    "or": Form("or", swapped="or"),
    "shl": Form("shl", unit="shift"),
    "shr": Form("shr", unit="shift"),
    "funnel": Form("shrd", unit="funnel"),
    "swap_bytes": Form("bswap", flags="", unit="shift"),
    "top_bit": Form("btr", unit="shift"),
    "add_carry": Form("add", swapped="add", carried="adc"),
    "sub_borrow": Form("sub", carried="sbb"),
    "add_first": Form("adcx", flags="C", swapped="adcx", immediate=False, unit="carry"),
    "add_second": Form("adox", flags="O", swapped="adox", immediate=False, unit="carry"),
    "select": Form("cmovc", flags="", swapped="cmovnc", immediate=False, unit="carry"),
    "clear": Form("xor", unit="free"),
    "is_zero": Form("cmp"),
    "mul_wide": Form("mul", unit="mul"),
    "mulx": Form("mulx", flags="", unit="mul"),
    "to_rdx": Form("mov", flags="", unit="free"),
    "load": Form("mov", flags="", unit="free"),
    "argument": Form("mov"),
    "store": Form("mov", flags="", unit="store"),
}


def immediate(word: Word) -> int | None:
    """The signed 32-bit immediate that extends to this constant, if there is one."""
    if word.constant is None:
        return None
    signed = word.constant - (word.constant >> 63 << 64)
    return signed if -(1 << 31) <= signed < 1 << 31 else None


@dataclass(frozen=True)
class X86_64(InstructionSet):
    """With `mulx`, a wide product takes one factor from rdx and leaves the flags alone."""

    mulx: bool = False

    registers = ("rax", "rcx", "r8", "r9", "r10", "r11", "rsi", "rdi", "rdx", *SYSTEM_V.preserved)
    stack_pointer = "rsp"
    arguments = SYSTEM_V.arguments[: len(WIN64.arguments)]
    scratch = ("rax", "r10")
    spare = "r8"

    def fixed(self, ops: Sequence[Op]) -> tuple[str, ...]:
        kinds = {op.kind for op in ops}
        return ("rax", "rdx") if "mul_wide" in kinds else ("rdx",) if "mulx" in kinds else ()

    def legalised(self, ops: Sequence[Op]) -> list[Op]:
        if self.mulx:
            ops = [replace(op, kind="mulx") if op.kind == "mul_wide" else op for op in ops]
        return list(delayed(ops, ("mulx",)))

    def is_held(self, op: Op) -> bool:
        return op.kind in ("mulx", "mul_wide")

    def unit(self, op: Op) -> str:
        return FORMS[op.kind].unit

    def reads_memory(self, op: Op, index: int) -> bool:
        if op.kind in ("mulx", "mul_wide", "to_rdx", "is_zero", "select"):
            return True
        return op.kind in ("sub", "sub_borrow") and index == 1

    def move(self, target: Register | Memory, source: Register | Memory | int) -> list[Instruction]:
        """A constant gets the shortest move, spelt so that all assemblers agree."""
        if isinstance(source, int) and isinstance(target, Register):
            if source < 1 << 32:
                target = Register(target.name, 4)
            elif source >= (1 << 64) - (1 << 31):
                source -= 1 << 64
        return [Instruction("mov", (target, source))]

    def repeated(
        self, body: list[Instruction], count: Register | Memory, counter: Memory
    ) -> list[Instruction]:
        in_register = isinstance(count, Register)
        return [
            Instruction("test", (count, count)) if in_register else Instruction("cmp", (count, 0)),
            Instruction("jz", ("done",)),
            Instruction(".label", ("round",)),
            *body,
            Instruction("sub", (counter, 1)),
            Instruction("jnz", ("round",)),
            Instruction(".label", ("done",)),
        ]


X86 = X86_64()


def with_rdx(scheduled: Sequence[Op]) -> list[Op]:
    """The same ops, with each change of mulx's implicit operand made an op."""
    ops: list[Op] = []
    shared: Word | None = None
    fresh = scratch_words(scheduled)
    for op in scheduled:
        if op.kind == "mulx":
            a, b = op.operands[::-1] if op.operands[1] is shared else op.operands
            if a is not shared:
                shared, rdx = a, Word(next(fresh), a.high)
                ops.append(Op("to_rdx", (rdx,), (a,), node=op.node, note=op.note))
            op = replace(op, operands=(rdx, rdx if b is a else b))
        ops.append(op)
    return ops
