"""What limbsmith does on a machine that lacks every optional tool."""

import os
import subprocess
import sys

import pytest

import bare
import limbsmith
import needs
from limbsmith import toolchain

# As on an ARM host, where pip leaves the x86 decoder out.
NO_DECODER = "import sys; sys.modules['iced_x86'] = None; import limbsmith.__main__"


def run(work, start, arguments, **environment):
    command = [sys.executable, *start, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=work, env=os.environ | environment, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_a_default_strict_run_says_ok_for_what_it_can_build(tmp_path):
    needs.cpu("x86-64")
    needs.tool("gcc")
    path = bare.fill(tmp_path / "bin")
    arguments = ["generate", "2^89-1", "--strict"]
    status, text = run(tmp_path, ["-m", "limbsmith"], arguments, PATH=path, CC="gcc")
    assert (status, "p89_1: ok" in text) == (0, True), text
    assert "no arm64: " in text and "no .asm twins: install NASM" in text
    assert not list(tmp_path.glob("generated/p89_1/*.asm"))


@pytest.mark.parametrize("asked", [None, True])
def test_without_nasm_the_twins_are_written_only_on_request(asked, monkeypatch, tmp_path):
    needs.cpu("x86-64")
    monkeypatch.setattr(toolchain, "nasm", lambda: None)
    monkeypatch.setattr("limbsmith.verify.objects.nasm", lambda: None)
    (made,) = limbsmith.generate("2^31-1", backends="maa", out=tmp_path, prove=False, nasm=asked)
    assert (made.folder / "p31_1_maa_field.asm").exists() == bool(asked)
    assert any("install NASM" in note for note in made.notes) != bool(asked)


@pytest.mark.slow
def test_without_the_x86_decoder_the_rest_is_proved(tmp_path):
    needs.tool("qemu-aarch64")
    compiler = needs.tool("aarch64-linux-gnu-gcc")
    arguments = ["generate", "2^89-1", "--strict"]
    status, text = run(tmp_path, ["-c", NO_DECODER], arguments, CC=compiler)
    assert (status, "p89_1: ok" in text) == (0, True), text
    assert "no maax: the x86 decoder is not installed; run `pip install iced-x86`" in text
    assert (tmp_path / "generated/p89_1/p89_1_arm64.h").exists()


@pytest.mark.slow
def test_x86_code_without_its_decoder_is_no_failed_check(generated, tmp_path):
    needs.cpu("x86-64")
    folder = generated("2^89-1", ["maa"])
    (routines,) = folder.objects("*_maa_field.S")
    for arguments in (
        ["generate", "2^89-1", "--backend", "maa"],
        ["verify", folder.path],
        ["prove", routines, "--symbol", "p89_1_maa_mul", "--op", "mul", "--prime", "2^89-1"],
    ):
        status, text = run(tmp_path, ["-c", NO_DECODER], arguments)
        assert (status, "pip install iced-x86" in text, "Traceback" in text) == (2, True, False)
