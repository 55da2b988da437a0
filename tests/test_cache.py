"""The cache serves only what would be worked out again, and its troubles stop nothing."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import limbsmith
import needs
from limbsmith import cache as caching
from limbsmith import toolchain
from limbsmith.cache import Cache
from limbsmith.progress import Step
from limbsmith.spec import Prime
from limbsmith.toolchain import cached
from limbsmith.verify import schedule
from limbsmith.verify.folder import Options, check_folder
from limbsmith.verify.objects import Objects
from limbsmith.verify.platforms import Platform
from searching import prove_routines

SMALL = "2^61-1", ["portable"]


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


def only_entry(cache):
    (entry,) = cache.folder.iterdir()
    return entry


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(bytes(byte ^ 1 for byte in path.read_bytes())),
        lambda path: path.chmod(0o666),
        lambda path: (path.unlink(), path.mkdir()),
        lambda path: (path.unlink(), os.mkfifo(path)),
    ],
)
def test_an_entry_that_is_damaged_or_open_to_others_is_not_used(cache, spoil):
    cache.put("key", [1, 2])
    assert cache.get("key") == [1, 2]
    spoil(only_entry(cache))
    assert cache.get("key") is None
    cache.put("key", [1, 2])
    cache.trim()


def test_an_entry_of_another_user_or_another_key_is_not_used(cache, monkeypatch):
    cache.put("other", "forged")
    other = only_entry(cache)
    cache.put("key", "right")
    (own,) = set(cache.folder.iterdir()) - {other}
    with monkeypatch.context() as patch:
        patch.setattr(os, "getuid", lambda: own.stat().st_uid + 1)
        assert cache.get("key") is None
    other.replace(own)
    assert cache.get("key") is None


def test_a_cache_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    blocked = Cache(tmp_path / "file" / "cache")
    assert blocked.result(partial(pow, 2, 5)) == 32
    blocked.trim()


def test_the_size_is_bounded_and_the_latest_used_stay(cache, monkeypatch):
    for number in range(6):
        cache.put(number, os.urandom(10_000))
    (cache.folder / "notes.txt").write_text("not an entry")
    for path in cache.folder.iterdir():
        os.utime(path, (1, 1))
    assert cache.get(2)
    monkeypatch.setattr(caching, "SIZE_LIMIT", 15_000)
    cache.trim()
    assert [number for number in range(6) if cache.get(number)] == [2]
    assert (cache.folder / "notes.txt").exists()


def test_a_change_of_limbsmith_itself_empties_it(cache, tmp_path):
    root, copy = Path(limbsmith.__file__).parents[2], tmp_path / "copy"
    for part in ("generator", "templates"):
        shutil.copytree(root / part, copy / part)

    def version():
        script = "from limbsmith.cache import own_version; print(own_version().hex())"
        variables = os.environ | {"PYTHONPATH": str(copy / "generator")}
        return subprocess.check_output([sys.executable, "-c", script], env=variables, cwd=copy)

    versions = [version()]
    assert versions[0].strip().decode() == caching.own_version().hex()
    for name in ("generator/limbsmith/verify/kernel/theorem.py", "templates/library/cpu.c.j2"):
        with (copy / name).open("a") as file:
            file.write("\n")
        versions.append(version())
    assert len(set(versions)) == 3
    cache.put("key", 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(caching, "own_version", lambda: versions[1])
        assert cache.get("key") is None


def test_no_object_is_served_stale(cache, tmp_path, monkeypatch):
    folder, outside, runs = tmp_path / "a b", tmp_path / "include", []
    folder.mkdir()
    outside.mkdir()
    (folder / "f.c").write_text('#include "f.h"\n#include <g.h>\nint f = F + G + H;\n')
    (folder / "f.h").write_text("#define F 1\n")
    (outside / "g.h").write_text("#define G 1\n")
    wrapper = tmp_path / "cc"
    wrapper.write_text(f'#!/bin/sh\nexec {toolchain.compiler().command[0]} -DH=1 "$@"\n')
    wrapper.chmod(0o755)
    real = cached.compile_object
    monkeypatch.setattr(cached, "compile_object", lambda *given: runs.append(1) or real(*given))

    def built(*flags, home=folder):
        flags, compiler = ("-isystem", str(outside), *flags), toolchain.compiler(str(wrapper))
        out = cached.cached_object(cache, home / "f.c", tmp_path / "f.o", flags, compiler)
        return out.read_bytes()

    seen = [built()]
    assert built(home=Path(shutil.copytree(folder, tmp_path / "moved"))) == seen[0]
    assert len(runs) == 1
    for path, old, new in (
        (folder / "f.c", "F +", "9 + F +"),
        (folder / "f.h", "1", "2"),
        (outside / "g.h", "1", "2"),
        (wrapper, "H=1", "H=20"),
    ):
        path.write_text(path.read_text().replace(old, new))
        seen.append(built())
    seen.append(built("-UH", "-DH=300"))
    assert len(set(seen)) == len(seen)


def test_no_theorem_is_served_stale(cache, generated, tmp_path):
    folder = generated(*SMALL)
    target = folder.manifest.target
    (mul,) = (r for r in folder.backend("portable").routines if r.operation == "mul")
    built = Path(shutil.copy(*folder.objects(mul.source), tmp_path / "field.o"))

    def proof(routine=mul, target=target):
        (verdict,) = cache.result(
            partial(prove_routines.func, {mul.source: built}, [routine], target, ())
        )
        return verdict

    first = proof()
    assert first.proved
    assert proof() == first  # its time too
    assert not proof(replace(mul, operation="add")).proved
    assert not proof(target=replace(target, prime=Prime(61, 31))).proved
    wrong = folder.copy(tmp_path)
    wrong.wrap(mul.source, f"void {mul.symbol}(uint64_t *r, uint64_t *a, uint64_t *b)", "*r = 1;")
    shutil.copy(*wrong.objects(mul.source, flags=["-w"]), built)
    assert not proof().proved


def test_no_report_is_served_stale(cache, generated, tmp_path, monkeypatch):
    folder, compiler = generated(*SMALL).copy(tmp_path), toolchain.compiler()
    built = tmp_path / "f.o"
    built.write_bytes(b"code")

    def inputs(compiler=compiler, options=Options()):  # noqa: B008
        objects = Objects(Platform(compiler.architecture, compiler, compiler), cache)
        objects.running["f.c"] = built
        return schedule.inputs_of(folder.path, folder.manifest, objects, options)

    seen = [inputs()]
    assert inputs() == seen[0]
    seen.append(inputs(options=Options(prove=False)))
    seen.append(inputs(replace(compiler, version="99")))
    seen.append(inputs(toolchain.compiler(f"{compiler.command[0]} -O1")))
    built.write_bytes(b"other code")
    seen.append(inputs())
    folder.edit_routine("portable", "mul", lambda routine: replace(routine, aliases=()))
    seen.append(inputs())
    with (folder.path / "test/selftest.c").open("a") as file:
        file.write("\n")
    seen.append(inputs())
    monkeypatch.setattr(cached, "cpu_name", lambda: "another")
    seen.append(inputs())
    monkeypatch.setattr(cached, "cpu_features", lambda: frozenset(["x86-64"]))
    seen.append(inputs())
    assert len(set(seen)) == len(seen)


def test_generate_uses_it_and_verify_does_not(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    generate = partial(limbsmith.generate, SMALL[0], backends=SMALL[1], out=tmp_path / "out")
    lines = []
    (first,) = generate(progress=lines.append)
    assert first.report.proved
    assert len([line for line in lines if not isinstance(line, Step)]) <= 3 < len(lines)
    monkeypatch.setattr(cached, "compile_object", None)
    (again,) = generate()
    assert again.report.to_json() == first.report.to_json()  # the proofs' times too
    for afresh in (partial(generate, cache=False), partial(limbsmith.verify_folder, first.folder)):
        with pytest.raises(TypeError, match="not callable"):
            afresh()


@pytest.mark.slow
def test_a_fault_is_found_beside_a_warm_cache(cache, generated, tmp_path):
    needs.cpu("x86-64")
    folder = generated("2^89-1", ["maax"]).copy(tmp_path)
    assert check_folder(folder.path, Options(), cache=cache).ok
    folder.patch("p89_1_maax_add", r"\badc\b", "add")
    report = check_folder(folder.path, Options(), cache=cache)
    assert report.results["p89_1_maax_add"].proof == "failed"
