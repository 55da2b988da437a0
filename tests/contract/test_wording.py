"""A bound in words never assumes more, or promises less room, than the bound itself."""

import re
from fractions import Fraction

from hypothesis import example, given, settings
from hypothesis import strategies as st

from limbsmith import pipeline
from limbsmith.contract import Bound, wording
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.spec.notation import parse_integer
from limbsmith.verify.foreign.convention import limit_text, read_limit

P = 2**64 - 2**32 + 1
NEAR = st.builds(
    lambda base, times, off: max(3, base * times + off),
    st.sampled_from([P, 2**64, 2**51, 2**64 + 2**20]),
    st.integers(1, 9),
    st.integers(-2000, 2000),
)
LIMITS = NEAR | st.integers(3, 2**130)
quick = settings(derandomize=True, max_examples=150, deadline=None)


def limit_in(text):
    number = text.removeprefix("< ")
    return Fraction(number[:-1] or 1) * P if number.endswith("p") else parse_integer(number)


@quick
@given(LIMITS, st.sampled_from([0, P]))
@example(P + 1, P)
def test_what_is_assumed_is_exact_and_what_is_promised_rounds_up(limit, p):
    bound = Bound.of_value(limit - 1)
    assert limit_in(wording.assumed(bound, p)) == limit
    assert limit_in(wording.promised(bound, p)) >= limit
    assert limit_in(wording.briefly(bound, p)) >= limit
    assert read_limit(limit_text(limit, P), P) == limit


def test_the_limbs_of_an_input_are_exact_too():
    bound = Bound.of_limbs((0, 51, 102), (7 * 2**50 - 1, 7 * 2**50 - 1, 2**40 + 4))
    needs, gives = wording.conditions([("a", bound)], [("r", bound)], (), False)
    assert needs == f"needs a with limbs < 7*2^50 (limb 2: {2**40 + 5})"
    assert gives == "gives r with limbs < 2^53 (limb 2: 2^40 + 2^3)"


def test_a_folders_readme_takes_what_its_header_takes():
    files = pipeline.build(packaged_catalog().resolve("2^100+277"), ["maa"], prefix="t").files
    assert "take elements < 2p\n" in files["t_maa.h"]
    assert re.search(r"`t_maa.h` \| 2 \| < 2p \| < 2p \|", files["README.md"])
