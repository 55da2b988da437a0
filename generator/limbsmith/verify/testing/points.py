"""The model's answers for the functions of an Edwards curve."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import count
from random import Random

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.model import edwards
from limbsmith.model.edwards import NEUTRAL, Point
from limbsmith.spec import Edwards, Prime
from limbsmith.verify.backends import row_of
from limbsmith.verify.testing import samples
from limbsmith.verify.testing.examples import Example, Judged, Script, limb_bytes, limbs_in

_ENCODED = ("scalarmult", "point_add", "point_negate", "point_decode", "point_encode")
_EXTENDED = ("decode", "encode", "negate", "scalarmult", "scalarmult_base")
_BATCH_SIZES = (6, 0, 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 35, 70)


def scripts(manifest: Manifest, backend: BackendClaims | None) -> dict[str, Script]:
    """The functions that a back end, or the dispatcher, must have; none without the curve."""
    curve = manifest.target.edwards_curve
    if curve is None:
        return {}
    model = _model(manifest.target.prime, curve)
    stem = f"{manifest.prefix}_{backend.name}" if backend else manifest.prefix
    names, found = ["scalarmult_base", *_ENCODED], dict[str, Script]()
    if backend is None:
        scalar = any(row_of(claims).lanes == 1 for claims in manifest.backends)
        names = [*(names if scalar else names[:1]), "scalarmult_base_batch"]
    elif (lanes := row_of(backend).lanes) > 1:
        names = ["scalarmult_base_batch"]
        found[f"{stem}_scalarmult_base{lanes}"] = partial(model.in_lanes, lanes)
    else:
        limbs = _Extended(model, backend)
        found |= {f"{stem}_extended_{name}": getattr(limbs, name) for name in _EXTENDED}
    found |= {f"{stem}_{name}": getattr(model, name) for name in names}
    return found


class _Encoded:
    """Each public method gives the examples for the function of its name."""

    def __init__(self, prime: Prime, curve: Edwards) -> None:
        self.prime, self.curve, self.p = prime, curve, prime.p
        self.size = edwards.encoded_length(prime)
        self.refusal = b"\xff" * self.size
        self.encode: Callable[[Point], bytes] = partial(edwards.encode, prime)

    def _string(self, value: int) -> bytes:
        return value.to_bytes(self.size, "little")

    def _decode(self, value: int) -> Point | None:
        return edwards.decode(self.prime, self.curve, self._string(value))

    @cached_property
    def points(self) -> list[Point]:
        """Arbitrary points, perhaps with a part of small order; then those of order 1, 2, 4."""
        random = Random(self.p)
        tries = (self._decode(random.randrange(self.p)) for _ in count())
        found = [next(point for point in tries if point) for _ in range(3)]
        small = [self._decode(y) for y in (self.p - 1, 0)]
        opposite = edwards.negate(self.p, found[0])
        return [*found, opposite, self.curve.base, NEUTRAL, *filter(None, small)]

    @cached_property
    def invalid(self) -> list[bytes]:
        """A y off the curve or not below p, a sign for x = 0, and each unused bit."""
        p, sign = self.p, 1 << 8 * self.size - 1
        off = next(y for y in count(2) if self._decode(y) is None)
        stray = [1 | 1 << bit for bit in range(self.prime.m, 8 * self.size - 1)]
        values = [off, off | sign, p, p + 1, 1 | sign, p - 1 | sign, 2 * sign - 1, *stray]
        return [self._string(value) for value in values if self._decode(value) is None]

    @cached_property
    def scalars(self) -> list[int]:
        random, ones = Random(self.p), (1 << 8 * self.size) - 1
        order = self.curve.order or 2
        patterns = [ones // 255 * byte for byte in (0x55, 0x77, 0x88, 0xF0)]
        special = [ones, 0, 1, *patterns, order // self.curve.cofactor & ones, order - 1 & ones]
        return [random.randint(0, ones) for _ in range(4)] + special

    @cached_property
    def fixed(self) -> list[tuple[bytes, Point]]:
        multiply = partial(edwards.multiply, self.p, self.curve)
        return [(self._string(k), multiply(k, self.curve.base)) for k in self.scalars]

    @cached_property
    def variable(self) -> list[tuple[bytes, Point, Point]]:
        points = self.points[:3] * 3 + self.points[-4:]
        return [
            (self._string(k), point, edwards.multiply(self.p, self.curve, k, point))
            for k, point in zip(self.scalars, points[5:] + points[:5], strict=True)
        ]

    def _refusals(self, *arguments: bytes | None) -> list[Example]:
        """Each invalid point, in the place of the None."""
        rows = (tuple(bad if x is None else x for x in arguments) for bad in self.invalid)
        return [Example(row, (self.refusal,), -1) for row in rows]

    def scalarmult_base(self) -> list[Example]:
        return [Example((k,), (self.encode(point),), 0) for k, point in self.fixed]

    def _batch(self, start: int, n: int, *counted: int) -> Example:
        rows = [self.fixed[(start + i) % len(self.fixed)] for i in range(n)]
        scalars, points = (k for k, _ in rows), (self.encode(point) for _, point in rows)
        return Example((b"".join(scalars), *counted), (b"".join(points),), 0)

    def in_lanes(self, lanes: int) -> list[Example]:
        """For `scalarmult_base4` and its like."""
        return [self._batch(start, lanes) for start in range(len(self.fixed))]

    def scalarmult_base_batch(self) -> list[Example]:
        return [self._batch(n, n, n) for n in _BATCH_SIZES]

    def scalarmult(self) -> list[Example]:
        rows = [((k, self.encode(p)), (self.encode(q),)) for k, p, q in self.variable]
        return [Example(*row, 0) for row in rows] + self._refusals(self.fixed[0][0], None)[:3]

    def point_add(self) -> list[Example]:
        add, encode, good = partial(edwards.add, self.p, self.curve), self.encode, self.points[0]
        pairs = [(p, q) for i, p in enumerate(self.points) for q in self.points[i:]]
        found = [Example((encode(p), encode(q)), (encode(add(p, q)),), 0) for p, q in pairs]
        return found + self._refusals(encode(good), None) + self._refusals(None, encode(good))

    def point_negate(self) -> list[Example]:
        pairs = ((point, edwards.negate(self.p, point)) for point in self.points)
        found = [Example((self.encode(p),), (self.encode(q),), 0) for p, q in pairs]
        return found + self._refusals(None)

    def _coordinates(self, point: Point) -> tuple[bytes, ...]:
        return tuple(value.to_bytes(self.prime.byte_length, "little") for value in point)

    def point_decode(self) -> list[Example]:
        found = [
            Example((self.encode(point),), self._coordinates(point), 0) for point in self.points
        ]
        refusal = self.refusal[: self.prime.byte_length]
        return found + [Example((bad,), (refusal, refusal), -1) for bad in self.invalid]

    def point_encode(self) -> list[Example]:
        (x, y), p = self.points[0], self.p
        wrong = [(x ^ 2, y), (x ^ 1, y), (x, y ^ 1), (p, 1), (0, p + 1), (0, 0)]
        wrong += [(x, y | 1 << bit) for bit in range(self.prime.m, 8 * self.prime.byte_length)]
        found = [
            Example(self._coordinates(point), (self.encode(point),), 0) for point in self.points
        ]
        return found + [Example(self._coordinates(point), (self.refusal,), -1) for point in wrong]


_model = lru_cache(maxsize=4)(_Encoded)


class _Extended:
    """The same for the functions on extended coordinates, whose inputs get an arbitrary Z."""

    def __init__(self, model: _Encoded, backend: BackendClaims) -> None:
        self.model, self.p = model, model.p
        self.reduced, self.form = backend.reduced, backend.representation

    def _given(self, point: Point) -> bytes:
        (x, y), z = point, Random(sum(point)).randrange(1, self.p)
        values = (self.form.encode(value * z, self.p) for value in (x, y, 1, x * y))
        return b"".join(limb_bytes(samples.limbs_of(self.reduced, value)) for value in values)

    def _wanted(self, point: Point) -> tuple[Judged]:
        size = len(self.reduced.limbs)

        def accepts(data: bytes) -> bool:
            limbs = limbs_in(data)
            elements: Sequence[list[int]] = [limbs[i : i + size] for i in range(0, 4 * size, size)]
            x, y, z, t = (self.form.decode(self.reduced.evaluate(e), self.p) for e in elements)
            scaled = [value * z % self.p for value in (*point, point[0] * point[1])]
            return all(map(self.reduced.holds, elements)) and z != 0 and [x, y, t] == scaled

        return (Judged(32 * size, accepts),)

    def decode(self) -> list[Example]:
        rows = [(self.model.encode(point), point, 0) for point in self.model.points]
        rows += [(bad, NEUTRAL, -1) for bad in self.model.invalid]
        return [Example((s,), self._wanted(p), status, aligned=True) for s, p, status in rows]

    def encode(self) -> list[Example]:
        rows = ((self._given(point), self.model.encode(point)) for point in self.model.points)
        return [Example((given,), (wanted,), aligned=True) for given, wanted in rows]

    def negate(self) -> list[Example]:
        rows = ((self._given(p), edwards.negate(self.p, p)) for p in self.model.points)
        return [Example((p,), self._wanted(q), updates=True, aligned=True) for p, q in rows]

    def scalarmult(self) -> list[Example]:
        rows = self.model.variable[:5]
        return [Example((k, self._given(p)), self._wanted(q), aligned=True) for k, p, q in rows]

    def scalarmult_base(self) -> list[Example]:
        return [Example((k,), self._wanted(point), aligned=True) for k, point in self.model.fixed]
