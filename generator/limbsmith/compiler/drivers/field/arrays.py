"""Whole arrays: a group of items at a time, and then the rest one by one.

The frame has the function for a group, as that depends on the back end and the CPU.
"""

from collections.abc import Callable

from limbsmith.api import Function, arrays
from limbsmith.compiler.drivers.field.selection import clear, copy
from limbsmith.compiler.drivers.language import (
    Callee,
    Count,
    Driver,
    Element,
    Elements,
    Field,
    Integer,
    implements,
    lift,
    part,
)
from limbsmith.compiler.drivers.language.form import Pointer
from limbsmith.contract.api import ADD, MUL, SUB
from limbsmith.contract.operation import Operation
from limbsmith.contract.routine import Kind


def group_of(row: Function) -> Callee:
    written: Kind = "out" if row.params[0].repeats else "inout"
    return Callee(f"{arrays.stem(row)}_group", (written, *(p.direction for p in row.inputs)))


def _at(places: tuple[Pointer, ...], i: Integer) -> list[Pointer]:
    """Item i of each array. A lone element stays as it is."""
    return [place[i] if isinstance(place, Elements) else place for place in places]


def _one_by_one(
    f: Field, step: Operation | Callable[..., object], n: Integer, *places: Pointer
) -> None:
    i = f.let(lift(0))
    for _ in f.consume(n):
        if isinstance(step, Operation):
            f.call(step, *_at(places, i))
        else:
            step(f, *_at(places, i))
        f.set(i, i + 1)


def _in_groups(f: Field, row: Function, n: Integer, *places: Pointer) -> None:
    size, done = arrays.group(row, f.prime), f.let(lift(0))
    for _ in f.consume(n, size, keep=size - 1):
        f.call(group_of(row), *_at(places, done))
        f.set(done, done + size)
    with f.when(n > 0):
        EACH[row](f, *_at(places, done), n)


@part
def add_each(f: Field, r: Elements, a: Elements, b: Elements, n: Count) -> None:
    _one_by_one(f, ADD, n, r, a, b)


@part
def sub_each(f: Field, r: Elements, a: Elements, b: Elements, n: Count) -> None:
    _one_by_one(f, SUB, n, r, a, b)


@part
def mul_each(f: Field, r: Elements, a: Elements, b: Elements, n: Count) -> None:
    _one_by_one(f, MUL, n, r, a, b)


@part
def scale_each(f: Field, r: Elements, a: Elements, k: Element, n: Count) -> None:
    _one_by_one(f, MUL, n, r, a, k)


@part
def sum_each(f: Field, total: Element, a: Elements, n: Count) -> None:
    _one_by_one(f, ADD, n, total, total, a)


@part
def add_product(f: Field, total: Element, a: Element, b: Element) -> None:
    total.set(total + a * b)


@part
def dot_each(f: Field, total: Element, a: Elements, b: Elements, n: Count) -> None:
    _one_by_one(f, add_product, n, total, a, b)


EACH: dict[Function, Driver] = {
    arrays.ADD_ARRAY: add_each,
    arrays.SUB_ARRAY: sub_each,
    arrays.MUL_ARRAY: mul_each,
    arrays.SCALE_ARRAY: scale_each,
    arrays.SUM: sum_each,
    arrays.DOT: dot_each,
}


@implements(arrays.ADD_ARRAY)
def add_array(f: Field, r: Elements, a: Elements, b: Elements, n: Count) -> None:
    _in_groups(f, arrays.ADD_ARRAY, n, r, a, b)


@implements(arrays.SUB_ARRAY)
def sub_array(f: Field, r: Elements, a: Elements, b: Elements, n: Count) -> None:
    _in_groups(f, arrays.SUB_ARRAY, n, r, a, b)


@implements(arrays.MUL_ARRAY)
def mul_array(f: Field, r: Elements, a: Elements, b: Elements, n: Count) -> None:
    _in_groups(f, arrays.MUL_ARRAY, n, r, a, b)


@implements(arrays.SCALE_ARRAY)
def scale_array(f: Field, r: Elements, a: Elements, k: Element, n: Count) -> None:
    """k is copied, as it may lie in r."""
    with f.when(n > 0):
        factor = f.element()
        copy(f, factor, k)
        _in_groups(f, arrays.SCALE_ARRAY, n, r, a, factor)


def _total(f: Field, row: Function, r: Element, n: Integer, *inputs: Elements) -> None:
    total = f.element()
    clear(f, total)
    _in_groups(f, row, n, total, *inputs)
    copy(f, r, total)


@implements(arrays.SUM)
def sum_array(f: Field, r: Element, a: Elements, n: Count) -> None:
    _total(f, arrays.SUM, r, n, a)


@implements(arrays.DOT)
def dot(f: Field, r: Element, a: Elements, b: Elements, n: Count) -> None:
    _total(f, arrays.DOT, r, n, a, b)
