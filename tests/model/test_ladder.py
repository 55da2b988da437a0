import json
from pathlib import Path

import pytest

from limbsmith.model import ladder
from limbsmith.spec import Prime
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.spec.soundness import MAX_COFACTOR

VECTORS = Path(__file__).parents[1] / "vectors"
LADDERS = "curve25519 m4698 m4058 curve448 m996558 m952902 m1504058 kl2519 kl25519 kl2663"


@pytest.mark.parametrize("name", LADDERS.split())
def test_known_answers(name):
    target = packaged_catalog().resolve(name)
    clamp = ladder.clamp(target.prime, target.curve.cofactor)
    vectors = json.loads((VECTORS / f"{name}.json").read_text())
    assert vectors
    for vector in vectors:
        scalar, u = bytes.fromhex(vector["scalar"]), bytes.fromhex(vector["u"])
        assert clamp(int.from_bytes(scalar, "little")) == int(vector["k"])
        assert ladder.scalarmult(target.prime, target.curve, scalar, u).hex() == vector["out"]


@pytest.mark.parametrize("m", [89, 127, 251, 255, 256, 266, 1279])
def test_every_accepted_cofactor_has_a_sound_clamp(m):
    prime = Prime(m, 1)
    for cofactor in [*range(4, 1100, 4), *range(MAX_COFACTOR - 40, MAX_COFACTOR + 1, 4)]:
        clamp = ladder.clamp(prime, cofactor)
        assert clamp.high - clamp.low > m - 44
        assert clamp.high < clamp.top < m
        for k in (clamp(0), clamp((1 << 8 * prime.byte_length) - 1)):
            assert k % cofactor == 0
            assert k.bit_length() == clamp.bits <= 8 * prime.byte_length
