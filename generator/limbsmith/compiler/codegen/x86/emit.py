"""Turns scheduled word ops into instructions, one op at a time."""

from collections.abc import Callable, Mapping, Sequence

from limbsmith.compiler.codegen.shared.emitter import Emitter, Surroundings
from limbsmith.compiler.codegen.shared.operands import Instruction, Memory, Operand, Register
from limbsmith.compiler.codegen.x86.instruction_set import FORMS, X86, immediate
from limbsmith.compiler.ir.word import Op, Word


def emit(ops: Sequence[Op], surroundings: Surroundings) -> list[Instruction]:
    return _Emitter(ops, surroundings).run()


class _Emitter(Emitter):
    def __init__(self, ops: Sequence[Op], surroundings: Surroundings) -> None:
        super().__init__(X86, ops, surroundings)
        self.flags: dict[str, Word] = {}
        self.zero = next((w for op in ops for w in op.operands if w.constant == 0), None)
        self.special: Mapping[str, Callable[[Op], None]] = {
            "clear": self._clear,
            "is_zero": self._is_zero,
            "to_rdx": self._to_rdx,
            "mulx": self._mulx,
            "mul_wide": self._mul,
            "mul": self._mul_low,
            "add": self._add,
            "and": self._and,
            "shl": self._shift,
            "shr": self._shift,
            "top_bit": self._shift,
            "funnel": self._funnel,
            "swap_bytes": self._swap_bytes,
        }

    def translate(self, op: Op) -> None:
        self.special.get(op.kind, self._two_address)(op)

    def finish(self, op: Op) -> None:
        self._update_flags(op)
        super().finish(op)

    def _update_flags(self, op: Op) -> None:
        """Follows which carry each flag holds, and refuses an order that would lose one."""
        flag = "O" if op.kind == "add_second" else "C"
        if any(w.bits == 1 and self.flags.get(flag) is not w for w in op.operands):
            raise AssertionError(f"{op} reads a carry that is no longer in its flag")
        for name in FORMS[op.kind].flags:
            self.flags.pop(name, None)
        carries = [word for word in op.results if word.bits == 1]
        self.flags.update(zip(flag + "O", carries, strict=False))

    def _live(self, flag: str) -> bool:
        return flag in self.flags and not self.at.dies(self.flags[flag])

    def _operand(self, word: Word, allow_immediate: bool) -> Operand:
        value = immediate(word) if allow_immediate else None
        return self.at.source(word) if value is None else value

    def _two_address(self, op: Op) -> None:
        at, form = self.at, FORMS[op.kind]
        a, b = (word for word in op.operands if word.bits != 1)
        carry = next((word for word in op.operands if word.bits == 1), None)
        if op.kind == "add_first" and not self._live("O"):
            form = FORMS["add_carry"]
        mnemonic = form.mnemonic
        if form.swapped and self._tie_merit(b) > self._tie_merit(a):
            a, b, mnemonic = b, a, form.swapped
        if form.carried and carry and carry.high:
            mnemonic = form.carried
        source = self._operand(b, form.immediate)
        target = at.destination(a)
        at.emit(mnemonic, target, target if a is b else source)
        at.define(op.results[0], target.name)

    def _tie_merit(self, word: Word) -> int:
        """Which of two commuting operands should be overwritten."""
        at = self.at
        if word.constant is not None:
            return 0 if immediate(word) is not None or at.frame.holds_constants else 2
        if at.reusable(word):
            return 4 if at.register[word] in at.pool else 3
        return 1 if word in at.register else 2

    def _add(self, op: Op) -> None:
        at = self.at
        a, b = sorted(op.operands, key=lambda word: word.constant is not None)
        both = a in at.register and (b in at.register or immediate(b) is not None)
        needs_copy = both and not at.reusable(a) and not at.reusable(b)
        if not (needs_copy or self._live("C") or self._live("O")):
            self.flags.clear()
            return self._two_address(op)
        base, offset = at.in_register(a).name, immediate(b)
        index = at.in_register(b).name if offset is None else ""
        return self._three_address(op, "lea", Memory(base, offset or 0, 0, index))

    def _three_address(self, op: Op, mnemonic: str, *sources: Operand, width: int = 8) -> None:
        """The result may take the register of an operand that dies here."""
        self.at.release_registers(op.operands)
        target = self.at.take()
        self.at.emit(mnemonic, Register(target, width), *sources)
        self.at.define(op.results[0], target)

    def _mul_low(self, op: Op) -> None:
        a, b = sorted(op.operands, key=lambda word: word.constant is not None)
        if b.constant in (3, 5, 9) and b.constant and a in self.at.register:
            base = self.at.register[a]
            return self._three_address(op, "lea", Memory(base, 0, 0, base, b.constant - 1))
        if (value := immediate(b)) is not None:
            return self._three_address(op, "imul", self.at.source(a), value)
        return self._two_address(op)

    def _and(self, op: Op) -> None:
        a, b = op.operands
        if b.constant != 0xFFFFFFFF:
            return self._two_address(op)
        return self._three_address(op, "mov", Register(self.at.in_register(a).name, 4), width=4)

    def _shift(self, op: Op) -> None:
        at, (word,) = self.at, op.operands
        if op.kind == "shl" and op.amount == 1 and word in at.register:
            base = at.register[word]
            return self._three_address(op, "lea", Memory(base, 0, 0, base))
        target = at.destination(word)
        at.emit(FORMS[op.kind].mnemonic, target, 63 if op.kind == "top_bit" else op.amount)
        return at.define(op.results[0], target.name)

    def _funnel(self, op: Op) -> None:
        at, (tied, other) = self.at, op.operands
        mnemonic, amount = "shrd", op.amount
        if at.reusable(other) and not at.reusable(tied):
            tied, other, mnemonic, amount = other, tied, "shld", 64 - amount
        source = at.in_register(other)
        target = at.destination(tied)
        at.emit(mnemonic, target, source, amount)
        at.define(op.results[0], target.name)

    def _swap_bytes(self, op: Op) -> None:
        target = self.at.destination(op.operands[0])
        self.at.emit(FORMS[op.kind].mnemonic, target)
        self.at.define(op.results[0], target.name)

    def _clear(self, op: Op) -> None:
        at, zero = self.at, self.zero
        register = (zero and at.register.get(zero)) or at.take()
        at.emit("xor", Register(register, 4), Register(register, 4))
        if zero and not at.dies(zero):
            at.bind(zero, register)

    def _is_zero(self, op: Op) -> None:
        self.at.emit("cmp", self.at.source(op.operands[0]), 1)

    def _to_rdx(self, op: Op) -> None:
        self.at.copy(op.operands[0], "rdx")
        self.at.bind(op.results[0], "rdx")

    def _mulx(self, op: Op) -> None:
        at, (low, high) = self.at, op.results
        source = at.source(op.operands[1])
        at.release_registers(op.operands[1:])
        at.locked = set(op.results)  # a spilled source keeps its register until the mulx
        for word in op.results:
            at.bind(word, at.take())
        at.emit("mulx", Register(at.register[high]), Register(at.register[low]), source)
        at.code[-1].defines = {word: at.register[word] for word in op.results}

    def _mul(self, op: Op) -> None:
        at = self.at
        a, b = sorted(op.operands, key=lambda w: (at.register.get(w) != "rax", w.constant is None))
        in_place = at.register.get(a) == "rax"
        for fixed in ("rax", "rdx"):
            word = at.holder.get(fixed)
            if word and not (at.dies(word) and (fixed == "rdx" or word is a)):
                register = at.take()
                at.copy(word, register)
                at.bind(word, register)
        source = Register("rax") if a is b else at.source(b)
        if not in_place:
            at.copy(a, "rax")
        at.emit("mul", source)
        at.define(op.results[0], "rax")
        at.define(op.results[1], "rdx")

    def load_narrow(self, op: Op, address: Memory) -> None:
        self._three_address(op, "mov" if address.width == 4 else "movzx", address, width=4)

    def load_selector(self, op: Op, bits: Memory, counter: Memory) -> None:
        at, register = self.at, self.at.take()
        at.emit("mov", Register(register), bits)
        at.emit("add", Register(register), counter)
        at.emit("movzx", Register(register, 4), Memory(register, -1, 1))
        at.define(op.results[0], register)
