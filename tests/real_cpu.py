"""Runs x86 instructions on this CPU and by the prover's rules, and compares all that they touch.

A rule runs once on unknowns. The nodes that it makes are then evaluated for each operand set,
so the graph's simplifications are tested too. Bits that a rule calls undefined are not compared.
"""

import random
import struct
from dataclasses import dataclass
from pathlib import Path

from limbsmith import toolchain
from limbsmith.verify.kernel.algebra.graph import POINTER, UNDEFINED, Graph, compute
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.execution.instruction_set import Register, Vector
from limbsmith.verify.kernel.execution.sections import Segment
from limbsmith.verify.kernel.execution.state import Region, State, gather, scatter
from limbsmith.verify.kernel.instruction_sets import load
from limbsmith.verify.kernel.verdict import NotProvedError
from limbsmith.verify.kernel.x86 import SYSTEM_V, X86_64
from limbsmith.verify.kernel.x86.decoder import FIRST_MASK, decode
from limbsmith.verify.testing.harness import Buffer, Call, Harness

REGISTERS = {"rax": 0, "rcx": 1, "rdx": 2, "rsi": 6, "r8": 8}
FLAGS = {"CF": 0, "ZF": 6, "SF": 7, "OF": 11}
# The buffer at rdi, in words: the registers, the flags, two spare, memory, then vectors and masks.
FLAG_WORD, MEMORY_WORD, VECTOR_WORD = 5, 8, 16
M = f"[rdi+{8 * MEMORY_WORD}]"
EDGES = [0, 1, 13, 2**7, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**52 - 1, 2**52, 2**63 - 1, 2**63]
EDGES += [2**64 - 2**31, 2**64 - 1, 0x0000_0005_0000_001F]


@dataclass(frozen=True)
class Rig:
    """The vector and mask registers that cases may use, by their names."""

    vectors: tuple[str, ...] = ()

    @property
    def places(self):
        """For each, its name, the prover's view of it, and its offset in the buffer."""
        offset = 8 * VECTOR_WORD
        for name in self.vectors:
            yield name, X86_64.registers[name], offset
            offset += X86_64.registers[name].bits // 8

    @property
    def words(self):
        return VECTOR_WORD + sum(vector.bits // 64 for _, vector, _ in self.places)

    def function(self, number, text):
        moves = [("mov", name, f"[rdi+{8 * i}]") for i, name in enumerate(REGISTERS)]
        for name, vector, offset in self.places:
            move = "kmovq" if vector.number >= FIRST_MASK else "vmovups"
            moves.append((move, name, f"[rdi+{offset}]"))
        flags = f"qword ptr [rdi+{8 * FLAG_WORD}]"
        lines = [f".globl case{number}", f"case{number}:", f"push {flags}", "popfq"]
        lines += [f"{move} {register}, {place}" for move, register, place in moves]
        lines += [f"start{number}:", text, f"stop{number}:"]
        lines += [f"{move} {place}, {register}" for move, register, place in moves]
        return "\n".join([*lines, "pushfq", f"pop {flags}", "ret", ""])

    def assemble(self, cases, folder):
        text = "".join(self.function(i, case) for i, case in enumerate(cases))
        source = folder / "cases.S"
        source.write_text(f'.intel_syntax noprefix\n{text}.section .note.GNU-stack,"",@progbits\n')
        return toolchain.compile_object(source, folder / "cases.o")

    def follow(self, code, given=None):
        """The graph, and the node for each word of the buffer and for each flag afterwards.

        The buffer starts as unknowns, or as the words `given`.
        """
        graph = Graph()
        state = State(graph, Image(Path(), X86_64), X86_64, SYSTEM_V)
        unknowns = (graph.symbol(("word", i), 64) for i in range(self.words))
        words = list(map(graph.constant, given) if given else unknowns)
        data = [byte for word in words for byte in scatter(word, 8)]
        for i, register in enumerate(REGISTERS.values()):
            state.registers[register] = words[i]
        for name, bit in FLAGS.items():
            state.flags[name] = lambda bit=bit: graph.field(words[FLAG_WORD], bit, 1)
        for _, vector, offset in self.places:
            state.vectors[vector.number] = data[offset : offset + vector.bits // 8]
        state.registers[7] = graph.pointer("buffer")
        state.regions["buffer"] = Region(8 * VECTOR_WORD, True)
        state.memory["buffer"] = dict(enumerate(data[: 8 * VECTOR_WORD]))
        for instruction in code:
            assert X86_64.step(state, instruction, X86_64.features) is None
        after = {i: state.registers[register] for i, register in enumerate(REGISTERS.values())}
        data = state.load(graph.pointer("buffer", 8 * MEMORY_WORD), 64)
        data += [x for _, v, _ in self.places for x in state.vectors[v.number][: v.bits // 8]]
        after |= {
            MEMORY_WORD + i // 8: gather(graph, data[i : i + 8]) for i in range(0, len(data), 8)
        }
        assert not any(node.taint & UNDEFINED for node in after.values())
        return graph, after | {name: state.flag(name) for name in FLAGS if name in state.flags}

    def holds(self, instruction):
        """Whether the instruction names no register but those that are compared."""
        vectors = [vector.number for _, vector, _ in self.places]
        return all(
            x.number in (vectors if isinstance(x, Vector) else REGISTERS.values())
            for x in instruction.operands
            if isinstance(x, Register | Vector)
        )

    def is_case(self, code):
        """Whether the prover follows this instruction, and it touches only what is compared."""
        try:
            instruction = decoded(code)
            _, after = self.follow([instruction])
        except (NotProvedError, AssertionError):
            return False
        return self.holds(instruction) and not any(x.taint & POINTER for x in after.values())

    def operands(self, rng):
        edges = [*EDGES, rng.getrandbits(64)]
        words = [rng.choice([rng.choice(edges), rng.getrandbits(64)]) for _ in range(self.words)]
        words[FLAG_WORD] = sum(rng.getrandbits(1) << bit for bit in FLAGS.values())
        return words

    def compare(self, cases, count, folder, known=False):
        """With `known`, a rule that needs a constant count or mask is run on each operand set."""
        built, rng = self.assemble(cases, folder), random.Random(0)
        symbols, layout = [f"case{number}" for number in range(len(cases))], f"<{self.words}Q"
        harness, image = Harness.build([built], symbols, folder, toolchain.compiler()), load(built)
        trials = [self.operands(rng) for _ in range(count)]
        buffers = [Buffer(struct.pack(layout, *words)) for words in trials]
        outcomes = iter(harness.run([Call(name, (x,)) for name in symbols for x in buffers]))
        for number, case in enumerate(cases):
            code = list(instructions(image, number))
            try:
                general = self.follow(code)
            except NotProvedError:
                if not known:
                    raise
                general = None
            for words, buffer in zip(trials, buffers, strict=True):
                real = dict(enumerate(struct.unpack(layout, next(outcomes).after[buffer])))
                real |= {name: real[FLAG_WORD] >> bit & 1 for name, bit in FLAGS.items()}
                graph, after = general or self.follow(code, words)
                values = evaluate(graph, words)
                for place, node in after.items():
                    assert values[node] == real[place], f"{case}: {place}, given {words}"


def decoded(code):
    return decode(Image(Path(), X86_64, segments=[Segment(0, bytearray(code), True, 1)]), 0)


def as_case(code, raw):
    return ".byte " + ", ".join(map(str, code[: raw.len])) + f" /* {raw} */"


def instructions(image, number):
    address = image.symbols[f"start{number}"]
    while address < image.symbols[f"stop{number}"]:
        yield decode(image, address)
        address = decode(image, address).following


def evaluate(graph, words):
    values = {}
    for node in graph.nodes:
        if node.op == "constant":
            values[node] = node.data
        elif node.op == "symbol" and not node.taint & UNDEFINED:
            values[node] = words[node.data[0][1]]
        elif node.args and all(arg in values for arg in node.args):
            values[node] = compute(node.op, [values[arg] for arg in node.args], node.data)
            assert node.bits > 999 or 0 <= values[node] < 1 << node.bits
    return values
