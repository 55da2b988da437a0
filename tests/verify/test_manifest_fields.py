"""Each field of a manifest is changed or dropped in turn, beside a rare fault. None passes."""

import json
from random import Random

import pytest

import limbsmith
import needs
from folders import RELEASED
from limbsmith import InputError
from limbsmith.spec.catalog import load_catalog
from limbsmith.verify.mathematics import point_formulas  # noqa: F401  loads SymPy before a fork

DROP = object()
# Words that the reader accepts, so that a change gets past it.
OTHER_WORDS = {
    "status": ["tested", "assumed", "proved"],
    "style": ["c", "calls", "assembly"],
    "kind": ["in", "inout", "out"],
    "operation": ["add", "sub", "reduce"],
    "name": ["mxaa", "portable", "a"],
}
# Keys that are left out while they have their default value.
UNSTATED = {
    "representation": {"r": 64},
    "lanes": 4,
    "offset": 8,
    "stride": 16,
    "width": 4,
    "inversion": "fermat",
    "table_bytes": 0,
    "form": "montgomery",
    "fields": [{"name": "sc", "prime": {"m": 61, "delta": 1}, "backends": []}],
}
HOLDERS = {
    "backends": ["representation"],
    "routines": ["lanes"],
    "inputs": ["representation", "offset", "stride", "width"],
    "outputs": ["representation", "offset", "stride", "width"],
    "target": ["inversion", "table_bytes"],
    "prime": ["form"],
    None: ["fields"],
}


def other(key, value, random):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return random.choice([value - 1, value + 1, value // 2 - (value == 0)])
    if isinstance(value, str) and value.startswith("0x"):
        return hex(other(key, int(value, 16), random))
    if isinstance(value, str):
        return random.choice(
            [word for word in OTHER_WORDS.get(key, [value + "x"]) if word != value]
        )
    return type(value)() if value else None


def changes(node, random, path=()):
    """Each path in the tree, with another value and with `DROP`."""
    holder = next((step for step in reversed(path) if isinstance(step, str)), None)
    if isinstance(node, dict):
        for key in HOLDERS.get(holder, ()):
            yield from [((*path, key), UNSTATED[key])] * (key not in node)
    for key in node if isinstance(node, dict) else range(len(node)):
        yield (*path, key), other(key, node[key], random)
        yield (*path, key), DROP
        if isinstance(node[key], dict | list):
            yield from changes(node[key], random, (*path, key))


def one_of_each_kind(found, near, random):
    """One change to each kind of field: within the faulty routine's contract, where it has one."""
    kinds = {}
    for path, value in random.sample(found, len(found)):
        kind = (
            *(step for step in path if isinstance(step, str)),
            isinstance(path[-1], str),
            value is DROP,
        )
        if kind not in kinds or path[: len(near)] == near:
            kinds[kind] = path, value
    return list(kinds.values())


def assert_none_passes(folder, symbol, choose):
    file, random = folder.path / "manifest.json", Random(11)
    report = limbsmith.verify_folder(folder.path, strict=True)
    assert [r.symbol for r in report.results.values() if r.test == "failed"] == []  # it is rare
    assert f"{symbol} is not proved" in report.failures[0]
    text = file.read_text()
    (near,) = (
        ("backends", i, "routines", j)
        for i, backend in enumerate(folder.manifest.backends)
        for j, routine in enumerate(backend.routines)
        if routine.symbol == symbol
    )
    found = list(changes(json.loads(text), random))
    for path, value in choose(found, near, random):
        node = tree = json.loads(text)
        for step in path[:-1]:
            node = node[step]
        if value is DROP:
            del node[path[-1]]
        else:
            node[path[-1]] = value
        file.write_text(json.dumps(tree))
        try:
            report = limbsmith.verify_folder(folder.path, strict=True)
        except InputError:
            continue
        assert not report.ok, (path, value)
        assert not report.proved, (path, value)


def sample(count):
    return lambda found, near, random: random.sample(one_of_each_kind(found, near, random), count)


def every(found, near, random):
    return found


@pytest.mark.parametrize(
    "choose",
    [
        pytest.param(sample(4), id="few", marks=pytest.mark.slow),
        pytest.param(every, id="every", marks=pytest.mark.matrix),
    ],
)
def test_no_change_hides_a_fault_in_assembly(generated, tmp_path, choose):
    needs.cpu("x86-64")
    folder = generated("2^89-1", ("maa",)).copy(tmp_path)
    # Takes 1 from the result if its low limb is 12345.
    fault = "mov rcx, [rdi]; xor rcx, 12345; sub rcx, 1; mov rcx, [rdi]; sbb rcx, 0; mov [rdi], rcx"
    folder.patch("p89_1_maa_add", r"mov \[rdi\+8\], \w+$", "\\g<0>\n" + fault.replace("; ", "\n"))
    assert_none_passes(folder, "p89_1_maa_add", choose)


@pytest.mark.matrix
def test_no_change_hides_a_fault_in_a_ladder(generated, tmp_path):
    """This manifest has a curve, a table and hints too."""
    needs.cpu("x86-64")
    target = load_catalog(RELEASED / "spec.toml").resolve("tiny")
    folder = generated(target, ("maa", "portable")).copy(tmp_path)
    folder.patch("tiny_portable_ladder_once", r"(state\[0\] = \w+)", r"\1 + (x1_0 == 12345u)")
    assert_none_passes(folder, "tiny_portable_ladder_once", one_of_each_kind)
