"""The same files on Windows, macOS and AArch64."""

import re

import pytest

import limbsmith
import needs
from folders import ASSEMBLY, ROOT
from limbsmith import toolchain
from limbsmith.errors import CheckError
from limbsmith.verify.packaging.nasm_match import image
from limbsmith.verify.testing import running, trials
from limbsmith.verify.testing.harness import Harness

pytestmark = pytest.mark.slow

CANARIES = ROOT / "tests" / "platforms" / "programs" / "canaries.S"
ENDBR64 = bytes.fromhex("f30f1efa")
MINGW = "x86_64-w64-mingw32-gcc"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def win64_harness(folder, objects, work):
    needs.cpu("adx", "bmi2")
    symbols = [routine.symbol for routine in folder.assembly_routines]
    flags = ["-DHARNESS_CALL=with_canaries", "-DCALL_WIN64"]
    return Harness.build([CANARIES, *objects], symbols, work, toolchain.compiler(), flags)


def section(path, *names):
    """The bytes of whichever of those sections an object of any format has."""
    present = toolchain.run([needs.tool("llvm-objdump"), "-h", path]).split()
    options = [f"--section={name}" for name in names if name in present]
    if not options:
        return b""
    rows = toolchain.run(["llvm-objdump", "-s", *options, path])
    return bytes.fromhex("".join(re.findall(r"^ [0-9a-f]+ (.{35})", rows, re.MULTILINE)))


def joined(elf, kind, padding):
    """The routines' own sections as one, and where in it the linker fills four bytes."""
    found, data, fields = image(elf), b"", []
    for name, (_, content) in found.sections.items():
        if name.startswith(kind):
            data += padding * (-len(data) % 64)
            fields += [len(data) + offset for home, offset, *_ in found.relocations if home == name]
            data += content
    return data, fields


def assert_holds(path, elf):
    """It has the code and the constants of its twin `elf`."""
    proved, fields = joined(elf, ".text", b"\xcc")
    code = bytearray(section(path, ".text", "__text"))
    for offset in fields:
        code[offset : offset + 4] = bytes(4)
    assert proved.startswith(ENDBR64) and code.rstrip(b"\xcc\x90\x00") == proved
    assert section(path, ".rodata", ".rdata", "__const") == joined(elf, ".rodata", b"\0")[0]


def defined(objects):
    listing = toolchain.run([needs.tool("llvm-nm"), "-gj", "--defined-only", *objects])
    return set(listing.split())


def test_win64_bodies_agree_with_the_model_and_keep_their_registers(x25519, tmp_path):
    objects = x25519.objects("*.S", flags=["-DCURVE25519_ABI_WIN64"])
    harness = win64_harness(x25519, objects, tmp_path)
    for routine in x25519.assembly_routines:
        assert trials.first_fault(harness, x25519.manifest.target, routine, draws=16) is None


def test_the_canaries_catch_a_clobbered_register(generated, tmp_path):
    folder = generated("m4698", ("maax",)).copy(tmp_path)
    folder.edit("m4698_maax_field.S", lambda text: text.replace("endbr64", "pxor xmm9, xmm9"))
    harness = win64_harness(folder, folder.objects("*.S", flags=["-DM4698_ABI_WIN64"]), tmp_path)
    with pytest.raises(CheckError, match="Illegal instruction"):
        trials.first_fault(harness, folder.manifest.target, folder.assembly_routines[0], draws=0)


def test_win64_bodies_are_proved(generated):
    folder, done = generated("2^130-5", ASSEMBLY), []
    report = limbsmith.verify_folder(folder.path, win64=True, progress=done.append)
    assert report.failures == []
    assert sum(line.endswith("Win64 proofs: done") for line in done) == len(ASSEMBLY)


@pytest.mark.parametrize(
    ("target", "form", "underscore", "abi"),
    [
        ("x86_64-apple-macos11", "macho64", "_", []),
        ("x86_64-w64-windows-gnu", "win64", "", ["-DCURVE25519_ABI_WIN64"]),
        ("x86_64-pc-windows-msvc", "win64", "", ["-DCURVE25519_ABI_WIN64"]),
    ],
    ids=["Mach-O", "MinGW", "MSVC"],
)
def test_both_twins_hold_the_proved_code(x25519, target, form, underscore, abi):
    needs.tool("nasm")
    cross = f"{needs.tool('clang')} --target={target}"
    proved = x25519.objects("*.S", "clang --target=x86_64-linux-gnu", abi)
    gnu = x25519.objects("*.S", cross, ["-Werror", "-Wno-unused-command-line-argument", "-fno-PIC"])
    nasm = x25519.objects("*.asm", flags=["-Werror"], form=form)
    for objects in (gnu, nasm):
        assert defined(objects) >= {underscore + r.symbol for r in x25519.assembly_routines}
        for path, elf in zip(objects, proved, strict=True):
            assert_holds(path, elf)


@pytest.mark.parametrize(
    ("architecture", "twin"), [("x86_64", "S"), ("x86_64", "asm"), ("arm64", "S")]
)
def test_macos_links(x25519, architecture, twin, tmp_path):
    cross = f"{needs.tool('clang')} --target={architecture}-apple-macos11"
    objects = x25519.objects("*.c", cross, [*WARNINGS, "-ffreestanding"])
    objects += x25519.objects(f"*.{twin}", cross, form="macho64" if twin == "asm" else None)
    flags = ["-shared", "-nostdlib", "-fuse-ld=lld", "-Wl,-undefined,dynamic_lookup"]
    library = tmp_path / "library.dylib"
    toolchain.run([*cross.split(), *objects, *flags, "-o", library])
    exported = defined([library])
    assert "_curve25519_scalarmult" in exported
    headers = "".join(header.read_text() for header in x25519.public_headers)
    assert all(f"{name[1:]}(" in headers for name in exported)
    assert "curve25519" not in toolchain.run(["llvm-nm", "-uj", library])


@pytest.mark.parametrize("twin", ["S", "asm"])
def test_windows_runs_the_self_test(x25519, wine, twin, tmp_path):
    objects = x25519.objects("*.c", needs.tool(MINGW), WARNINGS)
    objects += x25519.objects(f"*.{twin}", MINGW, form="win64" if twin == "asm" else None)
    inputs, flags = [x25519.path / running.SELF_TEST, *objects], ["-iquote", str(x25519.path)]
    output = wine(
        toolchain.build_program(inputs, tmp_path / "test.exe", flags, toolchain.compiler(MINGW))
    )
    assert "portable" in output


def test_aarch64_uses_portable(x25519, tmp_path):
    needs.tool("qemu-aarch64")
    cross = toolchain.compiler(needs.tool("aarch64-linux-gnu-gcc"))
    assert toolchain.build_library(x25519.path, tmp_path / "lib.so", WARNINGS, cross).exists()
    for empty in x25519.objects("*.S", "aarch64-linux-gnu-gcc"):
        assert "BTI, PAC" in toolchain.run(["aarch64-linux-gnu-readelf", "--notes", empty])
    manifest, harness = x25519.manifest, x25519.harness(compiler="aarch64-linux-gnu-gcc")
    assert [backend.name for backend in running.supported(manifest, harness)] == ["portable"]
    for backend in (x25519.backend("portable"), None):
        report = running.check_backend(manifest, backend, harness, cross)
        assert {result.test for result in report.results.values()} == {"tested"}, report.failures
