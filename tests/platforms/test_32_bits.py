"""portable32 on 32-bit targets, and with a compiler that has no extensions."""

import re
import subprocess

import pytest

import limbsmith
import needs
from folders import ROOT
from limbsmith import toolchain
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.testing import running
from limbsmith.verify.testing.constant_time import check_constant_time

pytestmark = pytest.mark.slow

STRICT = ["-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Werror"]
ARM, I386 = "arm-linux-gnueabihf-gcc", "i686-linux-gnu-gcc"
MICROSOFT = ["--target=i686-pc-windows-msvc", "-ffreestanding"]
NO_EXTENSIONS = ["-U__GNUC__", "-U__clang__", "-U__SIZEOF_INT128__", "-ffreestanding"]
WASI = """
const wasi = new (require("node:wasi").WASI)({version: "preview1", returnOnExit: true});
const code = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
const imports = {wasi_snapshot_preview1: wasi.wasiImport};
process.exitCode = wasi.start(new WebAssembly.Instance(code, imports));
"""
CATALOG = packaged_catalog()
slow = pytest.mark.slow


@pytest.fixture
def folder(generated):
    return generated("curve25519", ("portable32",))


@pytest.fixture
def mixed(generated):
    return generated("2^89-1", ("maa", "arm64", "portable", "portable32"))


def self_test(folder, command, work, flags=()):
    needs.tool(command.split()[0])
    cross = toolchain.compiler(command)
    inputs = [folder.path / running.SELF_TEST, *folder.objects("*.[cS]", command, flags)]
    program = toolchain.build_program(inputs, work / "selftest", (), cross)
    if cross.architecture == "wasm32":
        node = [needs.tool("node"), "--experimental-wasi-unstable-preview1", "-e", WASI]
        return toolchain.run([*node, program])
    return toolchain.run([*(toolchain.launcher(cross) or ()), program])


@pytest.mark.parametrize("command", [ARM, I386, f"{ARM} -fstack-protector-all"])
def test_known_answers(folder, command, tmp_path):
    needs.tool("qemu-arm")
    assert "portable32" in self_test(folder, command, tmp_path)


@slow
def test_known_answers_as_webassembly(folder, tmp_path):
    assert "portable32" in self_test(folder, "clang --target=wasm32-wasi", tmp_path)


@slow
def test_known_answers_in_standard_c_alone(folder, tmp_path):
    assert "portable32" in self_test(folder, "clang", tmp_path, NO_EXTENSIONS)


@pytest.mark.matrix
@pytest.mark.parametrize("name", [t.name for t in (*CATALOG.curves(), *CATALOG.fields())])
def test_every_packaged_target_is_proved_and_runs_on_arm(generated, name, tmp_path):
    folder = generated(name, ("portable32",))
    assert limbsmith.verify_folder(folder.path, strict=True).failures == []
    assert "portable32" in self_test(folder, ARM, tmp_path)


def test_words_that_clang_joins_from_bytes_are_proved(generated):
    """Each limb comes from another stage of the joining, and a Montgomery product follows."""
    order = 2**446 - 0x8335DC163BB124B65129C96FDE933D8D723A70AADC873D6D54A7BB0D  # of Ed448
    folder, clang = generated(hex(order), ("portable32",)), toolchain.compiler(needs.tool("clang"))
    assert limbsmith.verify_folder(folder.path, compiler=clang, strict=True).failures == []


def test_the_build_chooses_it_where_portable_cannot_compile(mixed, tmp_path):
    needs.tool("qemu-arm")
    output = self_test(mixed, ARM, tmp_path)
    assert "portable32" in output and not re.search(r"\b(portable|maa|arm64)\b(?!.*skip)", output)


@pytest.mark.parametrize("name", ["curve25519", pytest.param("ed25519", marks=slow)])
def test_no_extension_is_needed(generated, name):
    sources = sorted(generated(name, ("portable32",)).path.glob("*.c"))
    clang = [needs.tool("clang"), *MICROSOFT]
    toolchain.run([*clang, *STRICT, "-fsyntax-only", *sources])
    toolchain.run(
        [*clang, *STRICT, *NO_EXTENSIONS, "-Wno-unused-function", "-fsyntax-only", *sources]
    )
    text = toolchain.run([*clang, *NO_EXTENSIONS, "-std=c99", "-U_MSC_VER", "-E", "-P", *sources])
    assert set(re.findall(r"\b__\w+|#\s*pragma", text)) == set()


@pytest.mark.parametrize(
    ("backend", "command", "advice"),
    [
        ("portable", ARM, "portable32"),
        ("maa", "aarch64-linux-gnu-gcc", "arm64"),
        ("arm64", "clang --target=x86_64-linux-gnu", "maax"),
    ],
)
def test_no_back_end_for_the_target_is_one_error(generated, backend, command, advice):
    needs.tool(command.split()[0])
    sources = toolchain.library_sources(generated("2^89-1", (backend,)).path)
    done = subprocess.run(
        [*command.split(), "-fsyntax-only", *sources], capture_output=True, text=True
    )
    (error,) = re.findall(r"error: .*", done.stderr)
    assert done.returncode and f"--backend {advice}" in error


@slow
def test_the_report_says_what_was_proved(generated):
    folder = generated("2^89-1", ("portable32",))
    report = limbsmith.verify_folder(folder.path, compiler=toolchain.compiler(needs.tool(ARM)))
    assert report.ok and report.results["p89_1_portable32_mul"].proof == "proved"
    assert "portable32 is proved as compiled for a 64-bit target" in report.summary()
    assert not report.proved and "only ran the self-test" in report.summary()


@slow
def test_it_does_not_leak(folder):
    needs.tool("valgrind")
    report = check_constant_time(folder.manifest, folder.objects(), toolchain.compiler())
    assert report.failures == []


@slow
@pytest.mark.parametrize("command", [I386, "clang --target=i686-linux-gnu"])
def test_it_does_not_leak_on_i386(folder, command, tmp_path):
    needs.cpu("x86-64")
    needs.tool(I386)
    inputs = [ROOT / "tests/platforms/programs/secrets32.c", *folder.objects("*.[cS]", command)]
    flags = ["-iquote", str(folder.path), "-idirafter", "/usr/include"]
    program = toolchain.build_program(inputs, tmp_path / "a", flags, toolchain.compiler(command))
    try:
        subprocess.run([program], capture_output=True)
    except OSError:
        pytest.skip("this CPU is not set up to run 32-bit programs")
    assert toolchain.run([needs.tool("valgrind"), "--error-limit=no", program]) == "0 1\n"


@slow
def test_portable_makes_its_own_long_products_on_webassembly(generated, tmp_path):
    folder, clang = generated("2^89-1", ("portable",)), "clang --target=wasm32-wasi"
    assert "portable" in self_test(folder, clang, tmp_path)
    called = toolchain.run([needs.tool("llvm-nm"), "-uj", *folder.objects("*.c", clang)])
    assert "p89_1_portable_mul" in called and not re.search(r"__\w+ti3", called)
