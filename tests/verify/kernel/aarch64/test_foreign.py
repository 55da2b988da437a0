"""`limbsmith prove` on AArch64 objects: a kernel written for these tests, and s2n-bignum's."""

import shutil

import pytest

import arm_code
import limbsmith
import needs
from limbsmith import toolchain
from limbsmith.measure import libraries

P = 2**128 - 159
# Two limbs modulo 2^128 - 159: the product, then three folds.
MUL = """
ldp x3, x4, [x1]; ldp x5, x6, [x2]
mul x7, x3, x5; umulh x8, x3, x5; mul x9, x4, x6; umulh x10, x6, x4
mul x11, x3, x6; umulh x12, x3, x6; adds x8, x8, x11; adcs x9, x9, x12; adc x10, x10, xzr
mul x11, x4, x5; umulh x12, x4, x5; adds x8, x8, x11; adcs x9, x9, x12; cinc x10, x10, cs
adrp x13, delta; ldr x13, [x13, :lo12:delta]
mul x11, x9, x13; umulh x12, x9, x13; mul x14, x10, x13; umulh x18, x10, x13
adds x7, x7, x11; adcs x8, x8, x12; adc x18, x18, xzr
adds x8, x8, x14; adc x18, x18, xzr
mul x11, x18, x13; adds x7, x7, x11; adcs x8, x8, xzr
csel x11, x13, xzr, cs; add x7, x7, x11
stp x7, x8, [x0]
"""
DROPPED = MUL.replace("add x7, x7, x11", "nop")


def build(folder, body, form="object"):
    heading = "" if form == "local" else ".globl f"
    data = ".section .rodata; .balign 8; delta: .quad 159"
    built = arm_code.assemble(f"{heading}\n.type f, %function\nf: {body}\nret\n{data}", folder)
    if form == "library":
        command = [*arm_code.runner().command, "-shared", "-Wl,--no-as-needed", built]
        toolchain.run([*command, "-o", built := built.with_suffix(".so")])
    return built


@pytest.mark.parametrize("form", ["object", "library"])
def test_a_right_kernel_is_proved(tmp_path, form):
    finding = limbsmith.prove(build(tmp_path, MUL, form), "f", "mul", str(P))
    assert (finding.outcome, finding.output_bound, finding.aliasing) == ("proved", 2**128 - 1, True)
    assert finding.to_json()["architecture"] == "aarch64"


@pytest.mark.parametrize(
    "form", ["object", *(pytest.param(x, marks=pytest.mark.slow) for x in ("local", "library"))]
)
def test_a_dropped_carry_gets_an_input_that_is_confirmed_by_running(tmp_path, form):
    arm_code.runner()
    finding = limbsmith.prove(build(tmp_path, DROPPED, form), "f", "mul", str(P))
    failure = finding.failure
    assert finding.outcome == "wrong"
    assert "adcs x8, x8, xzr" in finding.reason
    assert failure.expected == failure.inputs["a"] * failure.inputs["b"] % P != failure.got % P


def test_without_qemu_the_input_is_called_unconfirmed(tmp_path, monkeypatch):
    needs.cpu("x86-64")
    built, which = build(tmp_path, DROPPED), shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if "qemu" in name else which(name))
    finding = limbsmith.prove(built, "f", "mul", str(P))
    assert (finding.outcome, finding.failure.got) == ("wrong", None)
    assert "not confirmed" in finding.reason
    assert "qemu-user" in finding.reason


@pytest.mark.matrix
def test_s2n_bignum(tmp_path):
    needs.tool("cargo")
    folder = libraries._crate(tmp_path / "crate") / libraries._S2N_FOLDER
    (tmp_path / "openssl").mkdir()
    (tmp_path / "openssl" / "boringssl_prefix_symbols_asm.h").touch()
    flags = [f"-I{folder / 'include'}", f"-I{tmp_path}"]
    rows = [
        ("curve25519", "p25519", "2^255-19", ("mul", "sqr"), None),
        ("p256", "p256", "nistp256", ("montmul", "montsqr"), "p"),
        ("p384", "p384", "nistp384", ("montmul", "montsqr"), "p"),
    ]
    for place, name, prime, ops, bound in rows:
        for op in ops:
            source = folder / "arm" / place / f"bignum_{op}_{name}_alt.S"
            built = toolchain.compile_object(source, tmp_path / "f.o", flags, arm_code.compiler())
            finding = limbsmith.prove(built, source.stem, op, prime, input_bound=bound)
            assert finding.output_bound == finding.prime.p - 1
