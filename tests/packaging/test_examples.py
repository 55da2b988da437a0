"""Runs docs/examples.md as it is written."""

import os
import re
import subprocess

import pytest

import needs
from folders import ROOT
from limbsmith.model import ladder

PAGE = (ROOT / "docs" / "examples.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])
PRINTED = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1]
TOOLS = {"C": "cc", "Rust": "rustc", "Go": "go", "Python": "python3"}


def test_the_stated_output_is_the_models(x25519):
    prime, curve = x25519.manifest.target.prime, x25519.manifest.target.curve
    base, alice, bob = (n.to_bytes(32, "little") for n in (9, 8, 16))
    public = ladder.scalarmult(prime, curve, bob, base)
    assert ladder.scalarmult(prime, curve, alice, public).hex() == PRINTED.strip()
    assert list(SECTIONS) == list(TOOLS)


@pytest.mark.slow
@pytest.mark.parametrize("language", SECTIONS)
def test_example(x25519, language, tmp_path):
    needs.tool(TOOLS[language])
    x25519.copy(tmp_path)
    for name, text in re.findall(
        r"`([\w./]+)`:\n\n```\w+\n(.*?)```", SECTIONS[language], re.DOTALL
    ):
        (tmp_path / name).write_text(text)
    script = re.search(r"```sh\n(.*?)```", SECTIONS[language], re.DOTALL)[1]
    environment = os.environ | {"GOFLAGS": "-buildvcs=false", "CGO_ENABLED": "1"}
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, PRINTED), done.stderr
