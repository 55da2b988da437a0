"""Each folder's own Makefile and CMakeLists.txt."""

import pytest

import needs
from limbsmith import toolchain


@pytest.fixture
def folder(generated, tmp_path):
    return generated("m4698", ("maax", "portable")).copy(tmp_path / "with space").path


def test_make(folder):
    output = toolchain.run([needs.tool("make"), "-C", folder, "-j2", "check"])
    assert "portable" in output
    assert list(folder.rglob("libm4698.*"))


@pytest.mark.slow
def test_cmake_as_a_subdirectory(folder):
    project, build = folder.parent, folder.parent / "build"
    (project / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(user C)\nadd_subdirectory(m4698)\n"
        "add_executable(user user.c)\ntarget_link_libraries(user PRIVATE m4698)\n"
    )
    (project / "user.c").write_text(
        '#include "m4698.h"\n'
        "int main(void) { uint8_t k[M4698_BYTES] = {1}; return m4698_scalarmult_base(k, k); }\n"
    )
    toolchain.run([needs.tool("cmake"), "-S", project, "-B", build])
    toolchain.run(["cmake", "--build", build, "-j2"])
    assert toolchain.run([build / "user"]) == ""


@pytest.mark.slow
def test_cmake_alone_runs_the_self_test(folder):
    build = folder.parent / "build"
    toolchain.run([needs.tool("cmake"), "-S", folder, "-B", build])
    toolchain.run(["cmake", "--build", build, "-j2"])
    assert "100% tests passed" in toolchain.run(["ctest", "--test-dir", build])
