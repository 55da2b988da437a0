"""Each packaged field against its makers' numbers, or derived anew from its curve."""

from itertools import count
from math import isqrt

import pytest

from limbsmith.spec.catalog import packaged_catalog

CATALOG = packaged_catalog()

# The b of y^2 = x^3 - 3x + b, and the orders that are not packaged: FIPS 186, and GB/T 32918.5.
P224_B = 0xB4050A850C04B3ABF54132565044B0B7D7BFD8BA270B39432355FFB4
P224_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFF16A2E0B8F03E13DD29455C5C2A3D
P256_B = 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B
P384_B = int(
    "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875a"
    "c656398d8a2ed19d2a85c8edd3ec2aef",
    16,
)
P521_B = int(
    "51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e1"
    "56193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00",
    16,
)
SM2_B = 0x28E9FA9E9D9F5E344D5A9E4BCF6509A7F39789F515AB8F92DDBCBD414D940E93
SM2_ORDER = 0xFFFFFFFEFFFFFFFFFFFFFFFFFFFFFFFF7203DF6B21C6052B53BBF40939D54123
# StarkWare's y^2 = x^3 + x + b.
STARK_B = 3141592653589793238462643383279502884197169399375105820974944592307816406665
STARK_ORDER = 3618502788666131213697322783095070105526743751716087489154079457884512865583


def value(name):
    return CATALOG.resolve(name).prime.p if isinstance(name, str) else name


def added(first, second, a, p):
    if first is None or second is None:
        return first or second
    (x, y), (u, v) = first, second
    if x == u and (y + v) % p == 0:
        return None
    slope = (3 * x * x + a) * pow(2 * y, -1, p) if x == u else (v - y) * pow(u - x, -1, p)
    w = (slope * slope - x - u) % p
    return w, (slope * (x - w) - y) % p


@pytest.mark.parametrize(
    ("field", "a", "b", "order"),
    [
        ("nistp224", -3, P224_B, P224_ORDER),
        ("nistp256", -3, P256_B, "nistp256_order"),
        ("nistp384", -3, P384_B, "nistp384_order"),
        ("nistp521", -3, P521_B, "nistp521_order"),
        ("sm2", -3, SM2_B, SM2_ORDER),
        ("secp256k1", 0, 7, "secp256k1_order"),
        ("pallas", 0, 5, "vesta"),
        ("vesta", 0, 5, "pallas"),
        ("stark252", 1, STARK_B, STARK_ORDER),
    ],
    ids=lambda x: x if isinstance(x, str) else "",
)
def test_the_curve_over_it_has_its_order(field, a, b, order):
    """A point of prime order n, with n in Hasse's interval, shows that there are n points."""
    p, n = value(field), value(order)
    assert abs(p + 1 - n) <= 2 * isqrt(p) + 1
    x, d = next((x, d) for x in count() if pow(d := x**3 + a * x + b, p // 2, p) == 1)
    # As d is a square, the twist by d is the same curve, and its point needs no square root.
    point, total = (d * x % p, d * d % p), None
    for bit in f"{n:b}":
        total = added(total, total, a * d * d, p)
        total = added(total, point, a * d * d, p) if bit == "1" else total
    assert total is None


@pytest.mark.parametrize(
    ("curve", "x"), [("bls12_377", 0x8508C00000000001), ("bls12_381", -0xD201000000010000)]
)
def test_bls12_fields_follow_from_the_seed(curve, x):
    r = x**4 - x**2 + 1
    assert (value(f"{curve}_fr"), value(f"{curve}_fp")) == (r, (x - 1) ** 2 * r // 3 + x)


def test_pallas_has_the_smaller_field():
    assert value("pallas") < value("vesta")


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("goldilocks64", "ffffffff00000001"),  # these four as in Plonky3
        ("babybear", "78000001"),
        ("koalabear", "7f000001"),
        ("mersenne31", "7fffffff"),
        ("sqisign_1", "4" + "f" * 62),  # these three as in SQIsign's parameter files
        ("sqisign_3", "40" + "f" * 94),
        ("sqisign_5", "1a" + "f" * 125),
    ],
)
def test_the_value_is_its_makers(name, printed):
    assert f"{value(name):x}" == printed
