"""Runs the README's commands in order, on a bare machine, but for the install."""

import os
import re
import shlex
import subprocess
import sys

import pytest

import bare
import needs
from folders import ROOT
from limbsmith.spec.catalog import packaged_catalog

README = (ROOT / "README.md").read_text(encoding="utf-8")
INSTALL, FIRST, *LATER = re.findall(r"```sh\n(.*?)```", README, re.DOTALL)
ANSWER = re.search(r"```text\n(.*?)```", README, re.DOTALL)[1]
MARK = "the first example ends here"


def test_the_answer_is_a_third():
    assert "pip install" in INSTALL
    assert int(ANSWER, 16) == pow(3, -1, packaged_catalog().resolve("P-256").prime.p)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.stem
)
def test_links_lead_somewhere(page):
    links = re.findall(
        r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")
    )
    for name, anchor in links:
        path = page.parent / name if name else page
        assert path.exists() or name == "generated", name  # which an sdist leaves out
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert anchor in anchors, f"{name}#{anchor}"


@pytest.mark.slow
def test_the_commands_run_in_order_and_the_first_has_no_warning(tmp_path):
    needs.cpu("bmi2", "adx")
    needs.tool("gcc")
    command = f'limbsmith() {{ {shlex.quote(sys.executable)} -m limbsmith "$@"; }}'
    script = "\n".join([command, FIRST, f"echo {MARK}", *LATER]).replace(" && ", "; ")
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": bare.fill(tmp_path / "bin"), "CC": "gcc"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    first = done.stdout.partition(MARK)[0]
    assert first.endswith(ANSWER) and "nistp256: ok" in first
    assert not re.search("warning|note:", first), first
