import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbsmith.errors import InputError
from limbsmith.spec import Limbs
from limbsmith.spec.catalog import load_catalog, packaged_catalog, parse_catalog
from limbsmith.spec.names import identifier, safe_title
from limbsmith.spec.soundness import least_base
from limbsmith.spec.writer import to_toml

PACKAGED = packaged_catalog()
OWN = '[curve.own]\nprime = "2^414 - 17"\nA = -7\ncofactor = 8\n'


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("X25519", "curve25519"),
        ("x448", "curve448"),
        ("Curve448", "curve448"),
        ("M[4698]", "m4698"),
        ("$M[4698]$", "m4698"),
        ("KL2519(81,20)", "kl2519"),
        ("kl25519(82, 77)", "kl25519"),
        ("E-521", "e521"),
        ("Ed448-Goldilocks", "ed448"),
        ("ristretto255", "ed25519"),
        ("Decaf448", "ed448"),
        ("P-224", "nistp224"),
        ("secp521r1", "nistp521"),
        ("Baby Bear", "babybear"),
        ("p521_1", "p521_1"),
        ("2^521 - 1", "p521_1"),
        ("2^31 - 1", "p31_1"),
        ("p25519", "p255_19"),
        ("p = 2^414-17", "p414_17"),
        ("7fffffffffffffffffffffffffffffff", "p127_1"),
        ("f" * 62 + "43", "p256_189"),
    ],
)
def test_names_and_aliases(text, name):
    assert PACKAGED.resolve(text).name == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("curv25519", "did you mean curve25519"),
        ("secp521k1", "did you mean secp521r1"),
        ("palas", "did you mean pallas"),
        ("secp192r1", "limbsmith list"),
        ("P-192", "limbsmith list"),
        ("zzz", "limbsmith list"),
        ("Goldilocks", r"may be ed448, .* or goldilocks64, 2\^64 - 2\^32 \+ 1"),
    ],
)
def test_unknown_names(text, message):
    with pytest.raises(InputError, match=message):
        PACKAGED.resolve(text)


@pytest.mark.parametrize("text", ["", OWN])
def test_an_unknown_name_says_which_file_was_read(text):
    with pytest.raises(InputError, match=r'named "zzz"; saved\.toml has no such table'):
        parse_catalog(text, "saved.toml").resolve("zzz")


def test_which_file_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_catalog().curves() == PACKAGED.curves()
    (tmp_path / "curves.toml").write_text(OWN)
    (tmp_path / "other.toml").write_text(OWN.replace("own", "m4698"))
    catalog = load_catalog()
    assert [target.name for target in catalog.curves()] == ["own"]
    assert catalog.resolve("X25519") == catalog.packaged().curves()[0]
    assert load_catalog(tmp_path / "other.toml").resolve("M[4698]").prime.m == 414


@pytest.mark.parametrize(
    ("table", "text"),
    [
        (OWN.replace("own", "curve25519"), "X25519"),
        (OWN.replace("own", "NistP256"), "secp256r1"),
        ('[prime.nistp256]\nvalue = "2^414 - 17"\n', "P-256"),
        ('[prime.mine]\nvalue = "2^414 - 17"\naliases = ["X448"]\n', "x448"),
        ('[prime.mine]\nvalue = "2^414 - 17"\naliases = ["Goldilocks"]\n', "Goldilocks"),
        ('[prime.nistp256]\nvalue = "2^414 - 17"\n' + OWN.replace("2^414 - 17", "P-256"), "own"),
        (
            '[prime.mine]\nvalue = "2^414 - 17"\naliases = ["pallas"]\n'
            + OWN.replace("2^414 - 17", "pallas"),
            "own",
        ),
    ],
)
def test_an_alias_leads_to_my_table(table, text):
    assert parse_catalog(table).resolve(text).prime.m == 414


def test_a_bare_prime_gets_the_layouts_of_its_table():
    assert Limbs(9, 28, 27) in PACKAGED.resolve("2^251-9").prime.limbs
    catalog = parse_catalog('[prime.mine]\nvalue = "2^251-9"\nlimbs = [{kappa = 10}, {kappa = 4}]')
    assert catalog.resolve("2^251-9").prime.limbs == (Limbs(10, 26, 17), Limbs(4, 64, 59))
    assert (catalog.resolve("2^251-9").name, catalog.resolve("mine").name) == ("p251_9", "mine")


def test_a_title_cannot_capture_a_prime_and_a_shared_one_is_ambiguous():
    catalog = parse_catalog(OWN + 'title = "2^414 - 17"\n')
    assert catalog.resolve("2^414-17").curve is None
    twins = OWN + 'title = "Twin"\n' + OWN.replace("own", "too") + 'aliases = "twin"\n'
    with pytest.raises(InputError, match="may be own or too"):
        parse_catalog(twins).resolve("twin")


@pytest.mark.parametrize("target", PACKAGED.curves() + PACKAGED.primes(), ids=lambda t: t.name)
def test_tables_read_back(target):
    options = replace(target, title="Кривая #1 (it's [x])", inversion="fermat")
    for each in (target, replace(options, prime=replace(target.prime, limbs=()))):
        assert parse_catalog(to_toml(each)).resolve(each.name) == each


def test_the_default_base_is_the_least_point_of_prime_order():
    least = {"curve25519": 9, "m4698": 2, "m4058": 3, "curve448": 5, "m996558": 4}
    least |= {"m952902": 4, "m1504058": 8, "kl2519": 5, "e521": 12}
    for name, base in least.items():
        target = PACKAGED.resolve(name)
        assert least_base(target.prime.p, replace(target.curve, order=None)) == base


def test_resolving_a_name_does_not_load_sympy():
    code = "import sys, limbsmith.spec.catalog as c; c.load_catalog().resolve('X448')"
    code += "; print(*sys.modules)"
    assert "sympy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


@pytest.mark.parametrize(
    "name",
    [
        "",
        "../up",
        "/abs",
        "a b",
        "a;b",
        "a\n",
        "1st",
        "_x",
        "é",
        "ｘ",
        "int",
        "stdint",
        "NUL",
        "x" * 65,
    ],
)
def test_unsafe_names(name):
    with pytest.raises(InputError, match=r"^--prefix "):
        identifier(name, "--prefix")


@pytest.mark.parametrize(
    "title",
    [
        "a */ b",
        "a /* b",
        "a\nb",
        "a\rb",
        "a\u2028b",
        "a\\",
        "a??/",
        'a"',
        "a\u202eb",
        "a\x1b",
        "=1+1",
    ],
)
def test_titles_that_could_leave_a_comment(title):
    with pytest.raises(InputError):
        safe_title(title)


@given(st.text("ab1é */\\?\n\r\"%`<>|$[]()'#;{}\u0085", max_size=5))
def test_accepted_titles_are_inert(text):
    try:
        title = safe_title("T" + text)
    except InputError:
        return
    assert title.isprintable()
    assert not any(mark in title for mark in [*'*\\?"%`<>|${', "]("])


def test_titles_in_any_script():
    assert safe_title(" Zoe\u0308's\u00a0曲线 № 1 🔑 ") == "Zoë's 曲线 № 1 🔑"
