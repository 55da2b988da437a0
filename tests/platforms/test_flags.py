"""A folder builds, and works, under the flags and targets that users bring."""

import re
import subprocess

import pytest

import needs
from folders import ROOT
from limbsmith import toolchain
from marks import matrix
from selftests import WARNINGS, build, checked

pytestmark = pytest.mark.slow

PROGRAMS = ROOT / "tests" / "platforms" / "programs"
ARM = "aarch64-linux-gnu-gcc"


@pytest.fixture
def small(generated):
    """A back end of each kind, over a short prime."""
    return generated("2^130-5", ("maax", "portable", "avx2_batch"))


@pytest.fixture
def curve(generated):
    return generated("m4698", ("maax",))


@pytest.fixture(params=["small", pytest.param("x25519", marks=pytest.mark.slow)])
def folder(request):
    needs.cpu("x86-64")
    return request.getfixturevalue(request.param)


def runnable(folder):
    features = toolchain.cpu_features()
    return {b.name for b in folder.manifest.backends if set(b.features) <= features}


@pytest.mark.parametrize(
    "command",
    [
        "g++",
        "gcc -masm=intel",
        pytest.param("clang++ -Wno-deprecated", marks=pytest.mark.slow),
        pytest.param("clang -masm=intel", marks=pytest.mark.slow),
    ],
)
def test_other_dialects(folder, command, tmp_path):
    program = build(folder, tmp_path, [*command.split(), *WARNINGS])
    assert checked(toolchain.run([program])) == runnable(folder)


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
@pytest.mark.parametrize(
    "name",
    ["curve25519", *(pytest.param(n, marks=pytest.mark.slow) for n in ("ed25519", "kl2519"))],
)
def test_a_unity_build(generated, name, compiler, tmp_path):
    sources = sorted(generated(name).path.glob("*.c"))
    (tmp_path / "unity.c").write_text("".join(f'#include "{path}"\n' for path in sources))
    toolchain.run([needs.tool(compiler), *WARNINGS, "-O2", "-fsyntax-only", tmp_path / "unity.c"])


@pytest.mark.parametrize("name", ["curve25519", pytest.param("ed25519", marks=pytest.mark.slow)])
def test_no_prefix_makes_a_macro_collide(generated, name):
    """A curve called `stack` defines STACK_BYTES, so no file may use that name for itself."""
    folder = generated(name)
    text = "".join(path.read_text() for path in folder.path.rglob("*.[chS]"))
    words = set(re.findall(r"\b[A-Z]\w+", re.sub(r"//[^\n]*|/\*.*?\*/", "", text, flags=re.S)))
    ours = {word for word in words if word.startswith(folder.macro(""))}
    endings = tuple(word.removeprefix(folder.prefix.upper()) for word in ours)
    assert "_BYTES" in endings
    assert {word for word in words - ours if word.endswith(endings)} == set()


def test_general_registers_only(folder, tmp_path):
    program = build(folder, tmp_path, ["gcc", "-mgeneral-regs-only", *WARNINGS])
    scalar = {b.name for b in folder.manifest.backends if not b.is_vector}
    assert checked(toolchain.run([program])) == runnable(folder) & scalar


@pytest.mark.parametrize(
    ("name", "compiler"),
    [
        ("ed25519", "gcc"),
        *(matrix("ed25519", compiler) for compiler in ("clang", ARM)),
        *(matrix(name, "gcc") for name in ("curve448", "ed448", "bls12_381_fp", "2^521-1")),
    ],
)
def test_every_frame_is_as_small_as_a_kernel_wants(generated, name, compiler):
    folder = generated(name, ("maax", "arm64", "portable", "portable32"))
    flags = ["-Werror=frame-larger-than=2048", "-mgeneral-regs-only", *WARNINGS]
    if compiler == "clang":
        flags[0] = "-Wframe-larger-than=2048"
    assert folder.objects("*.c", needs.tool(compiler), flags)


@pytest.mark.parametrize("compiler", ["gcc", ARM])
def test_the_table_without_vector_registers(curve, compiler):
    assert curve.objects("*_table.c", needs.tool(compiler), ["-mgeneral-regs-only", *WARNINGS])


def test_mingw_without_optimisation(folder):
    assert folder.objects("*.c", needs.tool("x86_64-w64-mingw32-gcc"), ["-O0", *WARNINGS])


def test_clang_in_microsoft_mode(folder):
    flags = ["--target=x86_64-pc-windows-msvc", "-ffreestanding", "-fsyntax-only", *WARNINGS]
    toolchain.run([needs.tool("clang"), "-O2", *flags, *folder.path.glob("*.c")])


def test_arm64ec_gets_the_c_back_ends(small):
    """It defines __x86_64__, though its instructions are AArch64's."""
    clang = f"{needs.tool('clang-19')} --target=arm64ec-pc-windows-msvc"
    built = small.objects("*.[cS]", clang, ["-ffreestanding", "-fno-PIC"])
    (kernels,) = (path for path in built if "portable_field" in path.name)
    assert b"portable_mul" in kernels.read_bytes()


def test_uefi_gets_the_win64_assembly(small, tmp_path):
    """An old clang lacks the target, which is that of Windows with another macro."""
    source = next(small.path.glob("*.S"))
    clang = [needs.tool("clang"), "--target=x86_64-w64-windows-gnu", "-E", source]
    uefi = toolchain.run([*clang, "-P", "-U_WIN32", "-U_WIN64", "-D__UEFI__"])
    assert "SAVE rsi" in uefi
    assert uefi == toolchain.run([*clang, "-P"])


@pytest.mark.parametrize("twin", ["S", pytest.param("asm", marks=pytest.mark.slow)])
def test_all_or_nothing_is_exported(small, twin, tmp_path):
    needs.cpu("x86-64")

    def exported(*flags):
        form = "elf64" if twin == "asm" and needs.tool("nasm") else None
        macros = [flag for flag in flags if flag.startswith("-D")]
        objects = small.objects("*.c", flags=["-O0", *flags])
        objects += small.objects(f"*.{twin}", flags=macros, form=form)
        library = toolchain.build_program(objects, tmp_path / "library.so", ["-shared"])
        return toolchain.run(["nm", "-Dj", "--defined-only", library]).split()

    everything = exported()
    assert {f"{small.prefix}_{name}_mul" for name in ("maax", "portable")} < set(everything)
    assert exported("-fvisibility=hidden") == everything
    assert exported(f"-D{small.macro('NO_EXPORT')}") == []


def test_guarded_calls_link_on_aarch64(generated, tmp_path):
    """The self-test calls each back end if it is supported, as the docs advise."""
    folder = generated("2^130-5", ("maax", "portable"))
    program = build(folder, tmp_path, [ARM, "-static", *WARNINGS])
    assert checked(toolchain.run([needs.tool("qemu-aarch64"), program])) == {"portable"}


def test_an_idle_self_test_fails(generated, tmp_path):
    needs.cpu("x86-64")
    program = build(generated("2^130-5", ("maax",)), tmp_path, ["gcc"])
    old = [needs.tool("qemu-x86_64"), "-cpu", "Nehalem"]
    done = subprocess.run([*old, program], capture_output=True, text=True)
    assert done.returncode == 1
    assert "no back end runs on this CPU" in done.stdout


def test_memory_sanitizer_sees_what_the_assembly_wrote(folder, tmp_path):
    program = build(folder, tmp_path, ["clang", "-fsanitize=memory", "-no-pie", *WARNINGS])
    # Without a fixed layout, an old runtime clashes with a new kernel's addresses.
    assert checked(toolchain.run(["setarch", "-R", program])) == runnable(folder)


@pytest.mark.parametrize(
    "call", ["scalarmult(out, secret, out + 99)", "scalarmult_base(out, secret)"]
)
def test_both_stacks_of_safe_stack_are_wiped(curve, call, tmp_path):
    needs.cpu("adx", "bmi2")
    macros = ['-DHEADER="m4698.h"', f"-DCALL=out[99] = 9, m4698_{call}"]
    command = ["clang", "-O2", "-fsanitize=safe-stack", *macros]
    assert toolchain.run([build(curve, tmp_path, command, PROGRAMS / "two_stacks.c")]) == "0\n"


@pytest.mark.parametrize(("kib", "ending"), [(2, "guard"), (8, "guard"), (256, "returned")])
def test_a_small_stack_faults_at_its_guard_page(x25519, kib, ending, tmp_path):
    needs.cpu("avx2")
    call = "curve25519_avx2_batch_scalarmult_batch(strings, strings, strings, 16)"
    flags = [
        f'-DHEADER="{x25519.path}/curve25519.h"',
        f"-DCALL={call}",
        f"-DSTACK_SIZE={kib << 10}",
    ]
    inputs = [PROGRAMS / "small_stack.c", *x25519.objects()]
    program = toolchain.build_program(inputs, tmp_path / "program", flags)
    assert toolchain.run([program]) == f"{ending} 0\n"


def test_without_optimisation_a_batch_fits_a_small_thread(x25519, tmp_path):
    call = "curve25519_scalarmult_batch(strings, strings, strings, 8)"
    flags = [f'-DHEADER="{x25519.path}/curve25519.h"', f"-DCALL={call}", "-DSTACK_SIZE=131072"]
    inputs = [PROGRAMS / "small_stack.c", *x25519.objects(flags=["-O0"])]
    program = toolchain.build_program(inputs, tmp_path / "program", flags)
    assert toolchain.run([program]) == "returned 0\n"


def test_vector_code_alone_asks_for_optimisation(generated):
    needs.cpu("x86-64")
    source = generated("2^61-1", ("avx2_batch",)).path / "p61_1.c"
    done = subprocess.run(["cc", "-fsyntax-only", source], capture_output=True, text=True)
    assert done.returncode and "build with -O2" in done.stderr
