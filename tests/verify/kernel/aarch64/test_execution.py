"""The ABI, memory, constant time and linking on AArch64: each with a routine of one fault."""

from dataclasses import replace

import pytest

import arm_code
from copying import COPY, TARGET
from limbsmith import toolchain
from limbsmith.contract import Argument
from limbsmith.verify.kernel.algebra.graph import COUNT, POINTER, Graph
from limbsmith.verify.kernel.execution import counts
from searching import prove_routines

# Each text runs with a in x2 and x3, and must leave 0 in x4, which is added to the result.
FRAME = "{name}: ldp x2, x3, [x1]; mov x4, #0\n{text}\nadd x2, x2, x4; stp x2, x3, [x0]; ret\n"
DATA = """
.section .rodata; .balign 16; zeros: .quad 0, 0, 0, 19; .globl shared; shared: .quad 0
.section .rodata.bytes,"a"; loose: .quad 0
.section .rodata.cst8,"aM",%progbits,8; .balign 8; .Lfirst: .quad 19; .Lsecond: .quad 0; .quad 0
.data; .balign 8; variable: .quad 0
.section .text.far,"ax"; .balign 4; far: ret
"""
CALL = "stp x29, x30, [sp, #-16]!; {}; ldp x29, x30, [sp], #16"
GUARD = "adrp x6, :got:__stack_chk_guard; ldr x6, [x6, :got_lo12:__stack_chk_guard]; ldr x5, [x6]"

RIGHT = [
    "nop",
    "hint #34",
    "stp x19, x28, [sp, #-32]!; mov x19, #1; mov x28, #2; ldp x19, x28, [sp], #32",
    "fmov x5, d8; movi v8.2d, #0; fmov d8, x5",
    "mov v15.d[1], x2; movi v16.2d, #0; mov x16, x2; mov x17, x2",
    "hint #25; " + CALL.format("bl far") + "; hint #29",
    "mov x5, sp; sub x6, sp, #64; and sp, x6, #-32; str xzr, [sp]; ldr x4, [sp]; mov sp, x5",
    "mov x5, #3; 1: subs x5, x5, #1; b.ne 1b; tbnz x5, #0, 1b; mov x4, x5",
    "stp x2, xzr, [sp, #-16]!; mov x5, sp; orr x5, x5, #8; orr x5, x5, #8; ldr x4, [x5]"
    "; add sp, sp, #16",
    "adrp x5, zeros; ldr x4, [x5, :lo12:zeros]",
    "adrp x5, shared; add x5, x5, :lo12:shared; ldur x4, [x5, #-16]",
    "adrp x5, zeros; ldr x4, [x5, :lo12:zeros+8]",
    "adrp x5, loose; add x5, x5, :lo12:loose; ldr x4, [x5]",
    "adrp x5, .Lsecond; ldr x4, [x5, :lo12:.Lsecond]",
    "adrp x5, :got:shared; ldr x5, [x5, :got_lo12:shared]; ldr x4, [x5]",
    "adr x5, zeros; ldr x4, [x5]; ldr x6, zeros; add x4, x4, x6",
    f"{GUARD}; ldr x7, [x6]; subs x4, x5, x7; b.ne far",
]
FAULTS = [
    ("mov x19, #0", "does not preserve x19"),
    ("mov x29, sp", "does not preserve x29"),
    ("mov w28, w28", "does not preserve x28"),
    ("movi v8.2d, #0", "does not preserve d8"),
    ("mov v15.s[1], w2", "does not preserve d15"),
    ("mov x18, #0", "uses x18"),
    ("mov x5, x18", "uses x18"),
    ("mov x30, x2", "depends on secret data"),
    ("add x30, x30, #4", "jumps to an unknown place"),
    ("sub sp, sp, #16", "jumps to an unknown place"),
    ("str x2, [sp, #-8]", "writes outside its stack frame"),
    ("ldr x5, [sp]", "reads outside its stack frame"),
    ("str x2, [sp, #-8]!; add sp, sp, #8; sub sp, sp, #8; ldr x5, [sp], #8", "not aligned to 16"),
    ("str xzr, [sp, #-16]!; add sp, sp, #16; sub sp, sp, #16; ldr x4, [sp], #16", "undefined"),
    (
        "stp xzr, xzr, [sp, #-16]!; mov x5, sp; orr x5, x5, #16; ldr x4, [x5]; ldr x5, [sp], #16",
        "outside its stack",
    ),
    ("hint #25", "jumps to an unknown place"),
    ("hint #29", "was not signed"),
    ("hint #25; hint #31", "was not signed"),
    ("hint #25; sub sp, sp, #16; hint #29; add sp, sp, #16", "was not signed"),
    ("hint #25; .inst 0xd65f0bff /* retaa */", "needs pauth"),
    ("ldr x5, [x1, #16]", "outside a"),
    ("ldr q0, [x1, #8]", "outside a"),
    ("str x2, [x1]", "writes to its input"),
    (".inst 0xa9401425 /* ldp x5, x5, [x1] */", "no instruction"),
    (".inst 0xb8804421 /* ldrsw x1, [x1], #4 */", "no defined effect"),
    ("adc x4, x4, xzr", "undefined"),
    ("mov x4, x9", "undefined"),
    ("cbz x2, 1f; 1:", "the branch depends on secret data"),
    ("tbnz x3, #63, 1f; 1:", "the branch depends on secret data"),
    ("cmp x2, x3; b.lo 1f; 1:", "the branch depends on secret data"),
    ("and x5, x2, #8; ldr x6, [x1, x5]", "an address depends on secret data"),
    ("and x5, x2, #4; adr x6, 1f; add x6, x6, x5; br x6; 1: nop", "depends on secret data"),
    ("fmov d0, x2; tbl v0.8b, {v0.16b}, v0.8b", "a permutation depends on data"),
    ("udiv x5, x2, x3", "unknown instruction"),
    ("fmov d0, x2; fadd d0, d0, d0", "unknown instruction"),
    ("svc #0", "unknown instruction"),
    ("mrs x5, tpidr_el0", "unsupported operand"),
    ("adrp x5, zeros+24; ldr x4, [x5, :lo12:zeros+24]", "r is wrong"),
    ("adrp x5, zeros; ldr x4, [x5, :lo12:zeros+16]", "other than its page"),
    ("adrp x5, zeros; ldr x4, [x5]", "not a fixed offset"),
    ("adrp x5, loose; ldr x4, [x5, :lo12:loose]", "unsupported relocation"),
    ("adrp x5, variable; ldr x4, [x5, :lo12:variable]", "not a constant"),
    ("adrp x5, .Lsecond; add x5, x5, :lo12:.Lsecond; ldr x4, [x5, #8]", "not a constant"),
    ("add x5, sp, :lo12:zeros+8", "unsupported relocation"),
    ("movz x4, #:abs_g0_nc:zeros", "unsupported relocation"),
    (".inst 0x90000005 /* adrp x5, . */", "outside its section"),
    (".inst 0x14100000 /* b .+0x400000 */", "outside its section"),
    (CALL.format("mov x16, #0; bl far; mov x4, x16"), "undefined"),
    (CALL.format("cmn xzr, xzr; bl far; cset x4, cs"), "undefined"),
    (CALL.format("bl elsewhere"), "has no contract"),
]


def reasons(texts, folder, routine=COPY):
    names = [f"f{i}" for i in range(len(texts))]
    parts = (
        f".globl {x}; " + FRAME.format(name=x, text=y) for x, y in zip(names, texts, strict=True)
    )
    objects = {"f.S": arm_code.assemble("".join(parts) + DATA, folder)}
    routines = [replace(routine, symbol=name) for name in names]
    return [x.reason for x in prove_routines(objects, routines, TARGET, [], baseline=[])]


def test_right_routines_are_proved(tmp_path):
    assert dict(zip(RIGHT, reasons(RIGHT, tmp_path), strict=True)) == dict.fromkeys(RIGHT, "")


def test_each_fault_is_named(tmp_path):
    found = zip(FAULTS, reasons([text for text, _ in FAULTS], tmp_path), strict=True)
    assert [(text, reason) for (text, wanted), reason in found if wanted not in reason] == []


def test_compiled_c_may_use_x18(tmp_path):
    assert reasons(["mov x18, #0; mov x4, x18"], tmp_path, replace(COPY, style="c")) == [""]


@pytest.mark.parametrize(
    ("step", "proved"), [("sub x2, x2, #1; cbnz x2, 1b", True), ("subs w2, w2, #1; b.ne 1b", False)]
)
def test_a_loop_runs_as_often_as_its_count_says(tmp_path, step, proved):
    """It also keeps the address of a constant from round to round."""
    text = f""".globl f; f: ldp x3, x4, [x1]; cbz x2, 2f; adrp x5, zeros; add x5, x5, :lo12:zeros
    1: ldr x6, [x5]; add x3, x3, x6; {step}
    2: stp x3, x4, [x0]; ret{DATA}"""
    counted = replace(COPY, arguments=(*COPY.arguments, Argument("n", "count", 8)))
    (verdict,) = prove_routines({"f.S": arm_code.assemble(text, tmp_path)}, [counted], TARGET, [])
    assert verdict.proved == proved, verdict.reason


@pytest.mark.parametrize("flag", ["-mbranch-protection=standard", "-fstack-protector-all", "-O0"])
def test_hardened_and_unoptimised_c(tmp_path, flag):
    text = "void f(long *r, const long *a) { volatile long t[2] = {a[0], a[1]}; COPY; }"
    (tmp_path / "f.c").write_text(text.replace("COPY", "r[0] = t[0]; r[1] = t[1]"))
    built = toolchain.compile_object(
        tmp_path / "f.c", tmp_path / "f.o", [flag], arm_code.compiler()
    )
    (verdict,) = prove_routines({"f.S": built}, [replace(COPY, style="c")], TARGET, [])
    assert verdict.reason == ""


def test_a_signed_count_is_no_count():
    signed = Graph().symbol(("signed", "a", 0), 64, POINTER | COUNT)
    assert counts.value(signed, [(1, 0)]) is None
