"""s*B - k*A for public scalars, in little code and stack: no table, and no digits in memory."""

from limbsmith.api.eddsa import scheme_in
from limbsmith.compiler.drivers.comb import set_neutral
from limbsmith.compiler.drivers.edwards import negate
from limbsmith.compiler.drivers.language import Bytes, Field, Point, function, lift
from limbsmith.contract.api import EXTENDED_ADD, EXTENDED_ADD_MIXED, EXTENDED_DOUBLE
from limbsmith.model import extended


@function
def triple(f: Field, out: Bytes, scalar: Bytes) -> None:
    """out = 3*scalar, which fits if the scalar is below l."""
    f.reveal(scalar)
    carry = f.let(lift(0))
    for i in f.range(scheme_in(f.target).size):
        f.set(carry, (carry >> 8) + 3 * scalar[i])
        out[i] = carry


@function
def difference(f: Field, total: Point, s: Bytes, k: Bytes, key: Point) -> None:
    """total = s*B - k*key. Digit i of k's non-adjacent form is bit i + 1 of 3k less that of k."""
    scheme = scheme_in(f.target)
    base = f.constants(*extended.entry(f.prime.p, scheme.curve, scheme.curve.base))
    s3, k3 = f.reveal(f.bytes(scheme.size)), f.reveal(f.bytes(scheme.size))
    triple(f, s3, f.reveal(s))
    triple(f, k3, f.reveal(k))
    set_neutral(f, total)
    for i in f.countdown(scheme.scalars.m + 2, 1):
        f.call(EXTENDED_DOUBLE, total)
        with f.when((s3[i // 8] ^ s[i // 8]) >> i % 8 & 1):
            minus = f.let(s[i // 8] >> i % 8 & 1)
            with f.when(minus):  # the kernel negates sums, so P - Q is -(-P + Q)
                negate(f, total)
            f.call(EXTENDED_ADD_MIXED, total, base, minus)
        with f.when((k3[i // 8] ^ k[i // 8]) >> i % 8 & 1):
            minus = f.let(k3[i // 8] >> i % 8 & 1)
            with f.when(minus):
                negate(f, total)
            f.call(EXTENDED_ADD, total, key)
            with f.when(minus):
                negate(f, total)
