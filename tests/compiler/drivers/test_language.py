"""What the tracer refuses, and how it places values."""

import pytest

from limbsmith.compiler.bundle.part import Depth
from limbsmith.compiler.drivers.language import (
    Bytes,
    Callee,
    Count,
    Element,
    Field,
    LeakError,
    Module,
    Secret,
    Table,
    choose,
    function,
)
from limbsmith.compiler.drivers.stack import FRAME_BYTES, stack_depth
from limbsmith.contract import api
from limbsmith.contract.frames import ARRAY_BYTES
from limbsmith.spec.catalog import packaged_catalog


def module():
    routines = {
        o.name: Callee(o.name, tuple(port.kind for port in o.ports), in_place=bool(o.aliases))
        for o in api.FIELD
    }
    return Module(packaged_catalog().resolve("2^127-1"), None, routines, limbs=2)


def traced(action):
    @function
    def driver(f: Field, a: Element, s: Bytes, bit: Secret, n: Count) -> None:
        action(f, a, s, bit, n)

    return driver.trace(module())


def calls(driver):
    """As text, with the names that C will have."""
    return [
        f"{call.callee.name}({', '.join(a.buffer.name for a in call.arguments if a.buffer)})"
        for call in driver.calls()
    ]


LEAKS = {
    "if on a word": lambda f, a, s, bit, n: 1 if bit else 2,
    "if on a byte": lambda f, a, s, bit, n: s[0] & 1 and 2,
    "if on an element": lambda f, a, s, bit, n: 1 if a else 2,
    "comparing words": lambda f, a, s, bit, n: bit == 0,
    "comparing elements": lambda f, a, s, bit, n: a != a * a,
    "a branch": lambda f, a, s, bit, n: f.when(n + (bit & 1)).__enter__(),
    "a choice": lambda f, a, s, bit, n: choose(bit, 1, 2),
    "a loop": lambda f, a, s, bit, n: list(f.range(s[0])),
    "an index": lambda f, a, s, bit, n: s[s[0]],
    "an offset": lambda f, a, s, bit, n: f.elements(2)[bit],
    "a count": lambda f, a, s, bit, n: f.call(api.NSQR, a, a, f.let(bit)),
    "a product": lambda f, a, s, bit, n: bit * 3,
    "a shift by a variable": lambda f, a, s, bit, n: bit << n,
    "a division": lambda f, a, s, bit, n: bit % 3,
    "a public variable": lambda f, a, s, bit, n: f.set(f.let(n), bit),
    "a hidden word": lambda f, a, s, bit, n: s[f.hide(bit)],
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_raises_where_it_is_written(leak):
    with pytest.raises(LeakError) as raised:
        traced(LEAKS[leak])
    assert any(entry.name == "<lambda>" for entry in raised.traceback)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda f, a, s, bit, n: 1 if n else 2, "use `with f.when"),
        (lambda f, a, s, bit, n: f.cswap(a, f.lift(1), bit), "one cannot be written"),
        (lambda f, a, s, bit, n: next(f.range(n)), "leaves a loop early"),
        (lambda f, a, s, bit, n: f.call(api.MUL, a, a, bit), "mul takes arguments"),
    ],
)
def test_what_c_would_not_do_raises(action, message):
    with pytest.raises(TypeError, match=message):
        traced(action)


def test_a_result_is_written_in_place_unless_it_is_read_again():
    def action(f, a, s, bit, n):
        a.set(a * a)
        cube = a * a * a
        a.set(cube)
        a *= cube

    expected = ["sqr(a, a)", "sqr(t, a)", "mul(cube, t, a)", "copy(a, cube)", "mul(a, a, cube)"]
    assert calls(traced(action)) == expected


def test_whether_a_result_has_a_name_plays_no_part_in_that():
    def action(f, a, s, bit, n):
        named = a * a
        a.set(named)
        held = [a * a]
        a.set(held[0])
        a *= held[0]

    assert calls(traced(action)) == ["sqr(a, a)", "sqr(t, a)", "copy(a, t)", "mul(a, a, t)"]


def test_a_loop_keeps_what_it_reads_from_outside():
    def action(f, a, s, bit, n):
        held = [a * a]
        for _ in f.range(n):
            a *= held[0]
            a *= -a
        a *= -a

    assert calls(traced(action))[1:] == [
        *("mul(a, a, t)", "neg(t2, a)", "mul(a, a, t2)"),
        *("neg(t, a)", "mul(a, a, t)"),
    ]


def test_large_arrays_are_spread_over_frames():
    @function
    def driver(f: Field, a: Element, n: Count) -> None:
        table = Table.of(f, Element, 250, "table")
        for _, place in table.each(0):
            place.set(a * a)
        for place in table.at(n):
            a *= place

    place = module()
    outermost = driver.trace(place)
    frames = [sum(map(place.bytes_of, each.arrays)) for each in place.functions.values()]
    assert sorted(frames) == [416, ARRAY_BYTES, ARRAY_BYTES]
    assert [parameter.name for parameter in outermost.parameters] == ["a", "n"]


def test_the_stack_is_that_of_the_deepest_chain():
    @function
    def large(f: Field, a: Element) -> None:
        f.to_bytes(a, f.bytes(4096))

    @function
    def small(f: Field, a: Element) -> None:
        f.call(api.NEG, f.elements(64)[0], a)

    @function
    def both(f: Field, a: Element) -> None:
        large(f, a)
        small(f, a)

    place = module()
    for neg, deepest in ((0, 4096 + 100), (5000, 1024 + 5000)):
        others = {"neg": Depth(neg, neg), "to_bytes": Depth(100, 100)}
        used = stack_depth(both.trace(place), place, others.get).optimised
        assert 0 <= used - deepest - 2 * FRAME_BYTES < 128
