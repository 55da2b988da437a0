"""Turns scheduled word ops into instructions, one op at a time."""

from collections.abc import Sequence
from dataclasses import replace

from limbsmith.compiler.codegen.aarch64.instruction_set import A64, ZERO, is_mask, is_wide
from limbsmith.compiler.codegen.shared.emitter import Emitter, Surroundings
from limbsmith.compiler.codegen.shared.operands import Instruction, Memory, Operand, Register
from limbsmith.compiler.ir.word import WORD_MAX, Op, Word

_PLAIN = {"add": "add", "sub": "sub", "and": "and", "or": "orr", "mul": "mul", "umulh": "umulh"}
_SHIFTS = {"shl": "lsl", "shr": "lsr"}
_SMALL = 1 << 12  # an addition takes less as an immediate
_PAIR_REACH = range(0, 512, 8)
_SPARE = 2  # registers to keep free when a load brings its neighbour along


def emit(ops: Sequence[Op], surroundings: Surroundings) -> list[Instruction]:
    return _Emitter(ops, surroundings).run()


class _Emitter(Emitter):
    """The flag C is a carry, or the opposite of a borrow: `inverted` says which."""

    def __init__(self, ops: Sequence[Op], surroundings: Surroundings) -> None:
        super().__init__(A64, ops, surroundings)
        self.flag: Word | None = None
        self.inverted = False

    def translate(self, op: Op) -> None:
        words = [word for word in op.operands if word.bits != 1]
        if any(word.bits == 1 and word is not self.flag for word in op.operands):
            raise AssertionError(f"{op} reads a carry that is no longer in the flag")
        match op.kind:
            case "add_carry" | "sub_borrow":
                self._carrying(op, *words)
            case "select":
                a, b = map(self._read, words)
                self._result(op, "csel", b, a, "cc" if self.inverted else "cs")
            case "is_zero":
                self.at.emit("cmp", self._read(words[0]), 1)
                self.flag, self.inverted = op.results[0], True
            case "top_bit":
                self.at.emit("cmn", word := self._read(words[0]), word)
                self._result(op, "and", word, (1 << 63) - 1)
                self.flag, self.inverted = op.results[1], False
            case "funnel":
                low, high = map(self._read, words)
                self._result(op, "extr", high, low, op.amount)
            case "swap_bytes":
                self._result(op, "rev", self._read(words[0]))
            case "add_shifted":
                self._result(op, "add", *map(self._read, words), f"lsl #{op.amount}")
            case "shl" | "shr":
                self._result(op, _SHIFTS[op.kind], self._read(words[0]), op.amount)
            case _:
                self._result(op, _PLAIN[op.kind], *self._operands(op.kind, *words))

    def _carrying(self, op: Op, a: Word, b: Word) -> None:
        subtracts = op.kind == "sub_borrow"
        carried = any(word.bits == 1 and word.high for word in op.operands)
        if carried and self.inverted != subtracts:
            raise AssertionError(f"{op} takes a carry for a borrow, or a borrow for a carry")
        mnemonic = (("add", "adc"), ("sub", "sbc"))[subtracts][carried]
        sets = not self.at.dies(op.results[1])
        up = -(b.constant or 0) & WORD_MAX
        if mnemonic == "sub" and a.constant is None and 0 < up < _SMALL:
            self._result(op, "add" + "s" * sets, self._read(a), up)  # which sets C just the same
        else:
            self._result(op, mnemonic + "s" * sets, *self._operands(mnemonic, a, b))
        if sets:
            self.flag, self.inverted = op.results[1], subtracts

    def _operands(self, kind: str, a: Word, b: Word) -> tuple[Operand, Operand]:
        if a.constant is not None and b.constant is None and not kind.startswith("s"):
            a, b = b, a
        value = b.constant
        small = kind in ("add", "sub") and value is not None and value < _SMALL
        # Beside an immediate, register 31 is the stack pointer and not zero.
        if value and a.constant != 0 and (small or (kind in ("and", "or") and is_mask(value))):
            return self._read(a), value
        return self._read(a), self._read(b)

    def _result(self, op: Op, mnemonic: str, *sources: Operand) -> None:
        """The result may take the register of an operand that dies here."""
        self.at.release_registers(op.operands)
        target = self.at.take()
        self.at.emit(mnemonic, Register(target), *sources)
        self.at.define(op.results[0], target)

    def _read(self, word: Word) -> Register:
        at = self.at
        if word.constant == 0:
            return ZERO
        if word.constant is not None and word not in at.register and at.frame.holds_constants:
            if is_wide(word.constant):
                at.home[word] = at.frame.constant(word.constant)
                at.bind(word, register := at.take())
                at.move(Register(register), at.home.pop(word))
        elif word not in at.register and word in at.home:
            pair = [word, *self._neighbour(at.home[word])]
            for each in sorted(pair, key=lambda each: at.home[each].offset):
                at.in_register(each)
                at.locked.add(each)
        return at.in_register(word)

    def _neighbour(self, home: Memory) -> list[Word]:
        """A load costs no more for two words, so take the other of the pair if there is room."""
        at, other = self.at, replace(home, offset=home.offset ^ 8)
        free = sum(name not in at.holder and name not in at.pinned for name in at.pool)
        waiting = (word for word, place in at.home.items() if place == other)
        return [word for word in waiting if word not in at.register and free > _SPARE + 1][:1]

    def stored(self, word: Word) -> Register:
        return self._read(word)

    def load_narrow(self, op: Op, address: Memory) -> None:
        register = self.at.take()
        self.at.move(Register(register), address)
        self.at.define(op.results[0], register)

    def load_selector(self, op: Op, bits: Memory, counter: Memory) -> None:
        at, (word,) = self.at, op.results
        at.bind(word, register := at.take())
        at.locked.add(word)
        left = Register(at.take())
        at.move(Register(register), bits)
        at.move(left, counter)
        at.emit("add", Register(register), Register(register), left)
        at.emit("ldurb", Register(register, 4), Memory(register, -1, 1))
        at.define(word, register)


def paired(code: Sequence[Instruction]) -> list[Instruction]:
    """Joins neighbouring loads, and neighbouring stores, of neighbouring words."""
    joined: list[Instruction] = []
    for instruction in code:
        if joined and (both := _pair(joined[-1], instruction)):
            joined[-1] = both
        else:
            joined.append(instruction)
    return joined


def _pair(first: Instruction, second: Instruction) -> Instruction | None:
    if first.mnemonic != second.mnemonic or first.mnemonic not in ("ldr", "str"):
        return None
    match first.operands, second.operands:
        case (Register(a, 8), Memory() as low), (Register(b, 8), Memory() as high):
            follows = high == replace(low, offset=low.offset + 8) and low.offset in _PAIR_REACH
            if follows and (first.mnemonic == "str" or a not in (b, low.base)):
                operands = (Register(a), Register(b), low)
                defines = first.defines | second.defines
                mnemonic = first.mnemonic[:2] + "p"
                return replace(first, mnemonic=mnemonic, operands=operands, defines=defines)
    return None
