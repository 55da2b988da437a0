"""Debuggers, profilers and exception handlers can unwind from every instruction."""

import re
from dataclasses import replace

import pytest

import needs
from folders import ROOT, Folder
from limbsmith import pipeline, toolchain
from limbsmith.compiler.bundle.writing import write_files
from limbsmith.compiler.codegen.shared import body
from limbsmith.compiler.codegen.x86 import printer, routine
from limbsmith.errors import ToolError
from limbsmith.spec.catalog import packaged_catalog

PROGRAMS = ROOT / "tests" / "platforms" / "programs"
MINGW = "x86_64-w64-mingw32-gcc"


def stepper(folder, objects, work, compiler=None):
    """A program that steps through each assembly routine, given zeros and a count of 2."""
    needs.cpu("adx", "bmi2")
    values = {"word": "1", "count": "2"}
    lines = []
    for each in folder.assembly_routines:
        given = (values.get(a.kind, f"BUFFER({i})") for i, a in enumerate(each.arguments))
        lines.append(f"ROUTINE({each.symbol}, {', '.join(given)})\n")
    (work / "routines.h").write_text("".join(lines))
    inputs = [PROGRAMS / "unwind.c", PROGRAMS / "canaries.S", *objects]
    flags = ["-DSINGLE_STEP", "-iquote", str(work)]
    return toolchain.build_program(inputs, work / "step.exe", flags, toolchain.compiler(compiler))


def check_steps(folder, output):
    steps = dict(line.split() for line in output.splitlines())
    assert list(steps) == [each.symbol for each in folder.assembly_routines]
    assert min(map(int, steps.values())) > 4


@pytest.mark.parametrize("twin", ["S", "asm"])
def test_dwarf(x25519, twin, tmp_path):
    form = "elf64" if twin == "asm" and needs.tool("nasm") else None
    program = stepper(x25519, x25519.objects(f"*.{twin}", form=form), tmp_path)
    check_steps(x25519, toolchain.run([program]))


def test_a_missing_directive_is_caught(generated, tmp_path):
    folder = generated("m4698", ("maax",)).copy(tmp_path)
    folder.edit("m4698_maax_field.S", lambda text: text.replace(".cfi_rel_offset", "//"))
    program = stepper(folder, folder.objects("*.S"), tmp_path)
    with pytest.raises(ToolError, match="cannot unwind from m4698_maax_"):
        toolchain.run([program])


@pytest.mark.slow
def test_a_frame_pointer_is_kept_on_request(generated, tmp_path):
    needs.cpu("adx", "bmi2")

    def samples(folder):
        call = "-DCALL=m4698_maax_ladder_step(x, x + 32, swaps, 2)"
        flags = ["-O0", f'-DHEADER="{folder.path}/m4698.h"', call]
        inputs = [PROGRAMS / "frames.c", *folder.objects("*.S")]
        program = toolchain.build_program(inputs, tmp_path / "frames", flags)
        return [int(count) for count in toolchain.run([program]).split()]

    target = replace(packaged_catalog().resolve("m4698"), frame_pointer=True)
    write_files(pipeline.build(target, ["maax"]), tmp_path / "m4698")
    folder = Folder(tmp_path / "m4698", tmp_path)
    own, callers, lost = samples(folder)
    assert lost == 0 and own > 50 * callers
    assert samples(generated("m4698", ("maax",)))[2] > own // 2
    check_steps(folder, toolchain.run([stepper(folder, folder.objects("*.S"), tmp_path)]))


@pytest.mark.slow
@pytest.mark.parametrize("twin", ["S", "asm"])
def test_win64(x25519, wine, twin, tmp_path):
    form = "win64" if twin == "asm" and needs.tool("nasm") else None
    objects = x25519.objects(f"*.{twin}", needs.tool(MINGW), form=form)
    check_steps(x25519, wine(stepper(x25519, objects, tmp_path, MINGW)))


@pytest.mark.slow
def test_large_frames_are_probed_and_still_unwind(wine, monkeypatch, tmp_path):
    """Frames seldom reach a real page, so pretend that pages are small."""
    for module in (body, printer, routine):
        monkeypatch.setattr(module, "PAGE", 64)
    folder = Folder.generate(tmp_path, "m4698", ("maax",), prove=True)
    text = (folder.path / "m4698_maax_field.S").read_text()
    assert max(map(int, re.findall(r"GROW (\d+)", text))) == 64
    assert text.count("GROW 64") == len(re.findall(r"GROW 64\s+mov\s.*\[rsp\]", text)) > 2
    needs.tool("nasm")
    for twin, elf, coff in (("*.S", None, None), ("*.asm", "elf64", "win64")):
        native = stepper(folder, folder.objects(twin, form=elf), tmp_path)
        check_steps(folder, toolchain.run([native]))
        objects = folder.objects(twin, needs.tool(MINGW), form=coff)
        check_steps(folder, wine(stepper(folder, objects, tmp_path, MINGW)))
