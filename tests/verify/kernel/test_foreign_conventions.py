"""`limbsmith prove` on routines that hold their numbers in other ways than full, plain limbs."""

import json

import pytest
import typer

import limbsmith
import needs
from limbsmith import toolchain
from limbsmith.cli.options import Format
from limbsmith.cli.prove import command
from limbsmith.errors import InputError

P = 0xB764E94363CA830D
N0 = -pow(P, -1, 2**64) % 2**64
MONTMUL = """
mov rax, [rsi]; mul qword ptr [rdx]; mov r8, rax; mov r9, rdx
imul rax, [rip+table]; mul qword ptr [rip+table+8]
xor ecx, ecx; add r8, rax; adc r9, rdx; adc ecx, ecx
mov rax, r9; sub rax, [rip+table+8]; sbb rcx, 0; cmovc rax, r9; mov [rdi], rax
"""
# Modulo 2^31 - 1, in limbs of 16 and 15 bits.
UNSATURATED = """
#include <stdint.h>
void f(WORD *r, const WORD *a, const WORD *b) {
    uint64_t low = (uint64_t)a[0] * b[0] + 2 * (uint64_t)a[1] * b[1];
    uint64_t high = (uint64_t)a[0] * b[1] + (uint64_t)a[1] * b[0] + (low >> 16);
    low = (low & 0xffff) + (high >> 15);
    r[0] = low & 0xffff;
    r[1] = (high & 0x7fff) + (low >> 16);
}
"""


@pytest.fixture
def build(tmp_path):
    needs.cpu("x86-64")

    def built(body=MONTMUL, section=".rodata", linkage=".globl f", library=False):
        (tmp_path / "f.S").write_text(
            f".intel_syntax noprefix\n{linkage}\n.type f, @function\nf: {body}\nret\n"
            f".section {section}\ntable: .quad {N0:#x}, {P:#x}\n"
            '.section .note.GNU-stack,"",@progbits\n'
        )
        made = toolchain.compile_object(tmp_path / "f.S", tmp_path / "f.o")
        return toolchain.build_program([made], tmp_path / "f.so", ["-shared"]) if library else made

    return built


@pytest.fixture
def unsaturated(tmp_path):
    needs.cpu("x86-64")

    def built(word="uint64_t"):
        (tmp_path / "f.c").write_text(UNSATURATED)
        return toolchain.compile_object(tmp_path / "f.c", tmp_path / "f.o", [f"-DWORD={word}"])

    return built


@pytest.mark.parametrize("bound", ["p", "1*p", "2p - p", P])
def test_a_montgomery_product(build, bound):
    finding = limbsmith.prove(build(), "f", "montmul", str(P), input_bound=bound)
    assert (finding.outcome, finding.output_bound, finding.aliasing) == ("proved", P - 1, True)
    assert "for all a, b < p\n  R = 2^64\n  r < p\n" in finding.summary()


@pytest.mark.parametrize("library", [False, True])
@pytest.mark.parametrize("linkage", [".globl f", ".local f"])
def test_a_dropped_carry_is_confirmed_whatever_the_linkage(build, linkage, library):
    built = build(MONTMUL.replace("adc ecx, ecx", ""), linkage=linkage, library=library)
    finding = limbsmith.prove(built, "f", "montmul", str(P), input_bound="p")
    a, b = finding.failure.inputs.values()
    assert (finding.outcome, finding.suggestion) == ("wrong", ())
    assert finding.failure.expected == a * b * pow(2, -64, P) % P != finding.failure.got % P


@pytest.mark.parametrize("library", [False, True])
def test_writable_data_is_constant_only_when_assumed(build, library):
    asked = build(section=".data", library=library), "f", "montmul", str(P)
    finding = limbsmith.prove(*asked, input_bound="p")
    assert (finding.outcome, finding.suggestion) == ("undecided", ("--assume-constant",))
    finding = limbsmith.prove(*asked, input_bound="p", assume_constant=True)
    assert finding.proved
    assert "assumed: writable data" in finding.summary()


@pytest.mark.parametrize("library", [False, True])
@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        (".data; x: .quad x; .text; mov rax, [rip+x]; add [rdi], rax", "not a constant"),
        (".bss; x: .quad 0; .text; mov rax, [rip+x]; add [rdi], rax", "not a constant"),
        ("mov [rip+table], rax", "writes to global data"),
    ],
)
def test_the_assumption_covers_only_what_the_file_holds(build, library, extra, reason):
    built = build(MONTMUL + extra, ".data", library=library)
    finding = limbsmith.prove(built, "f", "montmul", str(P), input_bound="p", assume_constant=True)
    assert not finding.proved
    assert reason in finding.reason


@pytest.mark.parametrize("writable", [False, True])
def test_the_command_suggests_flags_that_prove(build, capsys, writable):
    built = build(section=".data" if writable else ".rodata")
    with pytest.raises(typer.Exit):
        command(built, "f", "mul", hex(P), output=Format.json)
    finding = json.loads(capsys.readouterr().out)
    flags = ["--op", "montmul", *["--assume-constant"] * writable]
    assert (finding["outcome"], finding["suggestion"]) == ("undecided", flags)
    command(built, "f", "montmul", hex(P), assume_constant=writable)
    assert "proved r = a*b/R" in capsys.readouterr().out


def test_a_routine_for_reduced_inputs_is_not_accused(build):
    add = "xor ecx, ecx; mov r9, [rsi]; add r9, [rdx]; adc ecx, ecx\n" + MONTMUL.splitlines()[-1]
    finding = limbsmith.prove(build(add), "f", "add", str(P))
    assert (finding.outcome, finding.suggestion) == ("undecided", ("--input-bound", "p"))


def test_smaller_inputs_are_no_excuse_if_results_are_not_as_small(build):
    """Modulo 2^61 - 1, the sum of two reduced numbers fits, but cannot be added to again."""
    built = build("mov rax, [rsi]; add rax, [rdx]; mov [rdi], rax")
    finding = limbsmith.prove(built, "f", "add", "2^61-1")
    assert (finding.outcome, finding.suggestion) == ("wrong", ("--input-bound", "2p"))


@pytest.mark.parametrize("bits", [32, 64])
def test_unsaturated_limbs(unsaturated, bits):
    asked = unsaturated(f"uint{bits}_t"), "f", "mul", "2^31-1"
    finding = limbsmith.prove(*asked, radix="16,15", limb_bits=18)
    assert (finding.outcome, finding.widths, finding.word_bits) == ("proved", (16, 15), bits)
    assert (finding.output_limb_bits, finding.aliasing) == (16, True)
    finding = limbsmith.prove(*asked)
    assert (finding.outcome, finding.suggestion) == ("undecided", ("--radix", "16"))


def test_limbs_that_are_too_wide_get_a_failing_input(unsaturated):
    finding = limbsmith.prove(unsaturated(), "f", "mul", "2^31-1", radix=[16, 15], limb_bits=33)
    a, b = (low + (high << 16) for low, high in finding.failure.limbs.values())
    assert finding.outcome == "wrong"
    assert finding.failure.expected == a * b % (2**31 - 1) != finding.failure.got % (2**31 - 1)


def test_any_odd_prime(build):
    built = build("mov rax, [rsi]; add rax, [rdx]; mov [rdi], rax")
    assert limbsmith.prove(built, "f", "add", "3329", input_bound="p").output_bound == 2 * 3328


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"input_bound": "q"}, "write it like p, 2"),
        ({"input_bound": "p/2"}, "write it like p, 2"),
        ({"input_bound": "-p"}, "at least 3"),
        ({"input_bound": "2*p"}, "above 2.64, which is all that the limbs hold"),
        ({"input_bound": "p", "input_bits": 60}, "not both"),
        ({"radix": "65"}, "widths of 8 to 64 bits"),
        ({"radix": "26,"}, "widths of 8 to 64 bits"),
        ({"radix": []}, "widths of 8 to 64 bits"),
        ({"limb_bits": 65}, "between 2 and 64"),
        ({"prime": "2"}, "must be odd"),
    ],
)
def test_bad_options(build, options, message):
    with pytest.raises(InputError, match=message):
        limbsmith.prove(build(), "f", "montmul", **{"prime": str(P)} | options)


def test_the_bound_on_the_inputs_is_never_rounded_up(build):
    """This subtraction adds p once, so it is wrong for a = 0 and b = p + 1."""
    body = "mov rax, [rsi]; sub rax, [rdx]; sbb rcx, rcx; and rcx, [rip+table+8]; add rax, rcx"
    made = build(f"{body}; mov [rdi], rax")
    finding = limbsmith.prove(made, "f", "sub", hex(P), input_bound="p+1")
    assert "for all a, b < p + 1\n" in finding.summary()
    assert (finding.to_json()["input_bound"], finding.to_json()["input_bits"]) == (str(P + 1), 63)
    assert limbsmith.prove(made, "f", "sub", hex(P), input_bound="p+2").outcome == "wrong"


def test_inputs_that_only_their_limbs_bound_are_described_by_those(unsaturated):
    finding = limbsmith.prove(unsaturated(), "f", "mul", "2^31-1", radix="16,15", limb_bits=20)
    assert "for all a, b with limbs < 2^20\n" in finding.summary()
