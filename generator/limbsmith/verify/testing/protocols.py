"""The model's answers for full points, the prime-order group and signatures."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import count, islice
from random import Random

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.contract.protocols import Protocol
from limbsmith.model import edwards, full_point
from limbsmith.model.eddsa import Scheme, scheme_of, stand_in_hash
from limbsmith.model.edwards import NEUTRAL, Point
from limbsmith.model.prime_order import Quotient, quotient_of
from limbsmith.model.protocols import protocols_of
from limbsmith.spec import Target
from limbsmith.spec.group import group_of, sqrt
from limbsmith.verify.backends import row_of
from limbsmith.verify.testing.examples import Example, Script
from limbsmith.verify.testing.harness import StandInHash


def owed(manifest: Manifest, backend: BackendClaims | None) -> list[Protocol]:
    """Those that a back end, or the dispatcher, must have."""
    single = any(not row_of(each).batch for each in ([backend] if backend else manifest.backends))
    return protocols_of(manifest.target) if single else []


def scripts(
    manifest: Manifest, backend: BackendClaims | None, secret: bool = False
) -> dict[str, Script]:
    """With `secret`, only the functions that promise constant time."""
    stem = f"{manifest.prefix}_{backend.name}" if backend else manifest.prefix
    return {
        f"{stem}_{entry.name}": _script(manifest.target, protocol.name, entry.name)
        for protocol in owed(manifest, backend)
        for entry in protocol.entries
        if entry.constant_time or not secret
    }


@lru_cache(maxsize=32)
def _script(target: Target, protocol: str, name: str) -> Script:
    """All back ends share the answers."""
    kind = {"point": _Points, "group": _Elements, "sign": _Signatures}[protocol]
    return cache(getattr(kind(target), name))


def _string(value: int, size: int) -> bytes:
    return value.to_bytes(size, "little")


class _Points:
    def __init__(self, target: Target) -> None:
        assert target.ladder_curve
        self.prime, self.curve = target.prime, target.ladder_curve
        self.group, self.random = group_of(self.prime.p, self.curve), Random(self.prime.p)

    def _arbitrary(self) -> Iterator[tuple[int, int]]:
        tries = (full_point.lift(self.group, self.random.randrange(self.prime.p)) for _ in count())
        return filter(None, tries)

    def _small(self) -> list[tuple[int, int]]:
        """Those of order 2, some of order 4, and with the curve's order some of any."""
        group, p = self.group, self.prime.p
        root = sqrt(group.a**2 - 4 * group.b, p)
        xs = [0, *((each - group.a) * (p + 1 >> 1) % p for each in ([root, -root] if root else []))]
        found = [full_point.lift(group, x) for x in (*xs, *sorted(group.halves(0)))]
        if self.curve.order:
            large = self.curve.order // self.curve.cofactor
            found += (full_point.multiply(group, large, q) for q in islice(self._arbitrary(), 3))
        return list(filter(None, found))

    def scalarmult_point(self) -> list[Example]:
        size, p, cofactor = self.prime.byte_length, self.prime.p, self.curve.cofactor
        ones, point = 256**size - 1, next(self._arbitrary())
        inside = full_point.multiply(self.group, cofactor, point) or point
        large = (self.curve.order or 2 * cofactor) // cofactor
        rows = [(self.random.randint(0, ones), q) for q in islice(self._arbitrary(), 3)]
        rows += [(k, inside) for k in (0, 1, 2, large - 1, large, large + 1)]
        rows += [(k, point) for k in (ones, ones // 3, large)]
        rows += [(k, q) for q in self._small() for k in (*range(4), cofactor - 1)]
        (x, y), top = point, 1 << 8 * size - 1
        wrong = [(x, y ^ 1), (x ^ 1, y), (x + p, y), (x, y + p), (p, 0), (0, p), (0, 1)]
        wrong += [(x ^ top, y), (x, y ^ top)]
        rows += [(3, pair) for pair in wrong if max(pair) <= ones]
        found = []
        for k, pair in rows:
            inputs = _string(k, size), full_point.encode(self.prime, pair)
            result = full_point.scalarmult_point(self.prime, self.curve, *inputs)
            found.append(Example(inputs, (result or bytes(2 * size),), 0 if result else -1))
        return found


class _Elements:
    def __init__(self, target: Target) -> None:
        group = quotient_of(target)
        assert isinstance(group, Quotient)
        self.group, self.p, self.random = group, group.p, Random(group.p)
        self.size = group.prime.byte_length

    @cached_property
    def strings(self) -> list[bytes]:
        """Three elements and the identity; then strings of each kind that may be none."""
        p, random, size = self.p, self.random, self.size
        tries = (random.randrange(0, p, 2) for _ in count())
        good = list(islice((s for s in tries if self.group.point(s)), 3))
        others = [1, p - 1, p, p + 1, p - good[0], p + good[0], 2 * p - good[0], 256**size - 2]
        others += [self.group.even(sqrt(-1, p) or 2), *islice(tries, 8)]
        others += [good[0] | 1 << bit for bit in range(self.group.prime.m, 8 * size)]
        return [_string(s, size) for s in (*good, 0, *others) if s < 256**size]

    @cached_property
    def scalars(self) -> list[int]:
        order, ones = self.group.scalars.p, 256**self.group.scalars.byte_length - 1
        return [*(self.random.randrange(order) for _ in range(4)), 0, 1, order - 1, order, ones]

    def _example(self, inputs: tuple[bytes, ...], result: Point | None) -> Example:
        out = self.group.encode(result) if result else bytes(self.size)
        return Example(inputs, (out,), 0 if result else -1)

    def _multiple(self, k: int, point: Point | None, *element: bytes) -> Example:
        result = point and edwards.multiply(self.p, self.group.curve, k, point)
        return self._example((_string(k, self.group.scalars.byte_length), *element), result)

    def _sums(self, sign: int) -> list[Example]:
        good, bad = self.strings[:4], self.strings[4:]
        pairs = [(a, b) for a in good for b in good]
        pairs += [pair for s in bad[::3] for pair in ((good[0], s), (s, good[0]))]
        found = []
        for pair in pairs:
            a, b = map(self.group.decode, pair)
            total = a and b and edwards.add(self.p, self.group.curve, a, (sign * b[0], b[1]))
            found.append(self._example(pair, total))
        return found

    def group_check(self) -> list[Example]:
        return [Example((s,), (), 0 if self.group.decode(s) else -1) for s in self.strings]

    def group_add(self) -> list[Example]:
        return self._sums(1)

    def group_sub(self) -> list[Example]:
        return self._sums(-1)

    def group_scalarmult(self) -> list[Example]:
        rows = [(k, self.strings[i % 3]) for i, k in enumerate(self.scalars)]
        rows += [(5, s) for s in self.strings[3:9]]
        return [self._multiple(k, self.group.decode(s), s) for k, s in rows]

    def group_scalarmult_base(self) -> list[Example]:
        return [self._multiple(k, self.group.generator) for k in self.scalars]

    def group_from_uniform(self) -> list[Example]:
        group, p, d = self.group, self.p, self.group.unit_d
        # Where a numerator or a denominator of one of the two maps vanishes.
        poles = (-1, d, group.over(1, d), group.over(d - 1, d), group.over(d, d - 1))
        special = [sqrt(group.over(r, group.non_square), p) or 0 for r in poles]
        halves = [self.random.randbytes(self.size) for _ in range(8)]
        halves += [_string(t, self.size) for t in (*special, 1, p - 1, p, 256**self.size - 1)]
        strings = [half + halves[i - 1] for i, half in enumerate(halves)] + [bytes(2 * self.size)]
        return [Example((s,), (group.encode(group.from_uniform(s)),)) for s in strings]


class _Signatures:
    def __init__(self, target: Target) -> None:
        scheme = scheme_of(target)
        assert isinstance(scheme, Scheme)
        self.scheme, self.size, self.random = scheme, scheme.size, Random(target.prime.p)
        self.hash = StandInHash(2 * self.size)

    def _signed(self) -> Iterator[tuple[bytes, bytes, bytes]]:
        """Secret keys, messages and signatures."""
        for n in (2 * self.size, 0, 1, 300):
            _, key = self.scheme.keypair(self.random.randbytes(self.size), stand_in_hash)
            message = self.random.randbytes(n)
            yield key, message, self.scheme.sign(key, message, stand_in_hash)

    def keypair(self) -> list[Example]:
        seeds = (self.random.randbytes(self.size) for _ in range(6))
        return [Example((s, self.hash), self.scheme.keypair(s, stand_in_hash)) for s in seeds]

    def sign(self) -> list[Example]:
        """The second half of a secret key must make no difference."""
        return [
            Example((key[: self.size] + half, m, len(m), self.hash), (s,))
            for key, m, s in self._signed()
            for half in (key[self.size :], self.random.randbytes(self.size))
        ]

    def signer_init(self) -> list[Example]:
        seeds = (self.random.randbytes(self.size) for _ in range(6))
        return [Example((s, self.hash), (self.scheme.signer(s, stand_in_hash),)) for s in seeds]

    def signer_sign(self) -> list[Example]:
        return [
            Example(
                (self.scheme.signer(key[: self.size], stand_in_hash), m, len(m), self.hash), (s,)
            )
            for key, m, s in self._signed()
        ]

    def _made(self, secret: int, nonce: int, key_part: Point, part: Point) -> tuple[bytes, ...]:
        """A signature whose key and commitment have parts of small order."""
        scheme, p = self.scheme, self.scheme.prime.p
        key, first = (
            edwards.encode(scheme.prime, edwards.add(p, scheme.curve, scheme.times(k), small))
            for k, small in ((secret, key_part), (nonce, part))
        )
        response = nonce + secret * scheme.scalar(first + key, stand_in_hash)
        return first + _string(response % scheme.scalars.p, self.size), key, b""

    def verify(self) -> list[Example]:
        scheme, size, p = self.scheme, self.size, self.scheme.prime.p
        rows: list[tuple[bytes, ...]] = [(s, key[size:], m) for key, m, s in self._signed()]
        (signature, key, message), other = rows[0], rows[1]
        first, s = signature[:size], int.from_bytes(signature[size:], "little")
        points = {
            y: edwards.decode(scheme.prime, scheme.curve, _string(y, size)) for y in range(40)
        }
        off = _string(next(y for y, point in points.items() if not point), size)
        small = scheme.times(scheme.scalars.p, next(filter(None, list(points.values())[2:])))
        rows += [(signature, key, message[:-1]), (signature, other[1], message)]
        rows += [(other[0][:size] + signature[size:], key, message), (signature, off, message)]
        for wrong in (s ^ 1, s + scheme.scalars.p, s | 1 << 8 * size - 1):
            rows.append((first + _string(wrong, size), key, message))
        two, four = (0, p - 1), points[0] or NEUTRAL
        rows += [self._made(5, 7, four, small), self._made(5, 0, small, NEUTRAL)]
        rows += [self._made(0, 7, part, NEUTRAL) for part in (NEUTRAL, two, four, small)]
        # What decodes as the neutral element would pass with these, if it were let through.
        for bad in (off, _string(p + 1, size)):
            five = edwards.encode(scheme.prime, scheme.times(5))
            s = 5 * scheme.scalar(bad + five, stand_in_hash) % scheme.scalars.p
            rows.append((bad + _string(s, size), five, b""))
        return [
            Example((s, a, m, len(m), self.hash), (), scheme.verify(s, a, m, stand_in_hash) - 1)
            for s, a, m in rows
        ]
