"""A wheel, an sdist and a git URL each install cleanly and do the main job from another folder."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import needs
from folders import ROOT, once
from marks import matrix, slow


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python(version):
    """An interpreter of that version: this one, one on the path, or one of pyenv's."""
    candidates = [sys.executable, shutil.which(f"python{version}")]
    if shutil.which("pyenv"):
        candidates += Path(run("pyenv", "root").strip()).glob(f"versions/{version}*/bin/python")
    for candidate in filter(None, candidates):
        answer = subprocess.run([candidate, "-V"], capture_output=True, text=True)
        if answer.stdout.startswith(f"Python {version}."):
            return candidate
    return needs.missing(f"Python {version} is not installed")


def requirements():
    return tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


def lowest_versions():
    return [re.sub(r">=([\d.]+)(,<\d+)?", r"==\1", each) for each in requirements()]


@pytest.fixture(scope="module")
def sources(folder_cache):
    """What to give pip, for each way of installing."""
    needs.module("build")
    with once(folder_cache, "distributions") as dist:
        if not dist.exists():  # this builds the wheel from the sdist
            run(sys.executable, "-m", "build", "--outdir", dist, ROOT)
    (wheel,), (sdist,) = dist.glob("*.whl"), dist.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}


@pytest.mark.parametrize(
    ("way", "version"),
    [slow("wheel", "3.13"), slow("git", "3.11"), matrix("wheel", "3.11"), matrix("sdist", "3.13")],
)
def test_install_and_generate(sources, way, version, tmp_path):
    if way == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run(python(version), "-m", "venv", "--without-pip", tmp_path / "env")
    programs, work = tmp_path / "env" / "bin", tmp_path / "my project"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    pins = lowest_versions() if version == "3.11" else []  # the lowest Python gets them too
    run(*pip, "install", "--quiet", "--no-compile", sources[way], *pins)
    work.mkdir()
    assert "--strict" in run(programs / "limbsmith", "generate", "--help")
    run(programs / "limbsmith", "generate", "poly1305", "--backend", "portable", cwd=work)
    command = [programs / "limbsmith", "verify", "generated/poly1305", "--no-prove"]
    (report,) = json.loads(run(*command, "--format", "json", cwd=work))
    assert report["ok"]
    assert {result["status"] for result in report["results"]} == {"tested"}
    tuned = "import limbsmith.data as d; print((d.data_path('tuning') / 'm4698.json').exists())"
    assert run(programs / "python", "-c", tuned) == "True\n"
    shutil.rmtree(tmp_path / "env")


@pytest.mark.parametrize(
    "platform",
    [
        matrix("manylinux2014_x86_64"),
        slow("manylinux2014_aarch64"),
        matrix("macosx_11_0_x86_64"),
        slow("macosx_11_0_arm64"),
    ],
)
def test_every_dependency_has_a_wheel(platform, tmp_path):
    machine = {"platform_machine": re.search("x86_64|aarch64|arm64", platform)[0]}
    wanted = [  # pip would read each marker as for this machine
        f"{each.name}{each.specifier}"
        for each in map(Requirement, requirements())
        if not each.marker or each.marker.evaluate(machine)
    ]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"]
    run(*pip, "--platform", platform, "--dest", tmp_path, *wanted)
    assert bool(list(tmp_path.glob("iced_x86-*.whl"))) == platform.endswith("x86_64")
