"""The parameters that are elements of the field API, on one back end or on any."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from limbsmith.api import field_parts
from limbsmith.api.function import Function, N, Param, Returns, Route
from limbsmith.contract import PLAIN, BackendClaims, Bound, Element, Manifest, Representation
from limbsmith.verify.claims.elements import element_type, holding
from limbsmith.verify.functions.shapes import STATUS
from limbsmith.verify.kernel.functions import Algebra, Numbers, Secret, Statement, String
from limbsmith.verify.kernel.functions.statement import Direction, Parameter


@dataclass(frozen=True)
class Elements:
    """Elements of `size` bytes, which are valid if they are within `bound`."""

    field: Manifest
    name: str  # of the type, which starts each public symbol
    size: int
    bound: Bound
    representation: Representation
    width: int = 8  # of a limb

    @classmethod
    def on(cls, field: Manifest, backend: BackendClaims | None) -> "Elements":
        """With no back end they are opaque: words that can only be copied whole, or all be zero.

        That holds because the bound admits no other constant, and so what is proved of opaque
        elements holds for those of every back end.
        """
        name, size = element_type(field) or ("", 0)
        if backend:
            held = holding(field, backend)
            return cls(field, name, size, held.reduced, held.representation, held.limb_bytes)
        words = Bound.of_value((1 << 8 * size) - 1)
        return cls(field, name, size, Bound(words.weights, words.limbs, 0), PLAIN)

    @property
    def own(self) -> str:
        """What starts the symbols that are not public."""
        return f"{self.field.prefix}_fe"

    @property
    def has_kernels(self) -> bool:
        """Whether the small functions are kernels. That is a guess, on which nothing rests."""
        return not (self.field.target.small or self.field.is_older)

    @property
    def chunk(self) -> int:
        return field_parts.chunk(self.field.target.prime, self.has_kernels)

    def array(self, name: str, kind: Direction, count: int = 1) -> Numbers:
        elements = tuple(
            Element(
                name, name, self.bound, i * self.size, self.width, self.width, self.representation
            )
            for i in range(count)
        )
        return Numbers(
            name,
            count * self.size,
            () if kind == "out" else elements,
            () if kind == "in" else elements,
        )

    def string(self, kind: Direction) -> String:
        return String("s", kind, self.field.target.prime.byte_length)

    def parameter(self, param: Param) -> Parameter:
        """Of one that repeats, a single item."""
        if param.kind.form == "element":
            return self.array(param.name, param.direction)
        if param.kind.form == "word":
            return Secret(param.name, 64)
        return String(param.name, param.direction, param.kind.size(self.field.target))

    def statement(self, row: Function) -> Statement:
        """Of a function of the field API; if it takes a length, of one item."""
        assert callable(row.statement)
        return stated(
            f"{self.name}_{row.name}",
            [self.parameter(param) for param in row.params if param is not N],
            partial(on_route, row.statement, Route()),
            returns=0 if row.returns is Returns.NOTHING else STATUS,
            exact=row.exact,
        )


def on_route(statement: Callable[..., Any], route: Route, f: Algebra, *values: Any) -> Any:
    return statement(f, route, *values)


def stated(
    symbol: str, parameters: Sequence[Parameter], meaning: Callable[..., Any], **options: Any
) -> Statement:
    """A statement whose meaning takes and gives a lone number, or result, as it is.

    Unless it has `aliases`, any of its buffers may be any other.
    """
    buffers = tuple(p.name for p in parameters if isinstance(p, Numbers | String))
    options = {"aliases": buffers} | options
    shape = Statement(symbol, tuple(parameters), meaning, **options)

    def is_lone(parameter: Parameter) -> bool:
        return isinstance(parameter, Numbers) and len(parameter.reads or parameter.writes) == 1

    def listed(f: Algebra, *values: Any) -> list[Any]:
        taken = zip(shape.taken, values, strict=True)
        found = meaning(f, *(value[0] if is_lone(p) else value for p, value in taken))
        results = list(found) if len(shape.written) + bool(shape.returns) > 1 else [found]
        for i, parameter in enumerate(shape.written):
            results[i] = [results[i]] if is_lone(parameter) else results[i]
        return results

    return Statement(symbol, shape.parameters, listed, **options)
