"""The normal form of floors, against plain integers."""

import random
from math import prod

import pytest

from limbsmith.verify.kernel.algebra.graph import Graph, compute, to_signed
from limbsmith.verify.kernel.divsteps.floors import Floors
from limbsmith.verify.kernel.divsteps.reading import SignedReading
from limbsmith.verify.kernel.verdict import NotProvedError


def evaluate(floors, value, unknowns):
    """`value` from the definitions of its atoms, each of which must lie in its range."""
    atoms = {0: 1} | {next(iter(x.form)): number for x, number in unknowns}

    def total(terms):
        return sum(c * atoms[atom] for atom, c in terms)

    for key, atom in floors._atoms.items():
        match key:
            case ("product", factors):
                atoms[atom] = prod(atoms[factor] for factor in factors)
            case ("floor", form, bits):
                atoms[atom] = total(form) >> bits
            case ("sign", form):
                atoms[atom] = -(total(form) < 0)
        assert floors._ranges[atom][0] <= atoms[atom] <= floors._ranges[atom][1]
    return total(value.form.items())


@pytest.mark.parametrize("seed", range(4))
def test_random_expressions_keep_their_values_and_ranges(seed):
    rng = random.Random(seed)
    for _ in range(150):
        floors, pool = Floors(), []
        for _ in range(3):
            low = rng.choice([0, -1, -8, rng.randint(-40, 40)])
            high = low + rng.choice([1, 7, 15, rng.randint(1, 300)])
            numbers = [rng.choice([low, high, rng.randint(low, high)]) for _ in range(6)]
            pool.append((floors.unknown(low, high), numbers))
        unknowns = pool[:]
        for _ in range(14):
            (a, xs), (b, ys), k = rng.choice(pool[-4:]), rng.choice(pool), rng.randint(1, 7)
            c, d = rng.choice([1, -1, 1 << k, 3, -5 << k]), rng.choice([0, 1, -1, 1 << k, 37])
            pairs = list(zip(xs, ys, strict=True))
            match rng.randrange(7):
                case 0 | 1 | 2:
                    pool.append((a + c * b + d, [x + c * y + d for x, y in pairs]))
                case 3:
                    pool.append((floors.high(a, k), [x >> k for x in xs]))
                case 4:
                    pool.append((floors.low(a, k), [x % (1 << k) for x in xs]))
                case 5:
                    pool.append((floors.signed(a, k), [to_signed(x, k) for x in xs]))
                case 6 if len(a.form) * len(b.form) < 30:
                    pool.append((floors.product(a, b), [x * y for x, y in pairs]))
        for case in range(6):
            given = [(x, numbers[case]) for x, numbers in unknowns]
            for value, numbers in pool[-8:]:
                assert evaluate(floors, value, given) == numbers[case]
                assert value.low <= numbers[case] <= value.high


@pytest.mark.parametrize("op", ["and", "or", "xor"])
def test_bitwise_operations_with_constants_and_disjoint_words(op):
    rng = random.Random(op)
    for _ in range(200):
        graph, floors, bits = Graph(), Floors(), rng.choice([1, 3, 8])
        x, y = graph.symbol("x", 64), graph.symbol("y", 64)
        a, b = floors.unknown(0, (1 << bits) - 1), floors.unknown(0, 15)
        reading = SignedReading(floors)
        reading.give([x, y], [a, b])
        m, n, mask = rng.getrandbits(bits), rng.getrandbits(4), rng.getrandbits(12)
        masked = graph.bitwise(op, x, graph.constant(mask))
        word = graph.bitwise(op, masked, graph.join(graph.zero, 12, y))
        expected = compute(op, [compute(op, [m, mask], None), n << 12], None)
        assert evaluate(floors, reading.unsigned(word), [(a, m), (b, n)]) == expected


def test_overlapping_words_and_words_with_no_value_are_refused():
    graph, floors = Graph(), Floors()
    x, y, z = (graph.symbol(name, 64) for name in "xyz")
    reading = SignedReading(floors)
    reading.give([x, y], [floors.unknown(0, 16), 16 * floors.unknown(0, 3)])
    for word in (graph.bitwise("or", x, y), graph.sum([(1, x), (1, z)])):
        with pytest.raises(NotProvedError):
            reading.unsigned(word)


def test_a_carry_between_words_cancels():
    floors = Floors()
    a, b = (floors.unknown(-(2**100), 2**100) for _ in range(2))
    carry = floors.high(floors.low(a, 64) + floors.low(b, 64), 64)
    assert (floors.high(a, 64) + floors.high(b, 64) + carry).equals(floors.high(a + b, 64))
    assert not (floors.high(a, 64) + floors.high(b, 64)).equals(floors.high(a + b, 64))
    assert floors.signed(floors.low(a, 128), 128).equals(a)
