"""Writing a folder loses nothing that is on disk."""

import codecs
import os
import signal
import stat
from dataclasses import replace

import pytest

import limbsmith
from limbsmith import pipeline
from limbsmith.compiler.bundle.writing import staged
from limbsmith.compiler.codegen.x86 import instruction_set
from limbsmith.errors import CheckError, InputError
from limbsmith.spec.catalog import packaged_catalog

TARGET = packaged_catalog().resolve("2^89-1")


@pytest.fixture(scope="module")
def bundles():
    return {name: pipeline.build(TARGET, [name]) for name in ("maa", "portable")}


def write(bundle, folder):
    notes = []
    with staged(bundle, folder, notes):
        pass
    return notes


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize("inside", [False, True])
def test_stale_files_go_and_the_users_stay(bundles, tmp_path, monkeypatch, inside):
    folder = tmp_path / "out" / "p89_1"
    write(bundles["maa"], folder)
    (folder / "mine").mkdir()
    own = {"notes.txt": "a", "mine/deep.c": "b", "test/mine.c": "c", "p89_1_maa.h": "edited"}
    for name, text in own.items():
        (folder / name).write_text(text)
    if inside:
        monkeypatch.chdir(folder)
    write(bundles["portable"], folder)
    assert snapshot(folder) == bundles["portable"].files | own
    assert [path.name for path in folder.parent.iterdir()] == ["p89_1"]
    assert not inside or snapshot(folder.cwd()) == snapshot(folder)


@pytest.mark.parametrize("failure", [KeyboardInterrupt, CheckError])
def test_a_run_that_stops_leaves_the_earlier_output(bundles, tmp_path, failure):
    write(bundles["maa"], tmp_path / "p")
    before = snapshot(tmp_path)
    with pytest.raises(failure), staged(bundles["portable"], tmp_path / "p"):
        raise failure
    assert snapshot(tmp_path) == before


def test_a_file_from_elsewhere_is_not_overwritten(bundles, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match=r"README\.md was not written by limbsmith"):
        write(bundles["maa"], tmp_path)
    assert snapshot(tmp_path) == {"README.md": "mine"}


@pytest.mark.parametrize(
    "convert", [lambda data: data.replace(b"\n", b"\r\n"), lambda data: codecs.BOM_UTF8 + data]
)
def test_line_ends_and_marks_are_no_edit(bundles, tmp_path, convert):
    write(bundles["maa"], tmp_path)
    for name, text in bundles["maa"].files.items():
        (tmp_path / name).write_bytes(convert(text.encode()))
    assert write(bundles["portable"], tmp_path) == []
    assert snapshot(tmp_path) == bundles["portable"].files


def test_edits_that_are_in_the_way_are_kept_under_another_name(bundles, tmp_path):
    write(bundles["maa"], tmp_path)
    edits = {"p89_1.h": "needed", "p89_1_maa_field.S": "stale", "p89_1.h.orig": "earlier"}
    for name, text in edits.items():
        (tmp_path / name).write_text(text)
    notes = write(bundles["portable"], tmp_path)
    kept = {"p89_1.h.orig1": "needed", "p89_1_maa_field.S.orig": "stale", "p89_1.h.orig": "earlier"}
    assert snapshot(tmp_path) == bundles["portable"].files | kept
    assert [note.split()[-1] for note in notes] == list(kept)[:2]


@pytest.mark.parametrize("damage", ["", '{"format": 1, "tar', "[]", '{"prefix": 1, "files": 2}'])
def test_a_damaged_manifest_is_mended_and_nothing_is_lost(bundles, tmp_path, damage):
    write(bundles["maa"], tmp_path)
    (tmp_path / "manifest.json").write_text(damage)
    (tmp_path / "p89_1_mine.c").write_text("mine")
    before = snapshot(tmp_path)
    write(bundles["portable"], tmp_path)
    after = snapshot(tmp_path)
    assert after.items() >= bundles["portable"].files.items()
    assert set(after.values()) >= set(before.values()) - {""}
    built = {name for name in after if name.endswith((".c", ".S", ".h", ".asm"))}
    assert built - bundles["portable"].files.keys() == {"p89_1_mine.c"}


def test_a_manifest_that_is_cut_short_leaves_no_trace(bundles, tmp_path):
    write(bundles["maa"], tmp_path)
    os.truncate(tmp_path / "manifest.json", 100)
    assert write(bundles["maa"], tmp_path) == []
    assert snapshot(tmp_path) == bundles["maa"].files


def test_another_programs_manifest_is_not_ours(bundles, tmp_path):
    (tmp_path / "manifest.json").write_text('{"files": {}}')
    with pytest.raises(InputError, match=r"manifest\.json was not written by limbsmith"):
        write(bundles["maa"], tmp_path)


def test_nothing_is_written_through_a_link(bundles, tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p" / "test").symlink_to(tmp_path)
    with pytest.raises(InputError, match="test is not a plain folder"):
        write(bundles["maa"], tmp_path / "p")


@pytest.mark.parametrize("own", [[], ["notes.txt"]])
def test_modes_and_groups_are_kept(bundles, tmp_path, own):
    folder = tmp_path / "p"
    write(bundles["maa"], folder)
    group = max(os.getgroups() if os.getuid() else [4321], default=os.getgid())
    modes = {".": 0o2770, "test": 0o750, "p89_1.h": 0o660} | dict.fromkeys(own, 0o600)
    for name, mode in modes.items():
        (folder / name).touch()
        os.chown(folder / name, -1, group)
        (folder / name).chmod(mode)
    write(bundles["portable"], folder)
    for name, mode in modes.items():
        status = (folder / name).stat()
        assert (stat.S_IMODE(status.st_mode), status.st_gid) == (mode, group)
    assert (folder / "p89_1_portable.h").stat().st_gid == group


def test_a_killed_runs_leftovers_go_and_a_live_runs_stay(bundles, tmp_path):
    if (child := os.fork()) == 0:
        try:
            with staged(bundles["maa"], tmp_path / "killed"):
                signal.raise_signal(signal.SIGKILL)
        finally:
            os._exit(1)
    os.waitpid(child, 0)
    assert len(list(tmp_path.iterdir())) == 1
    with staged(bundles["maa"], tmp_path / "live"):
        write(bundles["maa"], tmp_path / "next")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["live", "next"]
    assert snapshot(tmp_path / "live") == bundles["maa"].files


def test_what_is_checked_has_the_sources_that_will_be_left(bundles, tmp_path):
    write(bundles["maa"], tmp_path / "p")
    (tmp_path / "p" / "mine.c").write_text("mine")
    with staged(bundles["portable"], tmp_path / "p") as fresh:
        checked = snapshot(fresh)
        (tmp_path / "p" / "late.txt").write_text("saved meanwhile")
    assert snapshot(tmp_path / "p") == checked | {"late.txt": "saved meanwhile"}


def test_a_table_that_is_no_longer_wanted_goes_from_a_crlf_checkout(tmp_path):
    target = packaged_catalog().resolve("m4698")
    write(pipeline.build(target, ["portable"]), tmp_path)
    table = tmp_path / "m4698_table.c"
    table.write_bytes(table.read_bytes().replace(b"\n", b"\r\n"))
    write(pipeline.build(replace(target, table_bytes=0), ["portable"]), tmp_path)
    assert not list(tmp_path.glob("*_table*"))


def test_wrong_code_is_never_written(tmp_path, monkeypatch):
    forgetful = instruction_set.Form("add", swapped="add", carried="add")
    monkeypatch.setitem(instruction_set.FORMS, "add_carry", forgetful)
    with pytest.raises(CheckError, match="p89_1_maa_mul"):
        limbsmith.generate(TARGET, backends=["maa"], out=tmp_path)
    assert list(tmp_path.iterdir()) == []
