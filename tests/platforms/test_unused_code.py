"""The linker drops the routines that a program does not call."""

import re

import pytest

import limbsmith
import needs
from limbsmith import toolchain

pytestmark = pytest.mark.slow

ELF, MACH_O = ["-Wl,--gc-sections"], ["-fuse-ld=lld", "-Wl,-dead_strip,-e,_main"]


@pytest.mark.parametrize(
    ("backend", "command", "twin", "flags"),
    [
        ("maax", "gcc", "S", ELF),
        ("maax", "gcc", "asm", ELF),
        ("maax", "clang --target=x86_64-apple-macos11", "S", MACH_O),
        ("arm64", "aarch64-linux-gnu-gcc", "S", ELF),
        ("arm64", "clang --target=arm64-apple-macos11", "S", MACH_O),
    ],
)
def test_a_program_that_only_adds(generated, backend, command, twin, flags, tmp_path):
    needs.cpu("x86-64")
    needs.tool(command.split()[0])
    folder, add = generated("nistp256", (backend,)), f"nistp256_{backend}_add"
    form = "elf64" if twin == "asm" and needs.tool("nasm") else None
    main, program = tmp_path / "main.c", tmp_path / "program"
    main.write_text(
        f"void {add}(long *, long *, long *); long x[4]; int main(void) {{ {add}(x, x, x); }}"
    )
    inputs = [main, *folder.objects(f"*.{twin}", command, form=form)]
    toolchain.run([*command.split(), "-nostdlib", "-Wl,-e,main", *flags, *inputs, "-o", program])
    symbols = toolchain.run([needs.tool("llvm-nm"), "-j", program])
    assert set(re.findall(rf"nistp256_{backend}_\w+", symbols)) == {add}


def test_a_label_at_which_apple_would_cut_a_routine_is_refused(generated, tmp_path):
    needs.cpu("x86-64")
    folder = generated("2^61-1", ("maa",)).copy(tmp_path)
    folder.substitute("p61_1_maa_field.S", r"endbr64", "endbr64\nmiddle:")
    failures = limbsmith.verify_folder(folder.path).failures
    assert failures == ["p61_1_maa_field.S has other code for macOS than that which was proved"]
