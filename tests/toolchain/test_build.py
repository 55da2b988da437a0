import ctypes
from dataclasses import replace

import pytest

import needs
from limbsmith import toolchain
from limbsmith.errors import ProgramError, ToolError


@pytest.mark.parametrize("name", ["-a b;$x", 'a"q', "back\\slash", "new\nline", "é%@,"])
def test_library_builds_in_a_folder_whose_name_a_tool_would_mangle(tmp_path, name):
    folder = tmp_path / name
    folder.mkdir()
    (folder / "one.c").write_text("int two(void); int one(void) { return two() + N; }")
    (folder / "two.c").write_text('int two(void) { __asm__("nop"); return 2; }')
    library = toolchain.build_library(folder, folder / "lib.so", ["-DN=40"])
    assert ctypes.CDLL(str(library)).one() == 42


def test_compiler_errors_are_quoted(tmp_path):
    (tmp_path / "bad.c").write_text("#error no such luck\n")
    with pytest.raises(ProgramError, match="no such luck"):
        toolchain.compile_object(tmp_path / "bad.c", tmp_path / "bad.o")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exec cc -S -xc /dev/null -o - >/dev/full", "No space left on device"),
        ('ulimit -f 0; exec cc "$@"', "make room"),
        ("kill -KILL $$", "free some memory"),
        ("echo cannot execute as >&2; exit 1", "cannot build even an empty program"),
    ],
)
def test_a_failure_of_the_machine_is_not_blamed_on_the_code(tmp_path, script, cause):
    (tmp_path / "good.c").write_text("int one(void) { return 1; }\n")
    failing = replace(toolchain.compiler(), command=("sh", "-c", script, "cc"))
    with pytest.raises(ToolError, match=cause) as caught:
        toolchain.compile_object(tmp_path / "good.c", tmp_path / "good.o", (), failing)
    assert not isinstance(caught.value, ProgramError)


@pytest.mark.parametrize(
    ("target", "architecture"),
    [("armv7-linux-gnueabihf", "arm"), ("x86_64-linux-gnux32", "x32"), ("wasm32", "wasm32")],
)
def test_a_compiler_for_another_machine_says_so(target, architecture):
    found = toolchain.compiler(f"{needs.tool('clang')} --target={target}")
    assert (found.architecture, found.elf) != ("x86_64", True)
    assert str(found).endswith(f"--target={target} for {architecture}")


def test_the_level_in_cc_is_the_one_that_builds(tmp_path):
    (tmp_path / "small.c").write_text("#ifndef __OPTIMIZE_SIZE__\n#error not -Os\n#endif\n")
    small = toolchain.compiler("cc -Os")
    assert toolchain.compile_object(tmp_path / "small.c", tmp_path / "a.o", (), small).exists()


def test_objects_have_machine_code_though_cc_asks_for_lto(tmp_path):
    (tmp_path / "a.c").write_text("int one(void) { return 1; }\n")
    built = [
        toolchain.compile_object(tmp_path / "a.c", tmp_path / "a.o", (), cc).read_bytes()
        for cc in map(toolchain.compiler, ("cc", "cc -flto"))
    ]
    assert built[0] == built[1] and toolchain.compiler("cc -flto").lto


def test_cc_is_honoured_with_its_arguments(monkeypatch):
    needs.tool("clang")
    monkeypatch.setenv("CC", "clang --target=aarch64-linux-gnu")
    found = toolchain.compiler()
    assert (found.family, found.architecture) == ("clang", "aarch64")
    found = toolchain.x86_compiler()
    assert (found.architecture, found.elf) == ("x86_64", True)


@pytest.mark.parametrize("command", ["no-such-compiler", "cc 'unclosed", "true"])
def test_a_broken_cc_is_named(monkeypatch, command):
    monkeypatch.setenv("CC", command)
    with pytest.raises(ToolError, match="CC"):
        toolchain.compiler()


def test_features_agree_with_the_compilers_view_of_this_cpu():
    needs.cpu("x86-64")
    command = [*toolchain.compiler().command, "-march=native", "-dM", "-E", "-x", "c", "/dev/null"]
    macros = toolchain.run(command)
    for feature in ("bmi2", "adx", "avx2"):
        assert (feature in toolchain.cpu_features()) == (f"__{feature.upper()}__" in macros)


def test_a_cxx_compiler_is_refused_with_the_remedy():
    with pytest.raises(ToolError, match=r"compiles C\+\+; set CC to a C compiler"):
        toolchain.compiler(needs.tool("g++"))
