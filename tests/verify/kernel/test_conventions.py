"""Execution follows the ABI and the instruction set that it is given."""

from dataclasses import dataclass, replace
from pathlib import Path

import pytest

import needs
from limbsmith import toolchain
from limbsmith.contract import Argument, Bound, Element, Routine
from limbsmith.spec import Prime, Target
from limbsmith.verify.kernel.algebra.graph import IMAGE
from limbsmith.verify.kernel.execution.abi import Abi
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.execution.instruction_set import Transfer
from limbsmith.verify.kernel.execution.sections import Segment
from limbsmith.verify.kernel.execution.state import STACK, gather, scatter
from limbsmith.verify.kernel.x86 import SYSTEM_V, WIN64, X86_64
from searching import RoutineProof, prove_routines

TARGET = Target("t", "t", Prime(61, 1))
WORD = Bound.of_value(2**64 - 1)
R, A = Argument("r", "out", 8), Argument("a", "in", 8)
COPY = Routine(
    "f",
    "reduce",
    "f.c",
    "calls",
    (R, A),
    (Element("a", "a", WORD),),
    (Element("r", "r", WORD),),
    "proved",
)
UNUSED = tuple(Argument(f"u{i}", "word", 8) for i in range(6))
LONG = replace(COPY, symbol="g", source="g.c", style="c", arguments=(*UNUSED, R, A))


@pytest.mark.parametrize(("abi", "attribute"), [(SYSTEM_V, "sysv_abi"), (WIN64, "ms_abi")])
@pytest.mark.parametrize(
    ("call", "reason"),
    [("r, a", ""), ("a, r", "writes to its input a"), ("r, a + 1", "outside a")],
)
def test_arguments_on_the_stack(tmp_path, abi, attribute, call, reason):
    needs.cpu("x86-64")
    start = f"__attribute__(({attribute})) void"
    g = f"{start} g({', '.join(f'long u{i}' for i in range(6))}, long *r, long *a)"
    (tmp_path / "g.c").write_text(f"{g} {{ *r = *a; }}\n")
    body = f"g(0, 0, 0, 0, 0, 0, {call});"
    (tmp_path / "f.c").write_text(f"{g};\n{start} f(long *r, long *a) {{ {body} }}\n")
    objects = {
        x: toolchain.compile_object(tmp_path / x, tmp_path / f"{x}.o") for x in ("f.c", "g.c")
    }
    caller, callee = prove_routines(objects, [COPY, LONG], TARGET, [], abi=abi)
    assert callee.proved
    assert caller.proved == (not reason)
    assert reason in caller.reason


@pytest.mark.parametrize(
    ("after", "reason"),
    [("", ""), ("mov rax, [rsp+8]; mov rax, [rax]", "an address depends on something undefined")],
)
def test_a_callee_may_overwrite_its_arguments_on_the_stack(tmp_path, after, reason):
    needs.cpu("x86-64")
    (tmp_path / "f.S").write_text(
        ".intel_syntax noprefix\n.globl f, g\n"
        f"f: push rax; push rsi; push rdi; call g; {after}; add rsp, 24; ret\n"
        "g: mov rax, [rsp+16]; mov rax, [rax]; mov rcx, [rsp+8]; mov [rcx], rax; ret\n"
    )
    objects = {"f.c": toolchain.compile_object(tmp_path / "f.S", tmp_path / "f.o")}
    caller, _ = prove_routines(objects, [COPY, replace(LONG, source="f.c")], TARGET, [])
    assert caller.proved == (not reason)
    assert reason in caller.reason


@dataclass
class Line:
    following: int
    words: list[str]

    def __str__(self):
        return " ".join(self.words)


def toy_step(state, line, features):
    """A load-store machine whose calls use a link register."""
    graph, registers = state.graph, state.registers
    name, *operands = line.words
    x, y, *_ = (*map(int, operands), 0, 0)
    if name == "call":
        return Transfer("call", graph.pointer(IMAGE, x))
    if name == "ret":
        return Transfer("return")
    if name == "load":
        registers[x] = gather(graph, state.load(registers[y], 8))
    elif name == "store":
        state.store(registers[y], scatter(registers[x], 8))
    else:
        state.move_stack(graph.pointer(STACK, state.stack_offset + x))
    return None


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("load 2 1; store 2 0; ret", ""),
        ("grow -16; store 4 5; call 6; load 4 5; grow 16; ret; load 2 1; store 2 0; ret", ""),
        ("load 3 1; store 3 0; ret", "does not preserve x3"),
        ("load 2 1; store 2 0; grow -16; ret", "jumps to an unknown place"),
        ("load 4 1; store 4 0; ret", "the jump depends on secret data"),
        ("store 2 5; ret", "writes outside its stack frame"),
        ("load 2 4; ret", "reads its caller's code"),
    ],
)
def test_another_instruction_set(program, reason):
    lines = [text.split() for text in program.split(";")]
    toy = replace(
        X86_64,
        general_names=tuple(f"x{i}" for i in range(6)),
        vector_names=(),
        vector_files=(),
        stack_pointer=5,
        abi=Abi("toy", arguments=(0, 1), result=0, preserved=(3,), link_register=4),
        decode=lambda _, address: Line(address + 1, lines[address]),
        step=toy_step,
    )
    code = Segment(0, bytearray(len(lines)), True, 1)
    image = Image(Path("toy"), toy, segments=[code], symbols={"f": 0})
    verdict = RoutineProof(image, replace(COPY, style="assembly"), TARGET, []).run()
    assert verdict.proved == (not reason)
    assert reason in verdict.reason
