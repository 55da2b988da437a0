import ctypes

import pytest

import needs
from limbsmith import toolchain
from limbsmith.errors import ToolError


def test_library_builds_in_a_folder_whose_name_a_shell_would_mangle(tmp_path):
    folder = tmp_path / "-a b;$x"
    folder.mkdir()
    (folder / "one.c").write_text("int two(void); int one(void) { return two() + N; }")
    (folder / "two.c").write_text("int two(void) { return 2; }")
    library = toolchain.build_library(folder, folder / "lib.so", ["-DN=40"])
    assert ctypes.CDLL(str(library)).one() == 42


def test_compiler_errors_are_quoted(tmp_path):
    (tmp_path / "bad.c").write_text("#error no such luck\n")
    with pytest.raises(ToolError, match="no such luck"):
        toolchain.compile_object(tmp_path / "bad.c", tmp_path / "bad.o")


def test_cc_is_honoured_with_its_arguments(monkeypatch):
    needs.tool("clang")
    monkeypatch.setenv("CC", "clang --target=aarch64-linux-gnu")
    found = toolchain.compiler()
    assert (found.family, found.architecture) == ("clang", "aarch64")
    assert toolchain.x86_compiler().x86_elf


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
