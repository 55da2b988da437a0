"""Signatures. The hashing and the arithmetic on scalars are `templates/protocols/scalars.c.j2`."""

from functools import lru_cache

from limbsmith import api
from limbsmith.api.eddsa import scheme_in
from limbsmith.compiler.bundle.signing import WINDOWS
from limbsmith.compiler.drivers import edwards
from limbsmith.compiler.drivers.comb import neutral
from limbsmith.compiler.drivers.inversion import inverse
from limbsmith.compiler.drivers.language import (
    Bytes,
    Callee,
    Count,
    Driver,
    Elements,
    Field,
    Hash,
    Integer,
    Point,
    Secret,
    Status,
    Table,
    function,
    implements,
)
from limbsmith.compiler.drivers.language.words import INT, SIZE
from limbsmith.compiler.drivers.public_sums import difference
from limbsmith.compiler.drivers.strings import ALL_ZERO
from limbsmith.contract.api import EXTENDED_ADD, EXTENDED_ADD_MIXED, EXTENDED_DOUBLE
from limbsmith.model import extended
from limbsmith.model.eddsa import Scheme

DIGEST = Callee("sign_digest", ("out", "in", "count", "in", "count", "word"), shared=True)
REDUCE = Callee("sign_reduce", ("out", "in"), shared=True)
RESPOND = Callee("sign_respond", ("out", "in", "in", "in"), shared=True)
IS_REDUCED = Callee("sign_is_reduced", ("in",), INT, shared=True)
SHORTEN = Callee("sign_shorten", ("out", "in", "in"), SIZE, shared=True)

_MULTIPLES = 1 << WINDOWS[0] - 2


def _expand(f: Field, seed: Bytes, hash: Integer) -> Bytes:
    """The secret scalar, and then the key of the nonces."""
    size, rule = scheme_in(f.target).size, scheme_in(f.target).pruning
    secret, kept = f.bytes(2 * size), (2 << rule.high) - (1 << rule.low)
    f.call(DIGEST, secret, seed, size, None, 0, hash)
    for i, mask in enumerate(kept.to_bytes(size, "little")):
        if mask != 0xFF:
            secret[i] &= mask
    secret[rule.top // 8] |= 1 << rule.top % 8
    return secret


@function
def hash_to_scalar(
    f: Field,
    out: Bytes,
    first: Bytes,
    second: Bytes,
    length: Count,
    message: Bytes,
    n: Count,
    hash: Hash,
) -> None:
    """Of the standard's prefix, `length` bytes of the two strings, and the message."""
    size, domain = scheme_in(f.target).size, scheme_in(f.target).domain
    head, digest = f.bytes(len(domain) + 2 * size), f.bytes(2 * size)
    if domain:
        head.set(f.constant_bytes(domain), len(domain))
    head.at(len(domain)).set(first, size)
    head.at(len(domain) + size).set(second, size)
    f.call(DIGEST, digest, head, len(domain) + length, message, n, hash)
    f.call(REDUCE, out, digest)


def _hashed(f: Field, strings: list[Bytes], message: Bytes, n: Integer, hash: Integer) -> Bytes:
    """The scalar for the standard's prefix, the strings and the message."""
    size, domain = scheme_in(f.target).size, scheme_in(f.target).domain
    if f.target.small:
        scalar = f.bytes(size)
        hash_to_scalar(f, scalar, strings[0], strings[-1], size * len(strings), message, n, hash)
        return scalar
    head, digest = f.bytes(len(domain) + size * len(strings)), f.bytes(2 * size)
    if domain:
        head.set(f.constant_bytes(domain), len(domain))
    for i, string in enumerate(strings):
        head.at(len(domain) + size * i).set(string, size)
    f.call(DIGEST, digest, head, head.length, message, n, hash)
    scalar = f.bytes(size)
    f.call(REDUCE, scalar, digest)
    return scalar


def _times_base(f: Field, scalar: Bytes) -> Bytes:
    p, encoded = f.point(), f.bytes(scheme_in(f.target).size)
    edwards.extended_scalarmult_base(f, p, scalar)
    edwards.extended_encode(f, encoded, p)
    return encoded


@implements(api.eddsa.KEYPAIR)
def keypair(f: Field, public_key: Bytes, secret_key: Bytes, seed: Bytes, hash: Hash) -> None:
    size = scheme_in(f.target).size
    kept = f.bytes(size)
    kept.set(seed, size)
    if f.target.small:
        key = _signer(f, kept, hash).at(2 * size)
    else:
        key = _times_base(f, _expand(f, kept, hash))
    secret_key.set(kept, size)
    secret_key.at(size).set(key, size)
    public_key.set(key, size)


@function
def both_times_base(f: Field, out: Bytes, first: Bytes, second: Bytes) -> None:
    """out = the encodings of two multiples of the base point, which share one inversion."""
    p, q = f.point(), f.point()
    edwards.extended_scalarmult_base(f, p, first)
    edwards.extended_scalarmult_base(f, q, second)
    shared = inverse(f, p[2] * q[2])
    for point, other, encoded in ((p, q, out), (q, p, out.at(scheme_in(f.target).size))):
        scale = shared * other[2]
        edwards.join(f, encoded, f.to_bytes(point[0] * scale), f.to_bytes(point[1] * scale))


@implements(api.eddsa.SIGN)
def sign(
    f: Field, signature: Bytes, secret_key: Bytes, message: Bytes, n: Count, hash: Hash
) -> None:
    size = scheme_in(f.target).size
    if f.target.small:
        sign_with(f, signature, _signer(f, secret_key, hash), message, n, hash)
        return
    secret = _expand(f, secret_key, hash)
    nonce = _hashed(f, [secret.at(size)], message, n, hash)
    f.note("The public key comes from the seed. Two keys with one nonce would give it away.")
    points = f.bytes(2 * size)
    both_times_base(f, points, nonce, secret)
    challenge = _hashed(f, [points, points.at(size)], message, n, hash)
    f.call(RESPOND, signature.at(size), nonce, challenge, secret)
    signature.set(points, size)


@function
def make_signer(f: Field, s: Bytes, seed: Bytes, hash: Hash) -> None:
    size = scheme_in(f.target).size
    secret = _expand(f, seed, hash)
    s.at(2 * size).set(_times_base(f, secret), size)
    s.set(secret, 2 * size)


@function
def sign_with(f: Field, signature: Bytes, s: Bytes, message: Bytes, n: Count, hash: Hash) -> None:
    size = scheme_in(f.target).size
    nonce = _hashed(f, [s.at(size)], message, n, hash)
    commitment = _times_base(f, nonce)
    challenge = _hashed(f, [commitment, s.at(2 * size)], message, n, hash)
    response = f.bytes(size)
    f.call(RESPOND, response, nonce, challenge, s)
    signature.set(commitment, size)
    signature.at(size).set(response, size)


def _signer(f: Field, seed: Bytes, hash: Integer) -> Bytes:
    signer = f.bytes(3 * scheme_in(f.target).size)
    make_signer(f, signer, seed, hash)
    return signer


# In a small folder, `keypair` and `sign` call the same code as these two.


@implements(api.eddsa.SIGNER_INIT)
def signer_init(f: Field, s: Bytes, seed: Bytes, hash: Hash) -> None:
    (make_signer if f.target.small else make_signer.body)(f, s, seed, hash)


@implements(api.eddsa.SIGNER_SIGN)
def signer_sign(f: Field, signature: Bytes, s: Bytes, message: Bytes, n: Count, hash: Hash) -> None:
    (sign_with if f.target.small else sign_with.body)(f, signature, s, message, n, hash)


@function
def is_small(f: Field, p: Point) -> Secret:
    """1 if the cofactor times p is neutral, else 0. No such multiple has order 2."""
    q = f.point()
    q.set(p)
    for bit in bin(scheme_in(f.target).curve.cofactor)[3:]:
        f.call(EXTENDED_DOUBLE, q)
        if bit == "1":
            f.call(EXTENDED_ADD, q, p)
    return f.call(ALL_ZERO, f.to_bytes(q[0])) & 1


@function
def odd_multiples(f: Field, multiples: Table[Point]) -> None:
    """From P, which is the first: P, 3P, 5P and so on."""
    twice = f.point()
    twice.set(multiples.first)
    f.call(EXTENDED_DOUBLE, twice)
    for i, place in multiples.each(1):
        for earlier in multiples.at(i - 1):
            place.set(earlier)
        f.call(EXTENDED_ADD, place, twice)


@function
def add_multiple(f: Field, total: Point, multiples: Table[Point], digit: Count) -> None:
    """The digit is odd, plus 128 if it is negative."""
    for multiple in multiples.at((digit & 127) >> 1):
        with f.when(digit >> 7):
            opposite = f.point()
            opposite.set(multiple)
            edwards.negate(f, opposite)
            f.call(EXTENDED_ADD, total, opposite)
        with f.otherwise():
            f.call(EXTENDED_ADD, total, multiple)


@function
def add_entry(f: Field, total: Point, entries: Elements, digit: Count) -> None:
    """The same from affine points. The kernel negates sums, so P - Q is -(-P + Q)."""
    with f.when(digit >> 7):
        edwards.negate(f, total)
    f.call(EXTENDED_ADD_MIXED, total, entries[3 * ((digit & 127) >> 1)], digit >> 7)


@lru_cache(maxsize=4)
def _entries(scheme: Scheme, weight: int, window: int) -> list[int]:
    """The odd multiples of `weight` times the base point."""
    point = scheme.times(weight)
    multiples = (scheme.times(k, point) for k in range(1, 1 << window - 1, 2))
    return [x for each in multiples for x in extended.entry(scheme.prime.p, scheme.curve, each)]


def _verify_plainly(
    f: Field, signature: Bytes, public_key: Bytes, message: Bytes, n: Integer, hash: Integer
) -> Integer:
    """The same equation, S*B - k*A - R, with two points on the stack."""
    s, point, total = signature.at(scheme_in(f.target).size), f.point(), f.point()
    valid = f.let(f.call(IS_REDUCED, s) + 1)
    f.set(valid, valid & edwards.decode(f, point, public_key))
    f.set(valid, valid & (is_small(f, point) ^ 1))
    difference(f, total, s, _hashed(f, [signature, public_key], message, n, hash), point)
    f.set(valid, valid & edwards.decode(f, point, signature))
    edwards.negate(f, point)
    f.call(EXTENDED_ADD, total, point)
    return (valid & is_small(f, total)) - 1


@implements(api.eddsa.VERIFY)
def verify(
    f: Field, signature: Bytes, public_key: Bytes, message: Bytes, n: Count, hash: Hash
) -> Status:
    if f.target.small:
        return _verify_plainly(f, signature, public_key, message, n, hash)
    scheme = scheme_in(f.target)
    rs, keys = (Table.of(f, Point, _MULTIPLES, name) for name in ("rs", "keys"))
    total = f.point()
    valid = f.let(f.call(IS_REDUCED, signature.at(scheme.size)) + 1)
    f.set(valid, valid & edwards.extended_decode(f, rs.first, signature) + 1)
    f.set(valid, valid & edwards.extended_decode(f, keys.first, public_key) + 1)
    f.set(valid, valid & (is_small(f, keys.first) ^ 1))
    challenge = _hashed(f, [signature, public_key], message, n, hash)

    f.note("c*(S*B - R - k*A), for a c that makes both c and c*k half as long as l.")
    low = f.constants(*_entries(scheme, 1, WINDOWS[2]))
    high = f.constants(*_entries(scheme, 1 << scheme.half, WINDOWS[3]))
    terms: list[tuple[Driver, Table[Point] | Elements]] = [(add_multiple, rs), (add_multiple, keys)]
    terms += [(add_entry, low), (add_entry, high)]
    digits = f.reveal(f.bytes(len(terms) * (scheme.scalars.m + 1)))
    count = f.reveal(f.call(SHORTEN, digits, signature.at(scheme.size), challenge))
    odd_multiples(f, rs)
    odd_multiples(f, keys)
    total.set(neutral(f))
    for i in f.countdown(count):
        f.call(EXTENDED_DOUBLE, total)
        for j, (add, multiples) in enumerate(terms):
            with f.when(digit := digits[len(terms) * i + j]):
                add(f, total, multiples, digit)
    return (valid & is_small(f, total)) - 1
