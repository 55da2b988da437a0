"""The normal form of formulas: what it takes for equal is equal."""

from itertools import combinations
from random import Random

from limbsmith.verify.kernel.algebra.circuits import Circuits

P = 2**61 - 1


def test_order_grouping_and_constant_factors_do_not_count():
    ring = Circuits(P)
    x, y, z = map(ring.variable, "xyz")
    assert not ((3 * (x - y)) * z * (y + 1) - (-z * (3 * y + 3)) * (y - x)).terms
    assert not ((x + y) ** 5 - ((y + x) * (x + y)) ** 2 * (x + z - z + y)).terms
    assert ((x + y) * (x - y) - (x + y) * (y - x)).terms
    assert ((x + 1) * y - (x + 2) * y).terms


def test_equal_forms_have_equal_values():
    ring, random = Circuits(P), Random(0)
    pool = [(ring.variable(name), random.randrange(P)) for name in "xy"]
    pool += [(ring.zero + c, c % P) for c in (-1, 2)]
    for _ in range(300):
        (a, u), (b, v) = random.choices(pool[: random.choice([4, 12, 300])], k=2)
        pool.append(random.choice([(a + b, (u + v) % P), (a - b, (u - v) % P), (a * b, u * v % P)]))
    alike = [u == v for (a, u), (b, v) in combinations(pool, 2) if a.terms == b.terms]
    assert len(alike) > 100
    assert all(alike)
