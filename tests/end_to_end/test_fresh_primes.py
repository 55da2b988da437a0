"""Primes and curves from no spec file, which `generate` proves and runs against the model."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import limbsmith
from folders import VECTOR
from limbsmith.spec import Prime, is_prime
from limbsmith.verify.files import read_manifest

TAKE_EVERY_PRIME = {"maa", "mxaa", "maax", "portable"}
HARD = {
    "no free bits": "2^256-189",
    "a one-bit top limb": "2^257-93",
    "a fold constant wider than a word": "2^130-5",
    "secp256k1": "2^256-2^32-977",
    "the least size": "2^89-1",
    "two limbs and one free bit": "2^127-1",
    "a trinomial that folds on a word": "2^192-2^64-1",
}
HUGE = {"more limbs than registers": "2^1279-1"}
SHAPES = ("small delta", "wide delta", "trinomial")


def few(count):
    """Each example takes seconds, so draw few and do not shrink."""
    return settings(max_examples=count, phases=[Phase.generate])


def primes(low, high, shapes=SHAPES):
    """Spread evenly: left to itself, Hypothesis spends its first draws on the least prime."""

    def search(seed):
        random = Random(f"{seed} {low} {high} {shapes}")
        shape = random.choice(shapes)
        while True:
            m = random.randint(low, high)
            delta = {
                "mersenne": 1,
                "small delta": random.randrange(3, 1024, 2),
                "wide delta": random.getrandbits(random.choice([16, 24, 31, 32, 33, 34])) | 1,
                "trinomial": 2 ** random.randint(34, m // 2) + 1,
            }[shape]
            if is_prime(2**m - delta):
                return Prime(m, delta)

    return st.integers().map(search)


def check(prime, curve=None, backends=None):
    """Generates and proves the field of `prime`, with a curve if its keys are given."""
    with TemporaryDirectory() as work:
        spec = Path(work, "mine.toml")
        spec.write_text(f'[curve.mine]\nprime = "{prime}"\n{curve}\n' if curve else "")
        name, out = "mine" if curve else str(prime), Path(work, "out")
        limbsmith.generate([name], spec=spec if curve else None, backends=backends, out=out)
        (folder,) = (path.parent for path in out.glob("*/manifest.json"))
        manifest = read_manifest(folder)
    names = {backend.name for backend in manifest.backends}
    assert manifest.proved
    assert names >= set(backends or TAKE_EVERY_PRIME)
    return names


@few(2)
@given(primes(89, 192))
def test_a_small_prime(prime):
    check(prime, backends=["maax", "portable"])


@pytest.mark.slow
@pytest.mark.parametrize("prime", HARD.values(), ids=HARD)
def test_hard_primes(prime):
    check(prime)


@pytest.mark.slow
@pytest.mark.parametrize("prime", HUGE.values(), ids=HUGE)
def test_huge_primes(prime):
    check(prime, backends=["maax"])


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
@few(3)
@given(st.data())
def test_every_shape(shape, data):
    prime = data.draw(primes(89, 400, (shape,)))
    names = check(prime)
    if prime.delta < 1024:
        assert names >= set(VECTOR)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "bits"),
    [
        ("A = -61370\ncofactor = 4", (89, 280)),
        ("A = 1001\ncofactor = 8", (89, 240)),
        ('A = "-121665/121666"\ncofactor = 12', (89, 200)),
        ('form = "kummer"\na2 = 683\nb2 = 18\ncofactor = 12', (120, 280)),
    ],
    ids=["negative A", "odd A", "full-size A", "Kummer"],
)
@few(2)
@given(st.data())
def test_a_users_curve(keys, bits, data):
    check(data.draw(primes(*bits)), keys)


@pytest.mark.matrix
@few(24)
@given(
    primes(89, 640, (*SHAPES, "mersenne")),
    st.one_of(st.integers(3, 1 << 22), st.integers(-(1 << 22), -3), st.integers(3, 1 << 640)),
)
def test_any_curve_over_any_prime(prime, a):
    check(prime, f'A = "{a % prime.p}"\ncofactor = 4')


@pytest.mark.matrix
@pytest.mark.parametrize("backend", sorted(TAKE_EVERY_PRIME))
def test_a_curve_over_the_largest_prime(backend):
    check("2^1279-1", "A = 1002\ncofactor = 4", [backend])
