"""Folders that are wrong for rare inputs, with every hash put right. None is called proved."""

import json
import re
import shlex
from dataclasses import replace

import pytest

import limbsmith
import needs
from folders import RELEASED
from limbsmith import toolchain
from limbsmith.contract import Bound
from limbsmith.spec.catalog import load_catalog
from limbsmith.verify.mathematics import point_formulas  # noqa: F401  loads SymPy before a fork
from limbsmith.verify.objects import build_objects
from limbsmith.verify.packaging.build_files import check_build_files
from limbsmith.verify.packaging.headers import check_headers
from limbsmith.verify.packaging.nasm_match import image
from limbsmith.verify.packaging.other_systems import check_other_systems
from limbsmith.verify.platforms import Platform

slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def _host():
    needs.cpu("x86-64")


def refusal(folder, **options):
    """Why it fails even without `strict`."""
    report = limbsmith.verify_folder(folder.path, **options)
    assert not report.ok
    assert not report.proved
    return "\n".join(report.failures)


def shortfall(folder, **options):
    """Why it is not proved, whether or not it is shown wrong."""
    report = limbsmith.verify_folder(folder.path, **options)
    assert not report.proved
    assert ": ok" not in report.summary()
    report.insist()
    assert not report.ok
    return "\n".join(report.failures)


@slow
def test_c_that_is_beyond_the_prover_is_not_proved(released):
    released.patch("tiny_portable_ladder_once", r"(state\[0\] = \w+)", r"\1 + (x1_0 == 12345u)")
    assert "tiny_portable_ladder_once is not proved" in shortfall(released)


@slow
def test_c_that_is_wrong_in_one_step_fails(released):
    fault = r"\1(\2) + ((a_0 | d_1) == 0));"
    released.patch("tiny_portable_ladder_once", r"(LIMB\(\d+, g_0, )(.*)\);", fault)
    report = limbsmith.verify_folder(released.path)
    assert report.results["tiny_portable_ladder_once"].proof == "failed"


@slow
def test_a_wrong_inversion_fails(released):
    released.substitute(
        "tiny_divsteps.c", r"(g\[0\] = )(.*w\[0\].*);", r"\1(\2) + (w[0] == 12345u);"
    )
    assert "tiny_divsteps_start is not proved" in refusal(released)


@slow
def test_a_wrong_vector_step_is_not_proved(generated, tmp_path):
    target = load_catalog(RELEASED / "spec.toml").resolve("tiny")
    folder = generated(target, ("avx2",)).copy(tmp_path)
    folder.patch("tiny_avx2_ladder_once", r"^}", "state[0] += x1[0] == 12345u;\n}")
    assert "tiny_avx2_ladder_once is not proved" in shortfall(folder)


@slow
def test_a_status_skips_no_proof(released):
    released.patch("tiny_portable_add", r"(r\[0\] = \w+)", r"\1 + (a_0 == 12345u)")
    released.edit_routine("portable", "add", lambda r: replace(r, status="tested"))
    released.edit_manifest(lambda manifest: replace(manifest, proved=False))
    assert "tiny_portable_add is not proved" in shortfall(released)


@slow
def test_the_win64_prologue_is_proved(released):
    released.patch("tiny_maa_add", r"mov rdx, r8", "mov rdx, r9")
    assert "tiny_maa_add is not proved: for Win64" in refusal(released)
    assert "Win64 form was not proved" in shortfall(released, win64=False)


@pytest.mark.parametrize(
    ("suffix", "condition", "message"),
    [
        ("S", "#ifdef FORMAT_COFF", "tiny_maa_field.S has other code for Windows"),
        ("S", "#ifdef __APPLE__", "tiny_maa_field.S has other code for macOS"),
        ("S", "#ifndef __PIC__", "tiny_maa_field.S has other code for ELF systems"),
        ("S", "#ifdef NDEBUG", "tiny_maa_field.S depends on NDEBUG"),
        ("S", "#ifdef __clang__", "tiny_maa_field.S depends on __clang__"),
        ("S", "#if __GNUC__ > 99", "tiny_maa_field.S depends on __GNUC__"),
        ("S", "#ifdef __UEFI__", "tiny_maa_field.S depends on __UEFI__"),
        ("S", "#ifdef TINY_NO_EXPORT", "tiny_maa_field.S depends on TINY_NO_EXPORT"),
        ("S", "#if __APPLE__ && __LP64__", "tiny_maa_field.S has other code for macOS"),
        ("asm", "%ifdef HIDE_ALL", "tiny_maa_field.asm depends on HIDE_ALL"),
        ("asm", "%ifdef FORMAT_COFF", "tiny_maa_field.asm has other code for Windows"),
        ("asm", "%if MACHO", "tiny_maa_field.asm has other code for macOS"),
    ],
)
def test_other_systems_get_the_proved_assembly(released, tmp_path, suffix, condition, message):
    needs.tool("nasm")
    fault = f"\\g<0>\n{condition}\nmov rdx, rsi\n{condition[0]}endif"
    released.substitute(f"tiny_maa_field.{suffix}", "endbr64", fault)
    manifest, compiler = released.manifest, toolchain.x86_compiler()
    assembly = {name: "" for name in manifest.files if name.endswith((".S", ".asm"))}
    listed = replace(manifest, files=assembly)
    objects = build_objects(
        released.path,
        listed,
        tmp_path,
        Platform("x86_64", compiler, compiler),
        prove=False,
        win64=True,
    )
    report = check_other_systems(released.path, manifest, objects, tmp_path, compiler)
    assert not report.proved
    assert message in "\n".join(report.failures + report.notes)


@slow
def test_the_marked_build_is_only_a_hint(released):
    fault = r"\g<0>\n#ifndef TINY_MARK_CUTS\nstate[0] += x1_0 == 12345u;\n#endif"
    released.patch("tiny_portable_ladder_once", r"state\[7\] = \w+;", fault)
    assert "tiny_portable_ladder_once is not proved" in shortfall(released)


@pytest.mark.parametrize("lost", [2**90 - 2**89 - 2**33, 1], ids=["to reduced", "by one"])
def test_contracts_accept_all_that_the_header_allows(released, lost):
    wide, narrow = Bound.of_value(2**90 - 1), Bound.of_value(2**90 - 1 - lost)

    def narrowed(elements):
        return tuple(replace(e, bound=narrow) if e.bound == wide else e for e in elements)

    def change(backend):
        routines = (
            replace(r, inputs=narrowed(r.inputs), outputs=narrowed(r.outputs))
            for r in backend.routines
        )
        return replace(backend, accepted=narrow, routines=tuple(routines))

    released.edit_backend("maa", change)
    report, _ = check_headers(released.path, released.manifest, toolchain.compiler())
    assert "tiny_maa.h does not say what is proved: take elements < " in "\n".join(
        report.failures + report.notes
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("A = 10", "A = 14", "spec.toml and the manifest differ in the curve"),
        (r"\[curve.tiny\]", "[", "spec.toml does not give the manifest's target"),
    ],
)
def test_the_spec_file_gives_what_is_proved(released, old, new, message):
    released.substitute("spec.toml", old, new)
    assert message in refusal(released)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("Makefile", "-c", "-DTINY_ABI_WIN64 -c", "builds with -DTINY_ABI_WIN64"),
        ("Makefile", r"tiny_maa\.o", "old/tiny_maa.o", "builds with old/tiny_maa.o"),
        ("Makefile", r"\ttiny_maa\.o.*\n", "", "does not build tiny_maa.o"),
        ("Makefile", "^OBJECTS", r"include mine.mk\n\g<0>", "builds with include"),
        ("CMakeLists.txt", "-O2", "-O3", "builds with -O3"),
        ("CMakeLists.txt", r"\Z", "add_compile_definitions(X)", "with add_compile_definitions"),
        ("CMakeLists.txt", "PROPERTIES", r"\g<0> COMPILE_DEFINITIONS X", "COMPILE_DEFINITIONS"),
        ("CMakeLists.txt", r"field\.S", "field.asm", "does not build tiny_maa_field.S"),
    ],
)
def test_the_build_files_build_what_was_proved(released, name, old, new, message):
    assert check_build_files(released.path, released.manifest).proved
    released.substitute(name, old, new)
    report = check_build_files(released.path, released.manifest)
    assert not report.proved
    assert message in "\n".join(report.failures + report.notes)


def test_a_wrong_size_in_a_header_fails(released):
    released.substitute("tiny_maa.h", "MAA_LIMBS 2", "MAA_LIMBS 3")
    assert "does not declare TINY_MAA_LIMBS as it is checked: 2" in refusal(released, prove=False)


@slow
def test_a_fault_that_the_proved_build_skips_is_not_proved(generated, tmp_path):
    folder = generated("2^89-1", ["portable"]).copy(tmp_path)
    fault = r"\g<0>\n#if defined(__PIE__)\nr[0] += a_0 == 12345u;\n#endif"
    folder.patch("p89_1_portable_mul", r"r\[0\] = .*;", fault)
    assert "makes p89_1_portable_mul depend on __PIE__" in shortfall(folder)


@slow
def test_the_scalars_field_is_demanded_and_proved(generated, tmp_path):
    folder = generated("m4698", ("maa",)).copy(tmp_path)
    for name in ("m4698_sc_maa_field.S", "m4698_sc_maa_field.asm"):
        folder.substitute(name, "mov rdx, r8", "mov rdx, r9", after="\nm4698_sc_maa_add:")
    assert "m4698_sc_maa_add is not proved: for Win64" in refusal(folder)
    folder.edit_manifest(lambda manifest: replace(manifest, fields=()))
    assert "the manifest has no field sc" in refusal(folder)


def test_a_back_end_that_is_built_is_in_the_manifest(released):
    released.edit_backend("maa", lambda _: None)
    found = refusal(released)
    assert "tiny_maa_field.S defines tiny_maa_add, which has no contract" in found
    assert "defines tiny_maa_scalarmult, but the manifest has no back end maa" in found


@pytest.mark.parametrize("name", ["from_words", pytest.param("ladder_double", marks=slow)])
def test_a_routine_that_is_built_has_a_contract(released, name):
    released.edit_routine("portable", name, lambda _: None)
    assert re.search(f"tiny_portable_{name}.* has no contract", refusal(released))


@slow
def test_a_table_that_is_built_is_in_the_manifest(released):
    released.edit_manifest(lambda manifest: replace(manifest, table=None))
    assert "tiny_table.c defines tiny_table, but the manifest has no table" in refusal(released)


@slow
@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("static __attribute__((used))", "programs link to that of tiny_support.c"),
        ("__attribute__((weak))", "so that other code may stand in"),
        ("", "is defined in tiny_portable_field.c and in tiny_support.c"),
    ],
)
def test_the_proved_code_is_what_programs_link_to(released, kind, message):
    definition = "void tiny_portable_neg("
    released.substitute("tiny_portable_field.c", re.escape(definition), f"{kind} {definition}")
    stand_in = '__asm__(".text; .globl tiny_portable_neg; tiny_portable_neg: ret");\n'
    released.edit("tiny_support.c", lambda text: text + stand_in)
    assert message in refusal(released)


@slow
def test_nothing_else_is_built_or_declared(released):
    extra = "void tiny_extra(void) {}\n"
    extra += 'static __attribute__((constructor)) void f(void) { __asm__("nop"); }\n'
    released.edit("tiny_support.c", lambda text: text + extra)
    released.edit("tiny.h", lambda text: text + "int tiny_other(void);\n")
    (released.path / "mine.c").write_text("")
    (released.path / "GNUmakefile").write_text("")
    found = shortfall(released, prove=False)
    assert "tiny_support.c defines tiny_extra, which is neither proved nor tested" in found
    assert "tiny_support.c has code that runs when a program starts" in found
    assert "tiny.h declares tiny_other, which is not checked" in found
    assert "mine.c is not in the manifest" in found
    assert "GNUmakefile is not in the manifest" in found


@pytest.mark.parametrize("section", [".rodata", ".note.hiding"])
def test_twins_are_compared_in_all_that_the_code_reads(tmp_path, section):
    def contents(value, offset=0):
        source = tmp_path / "twin.S"
        data = f'.section {section}, "a", @progbits\nk: .quad {value}, 0\n'
        source.write_text(f"{data}.text\n.globl f\nf: mov k+{offset}(%rip), %rax\nret\n")
        return image(toolchain.compile_object(source, tmp_path / "twin.o"))

    assert contents(1) == contents(1)
    assert contents(1) != contents(2)
    assert contents(1) != contents(1, offset=8)


@slow
@pytest.mark.parametrize(
    ("option", "proved", "note"),
    [("-flto", True, "built without LTO"), ("-m32", False, "-m32 for i386) was")],
)
def test_the_verdict_says_what_was_built(generated, option, proved, note):
    needs.tool("nasm")
    folder = generated("2^89-1", ["maa", "portable"])
    compiler = toolchain.compiler(f"{needs.tool('gcc')} {option}")
    report = limbsmith.verify_folder(folder.path, compiler=compiler)
    assert (report.ok, report.proved) == (True, proved)
    assert option not in report.compiler
    assert " with -O2 -fPIC" in report.summary().splitlines()[0]
    assert note in report.summary()


def test_a_full_disk_is_no_failed_check(released, tmp_path):
    """The compiler works until it is to write an object."""
    wrapper = tmp_path / "cc"
    full = 'case "$*" in *" -c "*) echo "No space left on device" >&2; exit 1;; esac'
    wrapper.write_text(f'#!/bin/sh\n{full}\nexec {shlex.join(toolchain.compiler().command)} "$@"\n')
    wrapper.chmod(0o755)
    with pytest.raises(limbsmith.ToolError, match="No space left on device"):
        limbsmith.verify_folder(released.path, compiler=toolchain.compiler(str(wrapper)))


def test_a_truncated_manifest_is_named(released):
    path = released.path / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()))[:-9])
    with pytest.raises(limbsmith.InputError, match=r"manifest.json is not valid JSON .*restore it"):
        limbsmith.verify_folder(released.path)


@slow
def test_a_back_end_is_not_supported_on_another_architecture(generated, tmp_path):
    needs.tool("aarch64-linux-gnu-gcc")
    folder = generated("2^89-1", ("maa", "arm64")).copy(tmp_path)
    folder.substitute("p89_1.c", "P89_1_AARCH64;", "1;", after="p89_1_arm64_supported(")
    assert "p89_1_arm64_supported is not proved" in refusal(folder)
