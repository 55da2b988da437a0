"""The functions of the field API that are the same on every back end, and so are proved once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from limbsmith.contract import BIT, Element
from limbsmith.model.statements import field_api, roots, status
from limbsmith.verify.functions.elements import Elements, stated
from limbsmith.verify.functions.folds import power_table
from limbsmith.verify.kernel.functions import (
    Algebra,
    Bits,
    Numbers,
    Public,
    Secret,
    Statement,
    String,
    Term,
)

_INT = 32
_SHORT = 8  # the bytes of a uint64_t


def statements(e: Elements) -> Iterator[Statement]:
    """Each after those that it may call."""
    yield from _copies(e)
    yield from _questions(e)
    yield from _strings(e)
    yield from _powers(e)
    yield from _roots(e)


def outlined(e: Elements) -> Iterator[Statement]:
    """What a fold comes to, for the length with which another function calls it."""
    r, s = e.array("r", "out"), String("s", "in", _SHORT)
    short = r, s, Public("n", _SHORT)
    yield stated(f"{e.name}_reduce_bytes", short, lambda f, s, _: f.number(s))
    exponent = replace(e.string("in"), name="e")
    fixed = r, e.array("a", "in"), exponent, Public("n", exponent.size)
    yield stated(f"{e.name}_pow", fixed, lambda _, a, power, __: a ** int(power))


def _copies(e: Elements) -> Iterator[Statement]:
    r, a, b, bit = e.array("r", "out"), e.array("a", "in"), e.array("b", "in"), Secret("bit", 64)
    yield stated(f"{e.own}_copy", (r, a), lambda _, a: a)
    yield stated(f"{e.own}_clear", (r,), lambda _: 0)
    yield stated(f"{e.name}_select", (r, a, b, bit), lambda f, a, b, bit: f.select(bit.any(), a, b))
    for second in "ba":  # one name twice is one pointer twice
        pair = e.array("a", "inout"), e.array(second, "inout"), bit
        yield stated(
            f"{e.name}_cswap",
            pair,
            lambda f, a, b, bit: f.select(bit.any(), [a, b], [b, a]),
            aliases=(),
        )


def _questions(e: Elements) -> Iterator[Statement]:
    a, b = e.array("a", "in"), e.array("b", "in")
    asked = partial(stated, returns=_INT)
    yield stated(f"{e.own}_zero_test", (a,), Algebra.is_zero, returns=64, exact=True)
    yield asked(f"{e.name}_is_zero", (a,), Algebra.is_zero, exact=True)
    yield asked(f"{e.name}_equal", (a, b), lambda f, a, b: f.is_zero(a - b))
    yield asked(f"{e.name}_is_odd", (a,), lambda f, a: f.to_bytes(a)[0])


def _strings(e: Elements) -> Iterator[Statement]:
    r, total, s = e.array("r", "out"), e.array("sum", "inout"), e.string("in")
    reverse = field_api.reverse
    decoder = partial(stated, returns=_INT, exact=True)
    yield decoder(f"{e.name}_decode", (r, s), field_api.decode)
    yield decoder(f"{e.name}_decode_be", (r, s), lambda f, s: field_api.decode(f, reverse(f, s)))
    encoded = e.string("out"), e.array("a", "in")
    yield stated(f"{e.name}_encode_be", encoded, lambda f, a: reverse(f, f.to_bytes(a)))
    meanings = {
        "append": lambda f, total, s, _: field_api.append(f, total, s),
        "append_be": lambda f, total, s, _: field_api.append(f, total, reverse(f, s)),
    }
    for name, meaning in meanings.items():
        for n in range(field_api.chunk(e.field.target.prime) + 1):
            parameters = total, String("s", "in", n), Public("n", n)
            yield stated(f"{e.own}_{name}", parameters, meaning, aliases=())
    yield stated(f"{e.name}_from_u64", (r, Secret("n", 8 * _SHORT)), Algebra.number)


def _powers(e: Elements) -> Iterator[Statement]:
    r, a, apart = e.array("r", "out"), e.array("a", "in"), partial(stated, aliases=())
    table = power_table(e)

    def start(f: Algebra, a: Term) -> list[Any]:
        one, powers = field_api.pow_start(f, a)
        return [one, *([powers[i] for i in span] for span in table.values())]

    def step(f: Algebra, product: Term, *rest: Any) -> Any:
        return field_api.pow_byte(f, product, [*chain(*rest[:-1])], rest[-1])

    made = [e.array(name, "out", len(span)) for name, span in table.items()]
    read = [e.array(name, "in", len(span)) for name, span in table.items()]
    yield apart(f"{e.own}_pow_start", (e.array("product", "out"), *made, a), start)
    yield apart(
        f"{e.own}_pow_byte", (e.array("product", "inout"), *read, String("e", "in", 1)), step
    )

    yield stated(f"{e.name}_invert", (r, a), Algebra.invert)
    running, flag = e.array("all", "inout"), (Element("is_zero", "is_zero", BIT, 0, 1, 1),)
    forth = running, e.array("before", "out"), Numbers("is_zero", 1, writes=flag), a
    yield apart(f"{e.own}_gather", forth, field_api.gather)
    back = running, r, e.array("before", "in"), Numbers("is_zero", 1, reads=flag), a
    yield stated(f"{e.own}_scatter", back, field_api.scatter, aliases=("r", "a"))


def _roots(e: Elements) -> Iterator[Statement]:
    r, a, u, v = e.array("r", "out"), *(e.array(name, "in") for name in "auv")

    def candidate(f: Algebra, u: Term, v: Term) -> Term:
        return f.once(roots.candidate, u, v)  # type: ignore[no-any-return]

    def root(f: Algebra, u: Term, v: Term) -> tuple[Term, Bits]:
        x, found = roots.root(f, candidate(f, u, v), u, v, 0)
        return x, status(f, found)

    yield stated(f"{e.own}_candidate", (r, u, v), candidate, aliases=("u", "v"))
    yield stated(f"{e.name}_sqrt_ratio", (r, u, v), root, returns=_INT)
    yield stated(f"{e.name}_sqrt", (r, a), lambda f, a: root(f, a, f.constant(1)), returns=_INT)
    yield stated(f"{e.name}_is_square", (a,), field_api.is_square, returns=_INT)
