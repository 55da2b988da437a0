"""The prover's arithmetic against exhaustive search, on random programs with tiny words."""

import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest

from limbsmith.contract import Bound
from limbsmith.contract.representation import Representation
from limbsmith.verify.kernel.algebra import goals
from limbsmith.verify.kernel.algebra.claim import Number, claims
from limbsmith.verify.kernel.algebra.graph import Graph
from limbsmith.verify.kernel.algebra.simplex import Simplex
from limbsmith.verify.kernel.algebra.solver import QUICK
from limbsmith.verify.kernel.algebra.words import Case
from limbsmith.verify.kernel.budget import Budget
from limbsmith.verify.kernel.verdict import NotProvedError
from limbsmith.verify.testing.failing_inputs import operands as witness

BITS, P = 3, 61


def random_program(rng, graph, words):
    """Words made from `words` as instructions would make them, on a machine of BITS bits."""
    words, flags = list(words), [graph.zero]
    for _ in range(rng.randint(2, 9)):
        a, b = (rng.choice(words[-rng.randint(1, 6) :]) for _ in range(2))
        if rng.random() < 0.25:
            b = graph.constant(rng.getrandbits(BITS))
        kind, n, flag = rng.randrange(13), rng.randrange(1, BITS), rng.choice(flags[-2:])
        if kind < 4:
            sign = rng.choice([1, -1])
            total = graph.sum([(1, a), (sign, rng.choice([a, b, b])), (sign, flag)])
            words.append(graph.low(total, BITS))
            flags.append(graph.sum([(sign, graph.high(total, BITS))]))
        elif kind == 4:
            total = graph.product(*(rng.choice([x, x, graph.signed(x, BITS)]) for x in (a, b)))
            words += graph.low(total, BITS), graph.field(total, BITS, BITS)
        elif kind == 5:
            low = rng.choice([graph.zero, graph.high(a, n)])
            words += graph.high(a, n), graph.join(low, BITS - n, graph.low(b, n))
        elif kind == 6:
            words.append(graph.pick(rng.choice([flag, graph.is_zero(a, BITS)]), [a, b]))
        elif kind == 7:  # a multiple of a constant that cancels a, as in Montgomery reduction
            odd = rng.randrange(1, 1 << BITS, 2)
            factor = graph.low(graph.sum([(rng.choice([1, -1]) * pow(odd, -1, 8), a)]), BITS)
            total = graph.sum(
                [(odd << rng.choice([0, 0, n]), factor)], rng.choice([0, 0, -1, 1, -2])
            )
            words += graph.low(a, BITS - n), factor
            words += graph.low(total, BITS), graph.field(total, BITS, BITS)
        elif kind == 8:  # "a is not zero", and other carries that a constant makes
            total = graph.sum([(rng.choice([1, -1]), a)], rng.choice([-1, 0, 7, 8]))
            words.append(graph.low(total, BITS))
            flags.append(graph.field(total, BITS, 1))
        elif kind == 9:  # the high word of a double-word subtraction
            first = graph.sum([(1, a), (-1, b)])
            second = graph.sum([(1, graph.low(first, BITS)), (-1, flag)])
            high = graph.low(graph.high(first, BITS), BITS)
            borrow = rng.choice([graph.high(second, BITS), flag])
            words.append(graph.low(graph.sum([(1, high), (rng.choice([1, 1, -1]), borrow)]), BITS))
        else:
            words.append(graph.bitwise(rng.choice(["and", "or", "xor"]), a, b))
    return words + flags


def claim_about(operand, node, most, formula, modulus):
    result = Number("r", (node,), Bound((0,), (most,), most))
    (claim,) = claims(modulus, [operand], [result], formula, {})
    return claim


def is_proved(claim):
    try:
        goals.prove(claim, Budget())
    except NotProvedError:
        return False
    return True


def check_program(seed):
    """Returns which true claims were proved; no false one may be."""
    rng, graph = random.Random(seed), Graph()
    bound = Bound.of_value(rng.choice([63, rng.randint(9, 63)]), BITS, 2)
    operand = Number("a", (graph.fresh(BITS), graph.fresh(BITS)), bound)
    words = random_program(rng, graph, operand.limbs)
    terms = [(rng.choice([1, -1, 2, 8, -8]), rng.choice(words[-8:])) for _ in range(3)]
    node = graph.sum(terms[: rng.randint(1, 3)], 200)
    inputs = [x for x in itertools.product(range(1 << BITS), repeat=2) if bound.holds(x)]
    loose = claim_about(operand, node, 999, lambda _: [0], 1)  # everything is 0 modulo 1
    values = [witness.run(loose, [limbs])[loose.results[0].whole] for limbs in inputs]
    assert not is_proved(claim_about(operand, node, max(values) - 1, lambda _: [0], 1)), seed
    proved = Counter(bound=is_proved(claim_about(operand, node, max(values), lambda _: [0], 1)))
    # The line that fits most inputs is the congruence most nearly true.
    for p in (2, 7, P):
        slope = values[inputs.index((1, 0))] - values[0]
        pairs = zip(inputs, values, strict=True)
        offsets = Counter((x - slope * bound.evaluate(limbs)) % p for limbs, x in pairs)
        ((offset, _),) = offsets.most_common(1)
        claim = claim_about(operand, node, 999, lambda a, m=slope, c=offset: [m * a[0] + c], p)
        if is_proved(claim):
            assert len(offsets) == 1, seed
            proved["congruence"] += 1
    return proved


@pytest.mark.parametrize(
    "seeds", [range(100), pytest.param(range(100, 1500), marks=pytest.mark.slow)]
)
def test_no_false_claim_is_proved(seeds):
    proved = sum(map(check_program, seeds), Counter())
    assert proved["bound"] > len(seeds) / 2
    assert proved["congruence"] > len(seeds) / 10


def check_steps(seed):
    """Returns how many steps were checked, on every input, against their forms and intervals."""
    rng, graph = random.Random(seed), Graph()
    operand = Number("a", (graph.fresh(BITS), graph.fresh(BITS)), Bound.of_value(63, BITS))
    words = random_program(rng, graph, random_program(rng, graph, operand.limbs))
    claim = claim_about(operand, graph.sum((1, x) for x in words), 999, lambda _: [0], 1)
    runs = [witness.run(claim, [x]) for x in itertools.product(range(1 << BITS), repeat=2)]
    path = Case([], Budget(), QUICK)
    for stop in range(len(claim.steps)):
        path.run(claim.steps, stop + 1)
        if path.choices:  # from here on, values hold only on one path
            break
        value = path.values[stop]
        twin = path.values.index(value)
        for values in runs:
            assert value.low <= values[stop] == values[twin] <= value.high, (seed, stop)
            assert (values[stop] - value.low) % (value.step or 1) == 0, (seed, stop)
    return stop


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 1500), marks=pytest.mark.slow)]
)
def test_words_that_are_taken_to_be_equal_are(seeds):
    assert sum(map(check_steps, seeds)) > 15 * len(seeds)


def exhaustive(claim):
    """Whether the claim holds for all operands."""
    limbs = [
        [x for x in itertools.product(*(range(n + 1) for n in b.limbs)) if b.holds(x)]
        for b in (part.bound for part in claim.operands)
    ]
    ((result,), (expected,)) = claim.results, claim.expected
    return all(
        (values[result.whole] - values[expected]) % claim.modulus == 0
        and values[result.whole] <= result.bound.value
        for values in (witness.run(claim, operands) for operands in itertools.product(*limbs))
    )


CARRIES = {
    "t + (2^k - 1)": lambda graph, t: graph.high(graph.sum([(1, t)], 7), BITS),
    "t is not zero": lambda graph, t: graph.sum([(-1, graph.is_zero(t, BITS))], 1),
    "t + (2^k - 2)": lambda graph, t: graph.high(graph.sum([(1, t)], 6), BITS),
    "always": lambda graph, t: graph.one,
}


@pytest.mark.parametrize("carry", CARRIES)
@pytest.mark.parametrize("p", [3, 5, 7, 37, 43, 59])
def test_a_montgomery_round_that_drops_its_low_word(carry, p):
    """(t + m*p) / 2^k, where the low words cancel and only their carry is computed."""
    graph = Graph()
    operand = Number("a", (graph.fresh(BITS), graph.fresh(BITS)), Bound.of_value(63, BITS))
    for low in (operand.limbs[0], graph.low(graph.sum([(1, x) for x in operand.limbs]), BITS)):
        m = graph.low(graph.sum([(-pow(p, -1, 8) % 8, low)]), BITS)
        terms = [(1, graph.high(graph.sum([(p % 8, m)]), BITS)), (p // 8, m)]
        if low is operand.limbs[0]:
            terms.append((1, operand.limbs[1]))
        else:  # a = low + 2^k*carry + (2^k - 1)*a1
            terms.append((1, graph.high(graph.sum([(1, x) for x in operand.limbs]), BITS)))
            terms.append((7 * pow(8, -1, p) % p, operand.limbs[1]))
        node = graph.sum([*terms, (1, CARRIES[carry](graph, low))])
        given = replace(operand, representation=Representation(BITS))
        claim = claim_about(given, node, 999, lambda a: a, p)
        assert is_proved(claim) == exhaustive(claim) == (carry in list(CARRIES)[:2])


@pytest.mark.parametrize("sign", [1, -1])
def test_the_high_word_of_a_subtraction_from_two_borrows(sign):
    """As a mask, it adds 2^k - p back; with the wrong sign it is no mask."""
    graph, p = Graph(), 5
    a, b, c = (Number(x, (graph.fresh(BITS),), Bound.of_value(7, BITS)) for x in "abc")
    borrow = graph.high(c.limbs[0], BITS - 1)
    first = graph.sum([(1, a.limbs[0]), (-1, b.limbs[0])])
    second = graph.sum([(1, graph.low(first, BITS)), (-1, borrow)])
    high = graph.low(graph.high(first, BITS), BITS)
    mask = graph.low(graph.sum([(1, high), (sign, graph.high(second, BITS))]), BITS)
    back = graph.bitwise("and", mask, graph.constant(-8 % p))
    node = graph.sum([(1, graph.low(second, BITS)), (1, back), (1, borrow)])
    result = Number("r", (node,), Bound.of_value(99))
    (claim,) = claims(p, [a, b, c], [result], lambda x: [x[0] - x[1]], {})
    assert is_proved(claim) == exhaustive(claim) == (sign == 1)


FORMULAS = {
    "product": lambda a, b: a * b,
    "sum": lambda a, b: a + b,
    "mixed": lambda a, b: a * b - 3 * a + 2,
}


@pytest.mark.parametrize("name", FORMULAS)
def test_each_number_is_read_in_its_own_representation(name):
    graph, formula = Graph(), FORMULAS[name]
    for forms in itertools.product(map(Representation, (0, 3, 6)), repeat=3):
        a, b = (Number("x", (graph.fresh(BITS),), Bound.of_value(7), form) for form in forms[:2])
        result = Number("r", (graph.zero,), Bound.of_value(7), forms[2])
        (claim,) = claims(P, [a, b], [result], lambda x: [formula(*x)], {})
        for x, y in itertools.product(range(8), repeat=2):
            expected = witness.run(claim, [(x,), (y,)])[claim.expected[0]]
            plain = formula(forms[0].decode(x, P), forms[1].decode(y, P))
            assert forms[2].decode(expected, P) == plain % P


def test_a_decoded_number_has_no_low_bits():
    graph = Graph()
    a = Number("a", (graph.fresh(BITS),), Bound.of_value(7), Representation(BITS))
    with pytest.raises(NotProvedError, match="remainder"):
        list(claims(P, [a], [a], lambda x: [x[0] % 8], {}))


@pytest.mark.parametrize("p", [2**61 - 1, 2**64 - 59, 2**64 - 2**32 + 1])
@pytest.mark.parametrize("count", [1, 2])
def test_the_search_aims_at_a_result_in_montgomery_form(p, count):
    graph, form, bound = Graph(), Representation(64), Bound.of_value(p - 1)
    given = [Number("x", (graph.fresh(64),), bound, form) for _ in range(count)]
    result = Number("r", (graph.zero,), bound, form)
    (claim,) = claims(p, given, [result], lambda x: [x[0] * x[-1]], {})
    assert any(
        0 < witness.run(claim, operands)[claim.expected[0]] % p < 50
        for operands in itertools.islice(witness._candidates(claim), 200)
    )


def test_simplex_decides_small_integer_systems():
    rng, outcomes = random.Random(0), Counter()
    for _ in range(300):
        rows = [({x: 1}, 0, 3) for x in range(3)]
        for _ in range(rng.randint(1, 3)):
            low = rng.randint(-9, 12)
            form = {x: rng.choice([-5, -3, -2, 1, 2, 4, 7]) for x in range(3)}
            rows.append((form, low, low + rng.randint(0, 4)))
        solvable = any(
            all(
                low <= sum(c * point[x] for x, c in form.items()) <= high
                for form, low, high in rows
            )
            for point in itertools.product(range(4), repeat=3)
        )
        assert Simplex([(0, 3)] * 3, rows, Budget()).refute(10_000) != solvable
        outcomes[solvable] += 1
    assert min(outcomes[True], outcomes[False]) > 50


def test_a_spent_budget_refutes_nothing():
    rows = [({0: 1}, 0, 9), ({1: 1}, 0, 9), ({0: 2, 1: -2}, 1, 1)]
    assert Simplex([(0, 9)] * 2, rows, Budget()).refute(1000)
    assert not Simplex([(0, 9)] * 2, rows, Budget()).refute(3)


def test_a_negated_pointer_cancels_only_within_its_region():
    graph = Graph()

    def add(*terms, constant=0):
        return graph.low(graph.sum(terms, constant), 64)

    negated = add((1, add((-1, graph.pointer("a", 16)))), constant=48)
    assert add((1, negated), (1, graph.pointer("a", 22))) is graph.constant(54)
    assert add((-1, negated)) is graph.pointer("a", -32)
    assert add((1, negated), (1, graph.pointer("b", 22))).op == "low"
