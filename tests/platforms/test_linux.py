"""The files link anywhere on Linux."""

import ctypes
import io
import re
import subprocess

import pytest
from elftools.elf.constants import P_FLAGS, SH_FLAGS
from elftools.elf.elffile import ELFFile

import needs
from folders import SCALAR, VECTOR
from limbsmith import toolchain
from limbsmith.verify.packaging import nasm_match as twins

pytestmark = pytest.mark.slow

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
ENDBR64 = bytes.fromhex("f30f1efa")
X86_FEATURE_1_AND, IBT_AND_SHSTK = 0xC0000002, 3


@pytest.fixture(autouse=True)
def x86_elf():
    compiler = toolchain.compiler()
    if compiler.architecture != "x86_64" or not compiler.elf:
        pytest.skip("the compiler does not write x86-64 ELF")


@pytest.fixture(params=["gnu", "nasm"])
def assembly(request, x25519):
    """The objects of either twin."""
    if request.param == "gnu":
        return x25519.objects("*.S")
    needs.tool("nasm")
    return x25519.objects("*.asm", form="elf64")


@pytest.fixture
def library(x25519, assembly, tmp_path):
    flags = ["-shared", "-Wl,-z,text,-z,defs,--fatal-warnings"]
    return toolchain.build_program([*x25519.objects("*.c"), *assembly], tmp_path / "lib.so", flags)


def read(path):
    return ELFFile(io.BytesIO(path.read_bytes()))


def test_the_documented_line_builds_without_a_word(generated, tmp_path):
    folder = generated("m4698", ("maax",)).copy(tmp_path).path
    sources = [path.name for path in toolchain.library_sources(folder)]
    command = ["cc", "-O2", "-fPIC", "-shared", *sources, "-o", "libm4698.so"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    assert ctypes.CDLL(str(folder / "libm4698.so")).m4698_scalarmult


def test_no_text_relocations_and_no_executable_stack(library):
    elf = read(library)
    tags = {tag.entry.d_tag for tag in elf.get_section_by_name(".dynamic").iter_tags()}
    assert "DT_TEXTREL" not in tags
    (stack,) = elf.iter_segments("PT_GNU_STACK")
    assert not stack["p_flags"] & P_FLAGS.PF_X


def test_assembly_is_marked_for_cet(assembly):
    for path in assembly:
        elf = read(path)
        assert not elf.get_section_by_name(".note.GNU-stack")["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
        (note,) = elf.get_section_by_name(".note.gnu.property").iter_notes()
        (flags,) = note["n_desc"]
        assert flags["pr_type"] in (X86_FEATURE_1_AND, "GNU_PROPERTY_X86_FEATURE_1_AND")
        assert flags["pr_data"] in (IBT_AND_SHSTK, IBT_AND_SHSTK.to_bytes(4, "little"))
        functions = twins.image(path).functions
        assert functions and all(code.startswith(ENDBR64) for code in functions.values())


def test_assembly_functions_have_a_type_and_a_size(x25519, assembly):
    tables = [read(path).get_section_by_name(".symtab") for path in assembly]
    symbols = {symbol.name: symbol for table in tables for symbol in table.iter_symbols()}
    for routine in x25519.assembly_routines:
        symbol = symbols[routine.symbol]
        assert symbol["st_info"]["type"] == "STT_FUNC" and symbol["st_size"], routine.symbol


def test_exactly_what_the_headers_declare_is_exported(x25519, library):
    symbols = read(library).get_section_by_name(".dynsym").iter_symbols()
    exported = {symbol.name for symbol in symbols if symbol["st_shndx"] != "SHN_UNDEF"}
    declared = set()
    for header in x25519.public_headers:
        text = toolchain.run([*toolchain.compiler().command, "-E", "-P", header])
        declared.update(re.findall(r"\b(curve25519_\w+)\s*\(", text))
    assert exported == declared


def test_every_global_symbol_and_header_macro_has_the_prefix(x25519):
    for path in x25519.objects():
        for symbol in read(path).get_section_by_name(".symtab").iter_symbols():
            if symbol["st_info"]["bind"] != "STB_LOCAL" and symbol["st_shndx"] != "SHN_UNDEF":
                assert symbol.name.startswith("curve25519_")
    for header in x25519.path.glob("*.h"):
        for macro in re.findall(r"^\s*#\s*define\s+(\w+)", header.read_text(), re.MULTILINE):
            assert macro.upper().startswith(("CURVE25519_", "LIMBSMITH_CURVE25519_"))


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_no_warning_as_c99(x25519, compiler):
    sources = [*sorted(x25519.path.glob("*.c")), x25519.path / "test" / "selftest.c"]
    options = [*WARNINGS, "-O2", "-std=c99", "-fsyntax-only", "-iquote", x25519.path]
    toolchain.run([needs.tool(compiler), *options, *sources])
    assert x25519.objects("*.S", compiler, [*WARNINGS, "-Wa,--fatal-warnings"])


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_no_warning_from_the_optimiser(x25519, compiler):
    assert x25519.objects("*.c", needs.tool(compiler), WARNINGS)


def test_no_warning_from_nasm(x25519):
    needs.tool("nasm")
    assert x25519.objects("*.asm", flags=["-Werror"], form="elf64")


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_headers_work_from_cpp(x25519, compiler, tmp_path):
    headers = "".join(f'#include "{header.name}"\n' * 2 for header in x25519.public_headers)
    asked = " + ".join(f"curve25519_{backend}_supported()" for backend in (*SCALAR, *VECTOR))
    source = tmp_path / "main.cpp"
    source.write_text(
        f"{headers}int main() {{ uint8_t key[CURVE25519_BYTES] = {{1}};\n"
        f"return curve25519_scalarmult_base(key, key) || {asked} == 0; }}\n"
    )
    options = [*WARNINGS, "-std=c++11", "-iquote", x25519.path, "-o", tmp_path / "main"]
    toolchain.run([needs.tool(compiler), *options, source, *x25519.objects()])
    toolchain.run([tmp_path / "main"])


def test_two_curves_and_two_prefixes_share_a_program(generated, x25519, tmp_path):
    folders = [x25519, generated("m4698", ("maax",)), generated("m4698", ("maax",), prefix="other")]
    source = tmp_path / "main.c"
    source.write_text(
        "".join(f'#include "{folder.path / folder.prefix}.h"\n' for folder in folders)
        + """#include <string.h>
        int main(void) {
            uint8_t key[32] = {7}, a[CURVE25519_BYTES], b[M4698_BYTES], c[OTHER_BYTES];
            int refused = curve25519_scalarmult_base(a, key) | m4698_scalarmult_base(b, key);
            refused |= other_scalarmult_base(c, key);
            return refused || memcmp(a, b, 32) == 0 || memcmp(b, c, 32) != 0;
        }"""
    )
    objects = [path for folder in folders for path in folder.objects()]
    program = toolchain.build_program([source, *objects], tmp_path / "main", WARNINGS)
    needs.cpu("adx", "bmi2")
    toolchain.run([program])
