"""Tuning records are replayed exactly, or reported and left out."""

import json
from dataclasses import replace

import pytest

import limbsmith
import needs
from limbsmith import pipeline
from limbsmith.compiler.backends import BACKENDS, named
from limbsmith.compiler.tuning import store
from limbsmith.compiler.tuning.replay import replay
from limbsmith.data import data_path
from limbsmith.errors import InputError
from limbsmith.measure import races
from limbsmith.spec import Montgomery, Target
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.spec.prime_text import parse_prime
from limbsmith.tuning import Entry, Recipe, Record
from marks import matrix, slow

TARGET = Target("mine", "mine", parse_prime("2^127-1"), Montgomery(4698, 4, 3), table_bytes=0)
RECIPE = Recipe(strategy="single rows double twice", swapped="g", weave="d c b a h:1 g:2 h g")
ASSEMBLY = "mine_maax_field.S"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = replace(named("maax"), recipe=RECIPE).fingerprint(TARGET)
    record = Record(store.identity(TARGET), {"maax": Entry(RECIPE, code, "a CPU", 0.9)})
    store.write(store.usual_path(TARGET), record)
    return store.usual_path(TARGET)


def test_a_record_is_found_replayed_and_kept_in_the_folder(path):
    tuned, plain = (pipeline.build(TARGET, ["maax"], tuning=use) for use in (True, False))
    assert tuned.notes == ()
    assert "// g = a*d" in tuned.files[ASSEMBLY] and "// g = d*a" in plain.files[ASSEMBLY]
    assert tuned.files["tuning.json"] == path.read_text()
    assert "tuning.json" not in plain.files


def test_format_1_opens():
    text = """{"format": 1, "target": "ab", "backends": {"maa_unsat":
        {"layout": [0, 43, 86], "weave": "a b:1", "code": "cd", "cpu": "x", "ratio": 1}}}"""
    entry = Entry(Recipe((0, 43, 86), weave="a b:1"), "cd", "x", 1)
    assert Record.loads(text) == Record("ab", {"maa_unsat": entry})


def test_a_record_whose_code_has_changed_is_replayed_without_its_time(path):
    before = pipeline.build(TARGET, ["maax"])
    document = json.loads(path.read_text())
    document["backends"]["maax"]["code"] = "0"
    path.write_text(json.dumps(document), encoding="utf-16")
    bundle = pipeline.build(TARGET, ["maax"])
    assert bundle.files[ASSEMBLY] == before.files[ASSEMBLY]
    assert "recorded time is void" in bundle.notes[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"weave": "a:x"}, "not part of a schedule"),
        ({"strategy": "quick"}, "no strategy"),
        ({"strategy": "columns rows double top"}, "cannot sum"),
        ({"reductions": "z5:once"}, "the result z5"),
        ({"reductions": "z5:never"}, "no reduction 'never'"),
        ({"weave": 7}, "`weave` is missing or of the wrong type"),
    ],
)
def test_a_stale_entry_is_reported_and_ignored(path, change, cause):
    document = json.loads(path.read_text())
    document["backends"]["maax"] |= change
    path.write_text(json.dumps(document))
    bundle = pipeline.build(TARGET, ["maax"])
    assert cause in bundle.notes[0]
    assert bundle.files == pipeline.build(TARGET, ["maax"], tuning=False).files


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "not JSON"),
        (b"\xff", "not JSON"),
        (b"[]", "`format`"),
        (b'{"format": 2}', "format 2"),
    ],
)
def test_a_damaged_record_is_reported_and_never_overwritten(path, data, cause):
    path.write_bytes(data)
    assert cause in replay(TARGET, BACKENDS).notes[0]
    with pytest.raises(InputError, match=cause):
        replay(TARGET, BACKENDS, path)
    with pytest.raises(InputError, match=cause):
        limbsmith.tune(TARGET, seconds=1)
    assert path.read_bytes() == data


def test_bench_says_when_it_times_untuned_code_instead(path):
    needs.cpu("adx", "bmi2")
    path.write_text("{")
    run = limbsmith.bench([TARGET], backends=["maax"], operations=["mul"], seconds=0.01)
    assert any("it was ignored" in note for note in run.notes)


def test_a_record_for_another_curve_is_ignored(path):
    other = replace(TARGET, curve=Montgomery(4702, 4, 3))
    assert "another curve" in replay(other, BACKENDS).notes[0]


@pytest.mark.parametrize("file", sorted(data_path("tuning").glob("*.json")), ids=lambda f: f.stem)
def test_packaged_records_are_current(file):
    replayed = replay(packaged_catalog().resolve(file.stem), BACKENDS, file)
    assert replayed.notes == ()
    assert replayed.record == store.read(file)


def test_an_interrupted_search_keeps_its_best(tmp_path, monkeypatch):
    needs.cpu("x86-64")
    calls = []

    def clock(_stopwatch, _backend, steps, _seconds):  # the last entrant always wins
        calls.append(steps)
        if len(calls) > 2:
            raise KeyboardInterrupt
        return [1.0] * (len(steps) - 1) + [0.9]

    monkeypatch.setattr(races, "race_steps", clock)
    tuned = limbsmith.tune(TARGET, backends=["maa"], out=tmp_path / "r.json")
    assert tuned.interrupted and tuned.ratios == {"maa": 0.9}
    (backend,) = replay(TARGET, [named("maa")], tmp_path / "r.json").backends
    assert backend.compile(backend.variable_step(TARGET)).body == calls[1][-1].body


@pytest.mark.parametrize("name", [slow("maa"), matrix("maa_unsat"), matrix("portable")])
def test_a_real_search_saves_a_record_that_replays(tmp_path, name):
    needs.cpu("x86-64")
    tuned = limbsmith.tune(TARGET, backends=[name], seconds=2, out=tmp_path / "r.json")
    replayed = replay(TARGET, [named(name)], tuned.path)
    assert (replayed.notes, replayed.record) == ((), tuned.record)
