"""`limbsmith prove`, on a kernel written for these tests and on s2n-bignum's."""

import itertools
import json
import subprocess
import sys

import pytest

import limbsmith
import needs
from limbsmith import toolchain
from limbsmith.errors import InputError
from limbsmith.measure import libraries

P = 2**128 - 159
# Two limbs modulo 2^128 - 159: the product, then three folds.
MUL = """
mov rcx, rdx
mov rax, [rsi];   mul qword ptr [rcx];   mov r8, rax; mov r9, rdx
mov rax, [rsi+8]; mul qword ptr [rcx+8]; mov r10, rax; mov r11, rdx
mov rax, [rsi];   mul qword ptr [rcx+8]; add r9, rax; adc r10, rdx; adc r11, 0
mov rax, [rsi+8]; mul qword ptr [rcx];   add r9, rax; adc r10, rdx; adc r11, 0
mov eax, 159; mul r11; mov r11, rax; mov rcx, rdx
mov eax, 159; mul r10; add r8, rax; adc r9, rdx; adc rcx, 0
add r9, r11; adc rcx, 0
imul rcx, rcx, 159; add r8, rcx; adc r9, 0
sbb rax, rax; and eax, 159; add r8, rax
mov [rdi], r8; mov [rdi+8], r9
"""


@pytest.fixture
def build(tmp_path):
    needs.cpu("x86-64")

    def built(body=MUL):
        stack = '.section .note.GNU-stack,"",@progbits'
        text = f".intel_syntax noprefix\n.globl f\n.type f, @function\nf: {body}\nret\n{stack}\n"
        (tmp_path / "f.S").write_text(text)
        return toolchain.compile_object(tmp_path / "f.S", tmp_path / "my kernel.o")

    return built


def shared(built):
    flags = ["-shared", "-Wl,-soname,libf.so.1"]
    return toolchain.build_program([built], built.with_suffix(".so"), flags)


def command(*words):
    program = [sys.executable, "-c", "from limbsmith.cli import main; main()", "prove"]
    return subprocess.run([*program, *map(str, words)], capture_output=True, text=True)


@pytest.mark.parametrize("link", [lambda built: built, shared])
def test_a_right_kernel_is_proved(build, link):
    finding = limbsmith.prove(link(build()), "f", "mul", "2^128-159")
    assert (finding.outcome, finding.output_bound, finding.aliasing) == ("proved", 2**128 - 1, True)


def test_narrow_inputs_give_a_narrow_bound(build):
    add = "mov rax, [rsi]; add rax, [rdx]; mov [rdi], rax; mov rax, [rsi+8]; adc rax, [rdx+8]"
    built = build(f"{add}; mov [rdi+8], rax")
    assert limbsmith.prove(built, "f", "add", str(P), 100).output_bound == 2**101 - 2
    assert limbsmith.prove(built, "f", "add", str(P)).outcome == "wrong"


@pytest.mark.parametrize("link", [lambda built: built, shared])
@pytest.mark.parametrize(
    ("old", "new", "culprit"),
    [
        ("adc r10, rdx; adc r11, 0\nmov eax", "adc r10, rdx\nmov eax", "adc r10,rdx"),
        ("add r8, rcx; adc r9, 0", "add r8, rcx; xor eax, eax", "add r8,rcx"),
        ("sbb rax, rax; and eax, 159; add r8, rax", "", "adc r9,0"),
    ],
)
def test_a_dropped_carry_gets_a_confirmed_input(build, link, old, new, culprit):
    assert old in MUL
    finding = limbsmith.prove(link(build(MUL.replace(old, new))), "f", "mul", "2^128-159")
    a, b = finding.failure.inputs.values()
    assert finding.outcome == "wrong"
    assert finding.failure.expected == a * b % P != finding.failure.got % P
    assert f"`{culprit}`" in finding.reason


@pytest.mark.slow
def test_the_command_reports_each_outcome(build):
    options = ("--symbol", "f", "--op", "mul", "--prime", "2^128 - 159")
    done = command(build(), *options)
    assert (done.returncode, done.stderr) == (0, "")
    assert "proved r = a*b (mod 2^128 - 159) for all a, b < 2^128\n  r < 2^128" in done.stdout
    for body, outcome in [
        (MUL.replace("eax, 159", "eax, 158"), "wrong"),
        (f"{MUL}; xor ebx, ebx", "unsafe"),
        (f"{MUL}; div r8", "undecided"),
    ]:
        done = command(build(body), *options, "--format", "json")
        assert (done.returncode, json.loads(done.stdout)["outcome"]) == (1, outcome)
    done = command(build(), "--symbol", "g", *options[2:])
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("does not define the symbol 'g'\n")


@pytest.mark.parametrize(("hidden", "default"), [("V1", "V2"), ("V2", "V1")])
def test_the_default_version_of_a_symbol_is_the_one_proved(build, tmp_path, hidden, default):
    versions = f".globl g; .type g, @function; .symver f, h@{hidden}; .symver g, h@@{default}"
    built = build(f"{MUL}ret; {versions}; g: {MUL.replace('eax, 159', 'eax, 158')}")
    (tmp_path / "v.map").write_text("V1 {global: h; local: *;}; V2 {global: h;} V1;")
    flags = ["-shared", f"-Wl,--version-script={tmp_path / 'v.map'}"]
    library = toolchain.build_program([built], tmp_path / "v.so", flags)
    assert limbsmith.prove(library, "h", "mul", str(P)).outcome == "wrong"


@pytest.mark.parametrize("link", [lambda built: built, shared])
def test_a_function_chosen_at_load_time_is_refused(build, link):
    built = build(f"{MUL}ret; .globl g; .type g, @gnu_indirect_function; g: lea rax, [rip]")
    with pytest.raises(InputError, match="chosen when the program loads"):
        limbsmith.prove(link(built), "g", "mul", str(P))


def test_bad_input(build, tmp_path):
    built = build()
    whole = built.read_bytes()
    for data, message in [
        (b"", "not an ELF object"),
        (b"MZ" + whole, "not an ELF object"),
        (whole[:18] + b"\xf3\x00" + whole[20:], "is for RISC-V"),
        *((whole[:size], "truncated or damaged") for size in range(5, len(whole), 37)),
    ]:
        (tmp_path / "bad.o").write_bytes(data)
        with pytest.raises(InputError, match=message):
            limbsmith.prove(tmp_path / "bad.o", "f", "mul", str(P))
    for arguments, message in [
        ((tmp_path, "f", "mul", str(P)), "no such file"),
        ((built, "f", "div", str(P)), "choose from mul, sqr, add, sub"),
        ((built, "f", "mul", "2^128-157"), "not prime"),
        ((built, "f", "mul", str(P), 129), "between 1 and 128"),
    ]:
        with pytest.raises(InputError, match=message):
            limbsmith.prove(*arguments)


@pytest.mark.matrix
def test_s2n_bignum(tmp_path):
    needs.cpu("x86-64")
    needs.tool("cargo")
    folder = libraries._crate(tmp_path / "crate") / libraries._S2N_FOLDER
    (tmp_path / "openssl").mkdir()
    (tmp_path / "openssl" / "boringssl_prefix_symbols_asm.h").touch()
    for op, ending in [("mul", "_alt"), ("sqr", "_alt"), ("mul", ""), ("sqr", "")]:
        symbol = f"bignum_{op}_p25519{ending}"
        source = folder / "x86_att" / "curve25519" / f"{symbol}.S"
        flags = [f"-I{folder / 'include'}", f"-I{tmp_path}"]
        built = toolchain.compile_object(source, tmp_path / f"{op}.o", flags)
        assert limbsmith.prove(built, symbol, op, "2^255-19").output_bound == 2**255 - 20
    for op, curve in itertools.product(("montmul", "montsqr"), ("p256", "p384")):
        source = folder / "x86_att" / curve / f"bignum_{op}_{curve}.S"
        built = toolchain.compile_object(source, tmp_path / f"{op}.o", flags)
        finding = limbsmith.prove(built, source.stem, op, f"nist{curve}", input_bound="p")
        assert finding.output_bound == finding.prime.p - 1
