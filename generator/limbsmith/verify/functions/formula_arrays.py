"""Each formula on n sets of elements."""

from collections.abc import Iterator
from dataclasses import replace

from limbsmith.verify.claims.formulas import over_arrays
from limbsmith.verify.functions.elements import Elements
from limbsmith.verify.functions.field_backends import formulas
from limbsmith.verify.kernel.functions import Fold, Secret, Statement, String
from limbsmith.verify.kernel.functions.folds import Call, Outline, Sweep


def claims(e: Elements) -> Iterator[Statement | Fold]:
    """A formula with bits has a part that takes them by their addresses."""
    for (symbol, formula), single in zip(over_arrays(e.field).items(), formulas(e), strict=False):
        buffers = tuple(
            String(p.name, "in", p.size) if isinstance(p, Secret) else p for p in single.parameters
        )
        if formula.bits:
            single = replace(
                single, symbol=f"{e.own}_one_formula_{formula.name}", parameters=buffers
            )
            yield single
        names = tuple(p.name for p in buffers)
        outline = Outline((Sweep(Call(single.symbol, names)),))
        yield Fold(symbol, tuple(single.buffers), names, outline, each=single.meaning)
