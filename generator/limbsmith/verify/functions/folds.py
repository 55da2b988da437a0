"""The functions of the field API that take a length: what each means, and the calls it makes."""

from limbsmith.contract.frames import pieces
from limbsmith.model.statements import field_api
from limbsmith.verify.functions.elements import Elements
from limbsmith.verify.kernel.functions import Algebra, String, Term
from limbsmith.verify.kernel.functions.folds import COUNT, Call, Fold, Outline, Sweep, Total


def field_folds(e: Elements, block: int = 0) -> list[Fold]:
    """Each after those that it calls. So many elements share an inversion, by default the most."""
    block = block or max(field_api.blocks(e.size))
    return [
        _reduce_bytes(e, ""),
        _reduce_bytes(e, "_be"),
        _pow(e),
        invert_block(e, block),
        _invert_batch(e, block),
    ]


def _x_is_the_total(_: Algebra, total: Term) -> dict[str, Term]:
    return {"x": total}


def _reduce_bytes(e: Elements, ending: str) -> Fold:
    """Horner's rule, from the most significant byte."""
    descending, chunk = ending != "_be", field_api.chunk(e.field.target.prime)
    append = Call(f"{e.own}_append{ending}", ("x", "s", COUNT))
    body = (
        Call(f"{e.own}_clear", ("x",)),
        Sweep(append, descending, chunk, _x_is_the_total),
        Call(f"{e.own}_copy", ("r", "x")),
    )
    return Fold(
        f"{e.name}_reduce_bytes{ending}",
        (e.array("r", "out"), String("s", "in", 1)),
        arrays=("s",),
        total=Total(0, field_api.horner, descending),
        outline=Outline(body, {"x": e.size}),
    )


def power_table(e: Elements) -> dict[str, range]:
    """By its name, each piece of the table of `pow`, with the exponents that it holds."""
    spans = pieces(1 << field_api.WINDOW, e.size)
    return {f"powers{span.start or ''}": span for span in spans}


def _pow(e: Elements) -> Fold:
    """Horner's rule in the exponent, whose last byte is the most significant."""
    table = {name: e.size * len(span) for name, span in power_table(e).items()}
    pow_byte = Call(f"{e.own}_pow_byte", ("x", *table, "e"))
    body = (
        Call(f"{e.own}_pow_start", ("x", *table, "a")),
        Sweep(pow_byte, descending=True, invariant=_x_is_the_total),
        Call(f"{e.own}_copy", ("r", "x")),
    )
    return Fold(
        f"{e.name}_pow",
        (e.array("r", "out"), e.array("a", "in"), String("e", "in", 1)),
        arrays=("e",),
        total=Total(1, lambda _, x, a, byte: field_api.horner_power(x, a[0], int(byte)), True),
        outline=Outline(body, {"x": e.size, **table}, by_cases=True),
    )


def _inverse(f: Algebra, a: list[Term]) -> list[list[Term]]:
    return [[f.invert(a[0])]]


def invert_block(e: Elements, block: int) -> Fold:
    """Montgomery's trick. The total is the product of the elements that are not zero."""
    gather = Call(f"{e.own}_gather", ("x", "before", "is_zero", "a"))
    scatter = Call(f"{e.own}_scatter", ("x", "r", "before", "is_zero", "a"))
    body = (
        Call(f"{e.name}_from_u64", ("x", 1)),
        Sweep(gather, invariant=_x_is_the_total),
        Call(f"{e.name}_invert", ("x", "x")),
        Sweep(scatter, descending=True, invariant=lambda f, total: {"x": f.invert(total)}),
    )
    return Fold(
        f"{e.own}_invert_block",
        (e.array("r", "out"), e.array("a", "in")),
        arrays=("r", "a"),
        each=_inverse,
        longest=block,
        total=Total(1, lambda f, x, a: field_api.nonzero_product(f, x, a[0]), is_unit=True),
        outline=Outline(body, {"x": e.size}, {"before": e.size, "is_zero": 1}, by_cases=True),
    )


def _invert_batch(e: Elements, block: int) -> Fold:
    blocks = Sweep(Call(f"{e.own}_invert_block", ("r", "a", COUNT)), piece=block)
    return Fold(
        f"{e.name}_invert_batch",
        (e.array("r", "out"), e.array("a", "in")),
        arrays=("r", "a"),
        each=_inverse,
        outline=Outline((blocks,)),
    )
