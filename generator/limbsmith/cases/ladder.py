"""Inputs for a Montgomery curve or a Kummer line."""

from collections.abc import Iterator
from itertools import count

from limbsmith import api
from limbsmith.api.ladder import curve_of
from limbsmith.cases.samples import Samples
from limbsmith.model import full_point, ladder
from limbsmith.spec.group import Group, group_of, sqrt
from limbsmith.spec.torsion import halves


class ScalarsToClamp(Samples):
    def invalid(self) -> list[bytes]:
        """One that takes the base point to the neutral element, if the clamp lets it through."""
        curve = curve_of(self.target)
        if not curve.order:
            return []
        clamp = ladder.clamp(self.prime, curve.cofactor)
        multiples = (curve.order * i // clamp.multiplier for i in range(1, 65))
        found = (k for k in multiples if k <= self.ones and clamp(k) % curve.order == 0)
        return [self.string(k) for k in found][:1]


class Coordinates(Samples):
    def special(self) -> list[bytes]:
        p, base = self.p, curve_of(self.target).base
        values = (self.ones, base, 2, p - 2, (1 << self.prime.m) - 1)
        return [self.string(u) for u in values]

    def invalid(self) -> list[bytes]:
        """Those of small order."""
        p, (x, z) = self.p, ladder.neutral(curve_of(self.target))
        values = [0, 1, p - 1, p, p + 1]
        if x * z % p:
            values += x * pow(z, -1, p) % p, z * pow(x, -1, p) % p
        return [self.string(u & self.ones) for u in values]


class Multiples(Samples):
    """A scalar and a full point."""

    @property
    def group(self) -> Group:
        return group_of(self.p, curve_of(self.target))

    def _point(self) -> tuple[int, int]:
        tries = (full_point.lift(self.group, self.random.randrange(self.p)) for _ in count())
        return next(filter(None, tries))

    def _small(self) -> list[tuple[int, int]]:
        """The points of order 2, some of order 4, and with the curve's order some of any."""
        group, curve, p = self.group, curve_of(self.target), self.p
        root = sqrt(group.a**2 - 4 * group.b, p)
        xs = [0, *((each - group.a) * (p + 1 >> 1) % p for each in ([root, -root] if root else []))]
        found = [full_point.lift(group, x) for x in (*xs, *sorted(halves(group, 0)))]
        if curve.order:
            large = curve.order // curve.cofactor
            found += (full_point.multiply(group, large, self._point()) for _ in range(3))
        return list(filter(None, found))

    def _pair(self, k: int, point: tuple[int, int]) -> tuple[bytes, bytes]:
        return self.string(k), full_point.encode(self.prime, point)

    def draw(self) -> tuple[bytes, bytes]:
        return self._pair(self.random.randint(0, self.ones), self._point())

    def special(self) -> Iterator[tuple[bytes, bytes]]:
        curve, point = curve_of(self.target), self._point()
        inside = full_point.multiply(self.group, curve.cofactor, point) or point
        large = (curve.order or 2 * curve.cofactor) // curve.cofactor
        yield from (self._pair(k, inside) for k in (0, 1, 2, large - 1, large, large + 1))
        yield from (self._pair(k, point) for k in (self.ones, self.ones // 3, large))
        for small in self._small():
            yield from (self._pair(k, small) for k in (*range(4), curve.cofactor - 1))

    def invalid(self) -> list[tuple[bytes, bytes]]:
        (x, y), p, top = self._point(), self.p, 1 << 8 * self.size - 1
        wrong = [(x, y ^ 1), (x ^ 1, y), (x + p, y), (x, y + p), (p, 0), (0, p), (0, 1)]
        wrong += [(x ^ top, y), (x, y ^ top)]
        return [self._pair(3, pair) for pair in wrong if max(pair) <= self.ones]


SAMPLES = {
    (api.ladder.SCALAR,): ScalarsToClamp,
    (api.ladder.U,): Coordinates,
    (api.full_point.SCALAR, api.full_point.POINT): Multiples,
}
