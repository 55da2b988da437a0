"""Spec files as people save them, and as they get them wrong."""

import codecs
import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbsmith.errors import InputError
from limbsmith.spec import Limbs, Montgomery, Prime, Target
from limbsmith.spec.catalog import load_catalog, parse_catalog
from limbsmith.spec.document import MAX_FILE_BYTES
from limbsmith.spec.writer import to_toml

ORDER = 3618502788666131106986593281521497120369356141117981896093957047094571902404
CLEAN = f"""\
[prime.field]
m = 251
delta = 9
limbs = [{{ kappa = 9, eta = 28, nu = 27 }}]

[curve.mine]
prime = "field"
A = 4698
cofactor = 4
base = 3
order = "{ORDER}"
"""
MINE = Target("mine", "mine", Prime(251, 9, (Limbs(9, 28, 27),)), Montgomery(4698, 4, 3, ORDER))
COMMENTED = '# Müller\'s "curve" [δ = 9]\n' + CLEAN.replace("9\n", "9  # кривая 曲线 منحنى\n")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        COMMENTED.encode("utf-8-sig"),
        COMMENTED.replace("\n", "\r\n").encode(),
        COMMENTED.replace("\n", "\r").encode(),
        COMMENTED.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + COMMENTED.encode("utf-16-be"),
        COMMENTED.encode("utf-16-le"),
        COMMENTED.encode("utf-16-be"),
        COMMENTED.encode("utf-32"),
        COMMENTED.encode("cp1252", errors="replace"),
        COMMENTED.encode("shift_jis", errors="replace"),
        CLEAN.rstrip().encode(),
    ],
    ids=lambda _: "",
)
def test_encodings(tmp_path, data):
    path = tmp_path / "my spec, δ.toml"
    path.write_bytes(data)
    assert load_catalog(path).curves() == [MINE]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("delta", "δ"),
        ("delta", '"δ"'),
        ("delta", "Δ"),
        ("kappa = 9, eta = 28, nu", "κ = 9, 'η' = 28, ν"),
        ("kappa = 9, eta = 28, nu = 27", "kappa = 9"),
        ("kappa = 9, eta = 28, nu = 27", "eta = 28"),
        ("eta = 28, ", ""),
        ("limbs = [{ kappa = 9, eta = 28, nu = 27 }]", "κ = 9\nη = 28\nν = 27"),
        ("limbs = [{ kappa = 9, eta = 28, nu = 27 }]", "[[prime.field.limbs]]\nkappa = 9"),
        ("m = 251\ndelta = 9", 'value = "2²⁵¹ − 9"'),
        ("m = 251\ndelta = 9", f"value = {2**251 - 9}"),
        ("m = 251", 'M = "251"'),
        ("A =", "a ="),
        ("cofactor", "Cofactor"),
        ("[curve", "[CURVE"),
        ("4698", '"4698"'),
        ("4698", "0x125a"),
        ("4698", '"0x125A"'),
        ("4698", '"4,698"'),
        ("4698", '"9396/2"'),
        ("4698", str(4698 - (2**251 - 9))),
        ("4698", "−" + str(2**251 - 9 - 4698)),
        ("4698", '4698\nform = "Montgomery"'),
        ("4698", '4698\nform = "ｍontgomery"\ntitle = ""'),
        (" = ", "\u00a0=\u00a0"),
        ('"field"', "“field”"),
        ('"field"', '"2^251 - 9"'),
        (f'"{ORDER}"', hex(ORDER)),
        (f'"{ORDER}"', f'"4 * {ORDER // 4}"'),
    ],
)
def test_spellings(old, new):
    assert old in CLEAN
    assert parse_catalog(CLEAN.replace(old, new)).curves() == [MINE]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "nu = 27",
            "nu = 26",
            "spec: [prime.field] limbs[0]: 28*(9-1) + 26 = 250, but m = 251; did you mean nu = 27?",
        ),
        ("kappa = 9", "kappa = 12", "did you mean kappa = 9, eta = 28, nu = 27?"),
        ("eta = 28, nu = 27", "eta = 27, nu = 35", "top limb"),
        ("9, eta = 28, nu = 27", "2", "must hold 8 to 64"),
        ("kappa = 9", "kappa = 0", "kappa = 0"),
        ("kappa = 9, eta = 28, ", "", "give kappa or eta"),
        ("{ kappa = 9, eta = 28, nu = 27 }", "9", "give a table"),
        ("delta = 9", "delta = 11", "[prime.field]: 2^251 - 11 is not prime"),
        ("delta = 9", "delta = -9", "p is 2^m - delta"),
        ("delta = 9", "delta = 9\nδ = 9", "given twice"),
        ("delta = 9", 'value = "2^255-19"', "value has m = 255"),
        ("m = 251", "m = 1000000000", "out of range"),
        ("cofactor = 4", "cofator = 4", 'unknown key "cofator"; did you mean cofactor?'),
        ("cofactor = 4\n", "", "cofactor is missing"),
        ("cofactor = 4", "cofactor = 0", "multiple of 4"),
        ("cofactor = 4", "cofactor = 6", "multiple of 4"),
        ("cofactor = 4", 'cofactor = "2^250"', "to 65536"),
        ("cofactor = 4", "cofactor = 8", "did you mean cofactor = 4?"),
        ("cofactor = 4", "cofactor = true", "true or false"),
        ("cofactor = 4", "cofactor = 4.5", "decimal fraction"),
        ("cofactor = 4", "cofactor = 2024-01-01", "date"),
        ("4698", "-2", "singular"),
        ("4698", f'"{2**251 - 9} + 2"', "singular"),
        ("4698", "4702", "not the curve's order"),
        ("4698", "-4698", "order of the twist"),
        ("4698", f'"1/{2**251 - 9}"', "multiple of p"),
        ("4698", "0x" + "f" * 5000, "limit of 4096 bits"),
        ("4698", "9" * 5000, "not valid TOML"),
        ("4698", "2^12 + 602", "line 8"),
        ("4698", "2^12 + 602", "in quotes"),
        ("4698", "4698\nA = 6", "each key and each table once"),
        ("A = 4698", "a = 1\nd = -1174", 'did you mean form = "edwards"?'),
        ("A = 4698", 'form = "kummer"\nA2 = 101\nB2 = 61', "ambiguous"),
        ("A = 4698", 'form = "kummer"\na2 = 5\nb2 = -5', "singular"),
        ("A = 4698", 'form = "edwards"\na = 1\nd = 4', "not complete"),
        ("A = 4698", 'form = "edward"', "did you mean edwards?"),
        ("A = 4698\n", 'form = "edwards"\na = 1\nd = -1174\nBASE = [1, 2]\n', "twice"),
        ("base = 3", "base = 1", "small order"),
        ("base = 3", "base = 0", "small order"),
        ("base = 3", 'inversion = "format"', "did you mean fermat?"),
        ("base = 3", "table_bytes = -1", "out of range"),
        ("base = 3", "aliases = [1]", "list of text"),
        (str(ORDER), str(ORDER // 4), str(ORDER)),
        (str(ORDER), "12", "within 2*sqrt(p)"),
        ('"field"', '"feild"', 'prime: no prime is named "feild"; did you mean field?'),
        ('"field"', '"2251-9"', "did you mean 2^251-9?"),
        ("[curve.mine]", "[curves.mine]", "did you mean [curve.NAME]?"),
        ("[curve.mine]", "[curve]", "not in a named table"),
        ("[curve.mine]", "[[curve]]", "not in a named table"),
        ("[curve.mine]", "[curve.MINE]\n[curve.mine]", "letter case"),
        ("[curve.mine]", "[curve.my-curve]", "as in my_curve"),
        ("[curve.mine]", "[curve.mine", "line 6"),
        ("base = 3", "base = " + "[" * 5000, "limit of 32"),
        ("base = 3", "a." * 4000 + "a = 3", "limit of 32"),
        ("base = 3", "#" * 20_000, "limit of 10000"),
        ("delta", "\ufffd", "line 3 is not UTF-8"),
    ],
    ids=lambda text: text[:24],
)
def test_refusals(old, new, message):
    assert old in CLEAN
    with pytest.raises(InputError) as error:
        parse_catalog(CLEAN.replace(old, new)).curves()
    assert message in str(error.value)


def test_bad_base_points_name_a_good_one():
    twisted = 'prime = "p506_45"\nA = 996558\ncofactor = 4\nbase = 3'
    with pytest.raises(InputError, match="u = 3 is on the twist, not on the curve; use base = 4"):
        parse_catalog(f"[curve.c]\n{twisted}").curves()
    edwards = '[curve.c]\nprime = "p521_1"\nform = "edwards"\na = 1\nd = -376014\ncofactor = 4\n'
    for base, message in (("[1, 2]", "not on the curve; use base = 12"), ("[1]", "as .x, y")):
        with pytest.raises(InputError, match=message):
            parse_catalog(f"{edwards}base = {base}").curves()


def test_files_that_cannot_be_used(tmp_path):
    (tmp_path / "big").write_bytes(b"\n" * (MAX_FILE_BYTES + 1))
    (tmp_path / "many").write_text("".join(f"[curve.c{i}]\n" for i in range(1001)))
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    cases = {
        "big": "1 MiB",
        "many": "1000",
        "binary": "UTF-8",
        "absent": "No such",
        "": "directory",
    }
    for name, message in cases.items():
        with pytest.raises(InputError, match=message):
            load_catalog(tmp_path / name)


def reads_back_or_is_refused(read):
    targets = []
    with contextlib.suppress(InputError):
        targets = read().curves()
    for target in targets:
        assert parse_catalog(to_toml(target)).curves() == [target]


VALUES = ["0", "1", "-1", "2", "4", "12", "64", "1e9", "nan", "true", "[]", "[2, 3]", "[[]]", "{}"]
VALUES += ['""', '"x"', '"1/0"', '"3/7"', '"2^4000"', '"p25519"', '"kummer"', '"edwards"']
VALUES += ["{ kappa = 5 }", "{ eta = 51, nu = 1 }", "[{ kappa = 2, nu = 999 }]", "1979-05-27"]
KEYS = "prime form A a d a2 b2 cofactor base order limbs kappa eta nu title aliases table_bytes"
STARTS = ["A=6", 'form="kummer"\na2=3\nb2=1', 'form="edwards"\na=1\nd=-1174']


@settings(max_examples=400)
@given(
    st.sampled_from(STARTS),
    st.dictionaries(st.sampled_from(KEYS.split()), st.sampled_from(VALUES), max_size=3),
)
def test_any_value_of_any_key(start, changes):
    keys = dict(line.split("=") for line in f'prime="p2519"\ncofactor=4\n{start}'.split())
    text = "[curve.c]\n" + "".join(f"{key} = {value}\n" for key, value in (keys | changes).items())
    reads_back_or_is_refused(lambda: parse_catalog(text))


SCRAPS = st.binary(max_size=6) | st.text("\"'[]{}.,=#\\\n δ“”", max_size=6).map(str.encode)


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 9), SCRAPS), max_size=3))
def test_any_damage_to_a_file(tmp_path_factory, edits):
    data = CLEAN.encode()
    for position, length, scrap in edits:
        data = data[:position] + scrap + data[position + length :]
    path = tmp_path_factory.getbasetemp() / "damaged.toml"
    path.write_bytes(data)
    reads_back_or_is_refused(lambda: load_catalog(path))
