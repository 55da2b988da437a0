"""The field API's functions on arrays. Each hands groups of items to one part, and the rest to
another that does them one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from limbsmith.api import Function, arrays
from limbsmith.api.function import Total
from limbsmith.verify.functions.elements import Elements, stated
from limbsmith.verify.functions.folds import fold_of, x_is_the_total
from limbsmith.verify.kernel.functions import Algebra, Public, Statement, Term
from limbsmith.verify.kernel.functions.folds import COUNT, Call, Fold, Outline, Sweep
from limbsmith.verify.kernel.functions.statement import repeated


def folds(e: Elements) -> Iterator[Fold]:
    for row in arrays.ROWS:
        yield _one_by_one(e, row)
        yield fold_of(e, row, _in_groups(e, row))


def add_product(e: Elements) -> Statement:
    parameters = e.array("x", "inout"), e.array("a", "in"), e.array("b", "in")
    return stated(f"{e.own}_add_product", parameters, lambda _, x, a, b: x + a * b, aliases=())


def groups(e: Elements) -> Iterator[Statement]:
    """These depend on the back end."""
    return (_of_a_group(e, row, _part(e, row, "group")) for row in arrays.ROWS)


def outlined(e: Elements) -> Iterator[Statement]:
    """What each fold that goes one by one comes to, for the length of a group."""
    for row in arrays.ROWS:
        n = Public(COUNT, arrays.group(row, e.field.target.prime))
        statement = _of_a_group(e, row, _part(e, row, "each"))
        meaning = partial(_but_for_length, statement)
        yield replace(statement, parameters=(*statement.parameters, n), meaning=meaning)


def _part(e: Elements, row: Function, kind: str) -> str:
    return f"{e.own}_{arrays.stem(row)}_{kind}"


def _one_by_one(e: Elements, row: Function) -> Fold:
    steps = {
        arrays.ADD_ARRAY: Sweep(Call(f"{e.name}_add", ("r", "a", "b"))),
        arrays.SUB_ARRAY: Sweep(Call(f"{e.name}_sub", ("r", "a", "b"))),
        arrays.MUL_ARRAY: Sweep(Call(f"{e.name}_mul", ("r", "a", "b"))),
        arrays.SCALE_ARRAY: Sweep(Call(f"{e.name}_mul", ("r", "a", "k"))),
        arrays.SUM: Sweep(Call(f"{e.name}_add", ("x", "x", "a")), invariant=x_is_the_total),
        arrays.DOT: Sweep(Call(f"{e.own}_add_product", ("x", "a", "b")), invariant=x_is_the_total),
    }
    fold = replace(fold_of(e, row, Outline((steps[row],))), symbol=_part(e, row, "each"))
    if isinstance(row.statement, Total):
        return replace(fold, parameters=(e.array("x", "inout"), *fold.inputs))
    return fold


def _in_groups(e: Elements, row: Function) -> Outline:
    """x is the total so far, or a copy of the factor."""
    names = tuple(param.name if param.repeats else "x" for param in row.params[:-1])
    sweep = Sweep(
        Call(_part(e, row, "group"), names),
        piece=arrays.group(row, e.field.target.prime),
        rest=Call(_part(e, row, "each"), (*names, COUNT)),
    )
    clear, copy, scratch = f"{e.own}_clear", f"{e.own}_copy", {"x": e.size}
    if isinstance(row.statement, Total):
        sweep = replace(sweep, invariant=x_is_the_total)
        return Outline((Call(clear, ("x",)), sweep, Call(copy, ("r", "x"))), scratch)
    if row is arrays.SCALE_ARRAY:
        return Outline((Call(copy, ("x", "k")), sweep), scratch, skips_empty=True)
    return Outline((sweep,))


def _of_a_group(e: Elements, row: Function, symbol: str) -> Statement:
    fold, n = _one_by_one(e, row), arrays.group(row, e.field.target.prime)
    parameters = tuple(repeated(p, n) if fold.is_array(p.name) else p for p in fold.parameters)

    def items(inputs: Sequence[Sequence[Term]]) -> list[list[Sequence[Term]]]:
        pairs = list(zip(fold.inputs, inputs, strict=True))
        return [[[x[i]] if fold.is_array(p.name) else x for p, x in pairs] for i in range(n)]

    def element_wise(f: Algebra, *inputs: Sequence[Term]) -> list[list[Term]]:
        return [[fold.each(f, *item)[0][0] for item in items(inputs)]]

    def running(f: Algebra, start: Sequence[Term], *inputs: Sequence[Term]) -> list[list[Term]]:
        (total,) = start
        for item in items(inputs):
            total = fold.total.step(f, total, *item)
        return [[total]]

    meaning = running if fold.running else element_wise
    return Statement(symbol, parameters, meaning, aliases=fold.arrays)


def _but_for_length(statement: Statement, f: Algebra, *values: Any) -> Sequence[Any]:
    return statement.meaning(f, *values[:-1])
