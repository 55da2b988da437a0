"""Runs docs/vendoring.md as it is written."""

import os
import re
import shlex
import subprocess
import sys

import pytest

import needs
from folders import ROOT

PAGE = (ROOT / "docs" / "vendoring.md").read_text(encoding="utf-8")
GENERATE, BUILD, CHECK, SMALL = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)


def run(folder, *blocks):
    command = f'limbsmith() {{ {shlex.quote(sys.executable)} -m limbsmith "$@"; }}'
    done = subprocess.run(
        ["bash", "-ec", "\n".join([command, *blocks])],
        cwd=folder,
        env=os.environ | {"XDG_CACHE_HOME": str(folder / "cache")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_the_table_has_the_size(folder, row):
    files, lines = re.search(rf"{re.escape(row)} \| (\d+) \| ([\d,]+) \|", PAGE).groups()
    sources = list(folder.glob("*.[chS]"))
    assert len(sources) == int(files)
    counted = sum(path.read_bytes().count(b"\n") for path in sources)
    assert counted == pytest.approx(int(lines.replace(",", "")), rel=0.1)


@pytest.mark.slow
def test_a_library_takes_x25519_builds_it_and_checks_it(tmp_path):
    needs.cpu("bmi2", "adx")
    needs.tool("gcc")
    run(tmp_path, GENERATE, BUILD)
    assert "third_party/curve25519: ok (gcc" in run(tmp_path, CHECK)

    folder = tmp_path / "third_party" / "curve25519"
    assert_the_table_has_the_size(folder, "`X25519 --api dh` | `maax`, `portable`")
    for path in folder.rglob("*.*"):
        assert f"`{path.relative_to(folder)}`" in PAGE


@pytest.mark.slow
def test_a_small_folder_builds_for_a_microcontroller(tmp_path):
    needs.tool("arm-none-eabi-gcc")
    run(tmp_path, SMALL)
    folder = tmp_path / "firmware" / "curve25519"
    assert_the_table_has_the_size(folder, "`X25519 --api dh --small` | `portable32`")
