import contextlib

import gmpy2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbsmith.errors import InputError
from limbsmith.spec import Prime
from limbsmith.spec.names import identifier
from limbsmith.spec.notation import parse_integer, parse_residue
from limbsmith.spec.prime_text import parse_prime
from limbsmith.spec.writer import shortest

P25519 = 2**255 - 19


@pytest.mark.parametrize(
    "text",
    [
        "2^255 - 19",
        "2**255-19",
        "2^{255}-19",
        "$2^{255}-19$",
        r"\(2^{255} \, - 19\)",
        "2²⁵⁵−19",
        "2²⁵⁵\u00a0–\u200919\u200b",
        "2<sup>255</sup> − 19",
        "２＾２５５－１９",
        "(1<<255)-19",
        "(1n << 255n) - 19n",
        r"2 \cdot 2^{254} - 19",
        "p = 2^255 - 19",
        "$p = 2^{255} - 19$",
        "p255-19",
        "P255_19",
        "$p_{255-19}$",
        "p25519",
        str(P25519),
        f"{P25519:,}",
        f"{P25519:_}",
        f"{str(P25519)[:40]}\n  {str(P25519)[40:]}",
        hex(P25519),
        hex(P25519).upper(),
        "7FFFFFFF " + "FFFFFFFF " * 6 + "FFFFFFED",
    ],
)
def test_ways_to_write_one_prime(text):
    assert parse_prime(text) == Prime(255, 19)


@pytest.mark.parametrize(
    ("text", "name", "shape"),
    [
        ("p448-224-1", "p448_224_1", "trinomial"),
        ("p4482241", "p448_224_1", "trinomial"),
        ("2⁴⁴⁸−2²²⁴−1", "p448_224_1", "trinomial"),
        (str(2**448 - 2**224 - 1), "p448_224_1", "trinomial"),
        ("2^256 - 2^32 - 977", "p256_4294968273", "pseudo-mersenne"),
        ("p2519", "p251_9", "pseudo-mersenne"),
        ("p41417", "p414_17", "pseudo-mersenne"),
        ("p1305", "p130_5", "pseudo-mersenne"),
        ("2^89-1", "p89_1", "mersenne"),
        ("2^1279-1", "p1279_1", "mersenne"),
    ],
)
def test_the_shape_comes_from_the_number(text, name, shape):
    prime = parse_prime(text)
    assert (prime.name, prime.shape) == (name, shape)
    assert parse_prime(str(prime)) == parse_prime(name) == prime


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2255-19", '"2255-19" is 2236, which is not prime; did you mean 2^255-19?'),
        ("2448 − 2224 − 1", "did you mean 2^448-2^224-1?"),
        ("2 255 - 19", "did you mean 2^255-19?"),
        ("p521", "did you mean 2^521-1?"),
        ("p256", "does not spell a prime"),
        ("2^255-21", "not prime; the next prime below it is 2^255 - 31"),
        ("2^389-17", "2^389 - 21"),
        ("5*2^248+1", "not prime; the next prime below it is 5*2^248 - 1"),
        ("2^255-18", "is even, so it is not prime; the next prime below it is 2^255 - 19"),
        ("2^30-35", "has 30 bits; use a prime of 31 to 1280, such as 2^31 - 1"),
        (Prime.of(2**255 + 95).name, "holds only a hash of its prime"),
        ("2", "has 2 bits"),
        ("2^2203-1", "the limit is 1280; the largest prime within it is 2^1280 - 1175"),
        ("2^(10^9)", "too large"),
        ("9^9^9^9", "too large"),
        ("1<<(1<<99)", "too large"),
        ("2^-1", "exponent"),
        ("(" * 40 + "7" + ")" * 40, "limit of 32"),
        ("-" * 1500 + "7", "limit of 32"),
        ("7" * 3000, "limit of 2000"),
        ("-(2^255-19)", "not prime"),
        ("0", "not prime"),
        ("", "missing"),
        ("(2^255-19", "not closed"),
        ("2^255/0", "divides by zero"),
        ("1.5", 'unexpected "."'),
        ("int(7)", 'unexpected "i"'),
        ("\x1b[2J", r"\x1b"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError) as error:
        parse_prime(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("2^256 - 2^224 + 2^192 + 2^96 - 1", "solinas"),
        ("2^384 - 2^128 - 2^96 + 2^32 - 1", "solinas"),
        ("2^224 - 2^96 + 1", "solinas"),
        ("2^255 + 95", "solinas"),
        ("5*2^248 - 1", "montgomery-friendly"),
        ("15*2^27 + 1", "montgomery-friendly"),
        (hex(2**216 * 3**137 - 1), "montgomery-friendly"),
        ("0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47", "general"),
    ],
)
def test_primes_without_a_fold_are_written_as_they_are_known(text, shape):
    prime = parse_prime(str(parse_integer(text)))
    assert (str(prime), prime.shape, prime.is_montgomery) == (text, shape, True)


POWERS = st.lists(st.integers(0, 300).flatmap(lambda k: st.sampled_from([2**k, -(2**k)])))


@given(POWERS.map(sum).map(abs) | st.integers(0, 2**300))
def test_every_prime_reads_back_and_has_a_name_of_its_own(start):
    p = int(gmpy2.next_prime(max(start - 2, 2**30)))
    prime, following = Prime.of(p), Prime.of(int(gmpy2.next_prime(p)))
    assert parse_prime(str(prime)) == prime
    assert identifier(prime.name, "name") != following.name


@given(st.integers(89, 1280), st.integers(1, 2**34 - 1))
def test_a_small_delta_or_a_low_middle_term_is_folded(m, delta):
    assert not Prime(m, delta).is_montgomery
    assert not Prime(m, 2 ** (m // 2) + 1).is_montgomery
    assert Prime(m, 2 ** (m // 2 + 1) + 1).is_montgomery


def _joined(parts):
    (left, x), sign, (right, y) = parts
    return f"({left}) {sign} ({right})", {"+": x + y, "-": x - y, "*": x * y}[sign]


LEAVES = st.integers(0, 2**40).flatmap(lambda n: st.sampled_from([(str(n), n), (hex(n), n)]))
TREES = st.recursive(
    LEAVES, lambda tree: st.tuples(tree, st.sampled_from("+-*"), tree).map(_joined), max_leaves=12
)


@given(TREES)
def test_expressions_have_their_value(tree):
    assert parse_integer(tree[0]) == tree[1]


def test_precedence():
    texts = ["-2^2", "2^3^2", "1<<2+3", "2*3+4*5", "10-3-2", "12/3/2"]
    assert list(map(parse_integer, texts)) == [-4, 512, 32, 26, 5, 2]


@given(st.integers(-(2**30), 2**30), st.integers(1, 2**30))
def test_short_fractions_are_recovered(top, bottom):
    value = top * pow(bottom, -1, P25519) % P25519
    text = shortest(value, P25519)
    assert len(text) < 24
    assert parse_residue(text, P25519) == value


PIECES = [*"2^-+*/(){}$p_ 019²−,.=x", "255", "19", "<<", "**", "0x", "448", "9" * 30, "10^9"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_is_a_prime_or_a_clear_error(text):
    with contextlib.suppress(InputError):
        p = parse_prime(text).p
        assert pow(3, p - 1, p) == 1
