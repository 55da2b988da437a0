import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from folders import RELEASED
from limbsmith.contract import (
    Argument,
    BackendClaims,
    Bound,
    Cut,
    Element,
    FieldClaims,
    Function,
    Manifest,
    Representation,
    Routine,
    codec,
)
from limbsmith.errors import InputError
from limbsmith.spec import Edwards, Kummer, Limbs, Montgomery, Prime, Target

FULL = Bound.of_value(2**256 - 1)
SQR = Routine(
    symbol="t_maa_sqr",
    operation="sqr",
    source="t_maa_field.S",
    style="assembly",
    arguments=(Argument("r", "out", 32), Argument("a", "in", 32)),
    inputs=(Element("a", "a", FULL),),
    outputs=(Element("r", "r", Bound.of_value(2**252)),),
    status="proved",
    cuts=(Cut("t", "scale", ("a",), FULL, ("3:r8", "=0"), -(2**70)),),
)
MANIFEST = Manifest(
    target=Target("t", "δ", Prime(251, 9, (Limbs(4, 64, 59),)), Montgomery(4698, 4, 3, 2**249)),
    prefix="t",
    proved=True,
    backends=(BackendClaims("maa", ("bmi2",), FULL, FULL, (SQR,)),),
    functions=(Function("t_scalarmult", "tested", "RFC 7748"),),
    files={"t.h": "00", "t.c": "11"},
)
TEXT = codec.dumps(MANIFEST)


@pytest.mark.parametrize(
    "curve", [None, Montgomery(6, 4, 3), Kummer(81, 20, 8, 64), Edwards(1, 2**200, 4, (2**99, 3))]
)
def test_round_trip(curve):
    manifest = replace(MANIFEST, target=replace(MANIFEST.target, curve=curve))
    assert codec.loads(codec.dumps(manifest)) == manifest


def test_further_fields_and_representations_round_trip():
    backend = replace(MANIFEST.backends[0], representation=Representation(256))
    manifest = replace(MANIFEST, fields=(FieldClaims("sc", Prime(249, 2**200 + 1), (backend,)),))
    text = codec.dumps(manifest)
    assert codec.loads(text) == manifest
    assert [field.prefix for field in manifest.by_field] == ["t", "t_sc"]


def test_format_1_opens_and_stays_marked():
    text = (RELEASED / "manifest.json").read_text()
    manifest = codec.loads(text)
    assert (manifest.format, manifest.fields, codec.loads(TEXT).format) == (1, (), 3)
    assert {backend.representation for backend in manifest.backends} == {Representation(0)}
    assert json.loads(codec.dumps(manifest)) == json.loads(text)


def test_text_is_compact_and_ignores_the_order_of_files():
    assert len(json.loads(TEXT)["bounds"]) == 2
    assert "stride" not in TEXT
    assert codec.dumps(replace(MANIFEST, files={"t.c": "11", "t.h": "00"})) == TEXT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 3', '"format": 99', "upgrade limbsmith"),
        ('"format": 3,', "", "no format number"),
        ('"format": 3', '"format" 3', "not valid JSON"),
        ('"prefix": "t",', "", "lacks the key 'prefix'"),
        ('"prefix": "t"', '"prefix": "t", "extra": 1', "has the key 'extra'"),
        ('"accepted": 0', '"accepted": -1', r"backends\[0\].accepted names a bound"),
        ('"status":"proved"', '"status":"perfect"', r"routines\[0\].status should be one of"),
        ('"montgomery"', '"hessian"', "form should be one of"),
        ("[0,64,128,192]", "[0,64]", "one weight for each limb"),
    ],
)
def test_damage_is_named(old, new, message):
    assert old in TEXT
    with pytest.raises(InputError, match=message):
        codec.loads(TEXT.replace(old, new))


@given(st.data(), st.sampled_from([None, True, 1.5, -1, "x", "0x5", [], [[]], {}, {"form": []}]))
def test_any_replaced_value_loads_or_is_an_input_error(data, junk):
    node = tree = json.loads(TEXT)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 5))):
            break
        node = node[key]
    node[key] = junk
    try:
        assert isinstance(codec.loads(json.dumps(tree)), Manifest)
    except InputError as error:
        assert "manifest.json" in str(error)
