"""The normal form of formulas: what it takes for equal is equal."""

from itertools import combinations
from random import Random

import pytest

from limbsmith.verify.kernel.algebra.logic import Logic
from limbsmith.verify.kernel.algebra.terms import Terms

P = 2**61 - 1


def test_order_grouping_and_constant_factors_do_not_count():
    ring = Terms(P, Logic())
    x, y, z = map(ring.atom, "xyz")
    assert not ((3 * (x - y)) * z * (y + 1) - (-z * (3 * y + 3)) * (y - x)).parts
    assert not ((x + y) ** 5 - ((y + x) * (x + y)) ** 2 * (x + z - z + y)).parts
    assert ((x + y) * (x - y) - (x + y) * (y - x)).parts
    assert ((x + 1) * y - (x + 2) * y).parts


def test_equal_forms_have_equal_values():
    ring, random = Terms(P, Logic()), Random(0)
    pool = [(ring.atom(name), random.randrange(P)) for name in "xy"]
    pool += [(ring.zero + c, c % P) for c in (-1, 2)]
    for _ in range(300):
        (a, u), (b, v) = random.choices(pool[: random.choice([4, 12, 300])], k=2)
        pool.append(random.choice([(a + b, (u + v) % P), (a - b, (u - v) % P), (a * b, u * v % P)]))
    alike = [u == v for (a, u), (b, v) in combinations(pool, 2) if a is b]
    assert len(alike) > 100
    assert all(alike)


def test_the_model_cannot_branch_on_a_term():
    with pytest.raises(TypeError, match="only a selector"):
        bool(Terms(P, Logic()).atom("x"))
