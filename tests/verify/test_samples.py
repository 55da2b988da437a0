from random import Random

from hypothesis import given
from hypothesis import strategies as st

from limbsmith.contract import Bound
from limbsmith.spec import Prime
from limbsmith.verify.testing import samples

PRIME = Prime(255, 19)
LOOSE = Bound.of_limbs(range(0, 255, 51), [2**54] * 5)
BOUNDS = st.one_of(st.just(LOOSE), st.builds(Bound.of_value, st.integers(1, 2**512)))


@given(BOUNDS, st.integers())
def test_samples_lie_within_their_bound(bound, seed):
    assert bound.holds(samples.draw(bound, PRIME, Random(seed)))
    assert all(map(bound.holds, samples.edges(bound, PRIME)))


def test_edges_reach_the_bound_and_the_prime():
    edges = samples.edges(LOOSE, PRIME)
    assert edges[0] == LOOSE.limbs
    assert {0, 1, PRIME.p - 1, PRIME.p, 2 * PRIME.p} <= set(map(LOOSE.evaluate, edges))
