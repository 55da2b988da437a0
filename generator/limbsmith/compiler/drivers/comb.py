"""Multiples of the base point from the fixed-base table, on an Edwards curve or a partner."""

from collections.abc import Callable

from limbsmith.compiler.drivers.language import (
    Bytes,
    Callee,
    Element,
    Elements,
    Field,
    Integer,
    Point,
    Words,
    function,
)
from limbsmith.compiler.drivers.language.words import SIZE, Buffer
from limbsmith.compiler.drivers.strings import operand
from limbsmith.contract import api
from limbsmith.contract.comb import coordinate_words, entry_words
from limbsmith.contract.family import family_of
from limbsmith.model.edwards import encoded_length

DIGITS = Callee("digits", ("out", "in"), shared=True)
LOOK_UP = Callee("look_up", ("out", "count", "count", "word"), shared=True)
LOOK_UP_FASTEST = Callee("look_up_fastest", LOOK_UP.kinds, shared=True)
# These two are in `templates/backend/look_up.c.j2`.
LOOK_UP_LANES = Callee("look_up", ("out", "count", "count", "in"))
LOOK_UP_ACROSS = Callee("look_up_across", LOOK_UP.kinds)


def neutral(f: Field) -> Point:
    """An Edwards point is (X, Y, Z, T), but (X, Y, T, Z) across the lanes."""
    return f.constant_point(0, 1, 0, 1) if f.across else f.constant_point(0, 1, 1, 0)


def y_and_z(f: Field, p: Point) -> tuple[Element, Element]:
    return p[1], p[3 if f.across else 2]


@function
def walk(f: Field, p: Point, scalars: Bytes) -> None:
    """p = scalar times the base point, from the table, as an extended Edwards point."""
    comb = f.module.comb
    assert comb
    size = encoded_length(f.prime) if family_of(f.target).has_points else f.prime.byte_length
    digits = f.bytes(f.width * comb.additions)
    for j in f.range(f.width):
        f.call(DIGITS, digits.at(j * comb.additions), operand(f, scalars, size, j))
    p.set(neutral(f))
    for i in f.range(comb.additions):
        if comb.doublings:
            with f.when(_step(i, "doubles")):
                f.call(api.EXTENDED_DOUBLE, p)
        _add(f, p, i, digits.at(i), comb.additions)


def _add(f: Field, p: Point, i: Integer, digits: Bytes, apart: int) -> None:
    """Step i. A digit names an entry, and its top bit says whether to negate the sum."""
    words = _look_up(f, i, lambda j: digits[j * apart])
    entry = _unpacked(f, words) if f.has(api.FROM_WORDS) else words
    # A vectoriser must not see the digits: its shifts of bytes are beyond the prover.
    negate = f.selector(lambda j: f.hide(digits[j * apart]) >> 7, f.width)
    f.call(api.EXTENDED_ADD_MIXED, p, entry, negate)


def _look_up(f: Field, i: Integer, digit: Callable[[Integer | int], Integer]) -> Words:
    block, size = (_step(i, "first"), _step(i, "count")), coordinate_words(f.prime.m) * f.lanes
    if f.lanes == 1:
        words = f.words(entry_words(f.prime.m))
        f.call(LOOK_UP_FASTEST if f.module.architecture else LOOK_UP, words, *block, digit(0))
    elif f.across:
        words = f.words(size)
        f.call(LOOK_UP_ACROSS, words, *block, digit(0))
    else:
        words, wanted = f.words(3 * size), f.bytes(f.lanes)
        for j in f.range(f.lanes):
            wanted[j] = digit(j)
        f.call(LOOK_UP_LANES, words, *block, wanted)
    return words


def _unpacked(f: Field, words: Words) -> Elements:
    arrays, size = 1 if f.across else 3, coordinate_words(f.prime.m) * f.lanes
    entry = f.elements(arrays)
    for j in f.range(arrays):
        f.call(api.FROM_WORDS, entry[j], words.at(j * size))
    return entry


def _step(i: Integer, member: str) -> Integer:
    steps = Buffer("shared", SIZE, 0, "steps", secret=False, name="steps")
    return Integer("member", (i,), steps, member=member)
