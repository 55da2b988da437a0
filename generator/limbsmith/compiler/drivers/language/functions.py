"""Turns Python functions into C functions. Their annotations give the C parameters."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from limbsmith import api
from limbsmith.compiler.drivers.language.field import Element, Field, Point
from limbsmith.compiler.drivers.language.form import Function, Invocation, Pointer
from limbsmith.compiler.drivers.language.opaque import OpaqueField
from limbsmith.compiler.drivers.language.storage import assign
from limbsmith.compiler.drivers.language.tape import Module, Place, Signer
from limbsmith.compiler.drivers.language.words import INT, SIZE, WORD, Buffer, Word, lift
from limbsmith.contract.operation import Operation

Count = Annotated[Word, SIZE]  # public
Secret = Annotated[Word, WORD]
Status = Annotated[Word, INT]  # 0 or -1
Answer = Annotated[Word, INT]  # 1 or 0
Hash = Annotated[Word, "{prefix}_hash *"]  # the caller's function, which can only be passed on

Body = Callable[..., Word | None]  # its first parameter is the `Field`


@dataclass(frozen=True)
class Driver:
    """Calling it from another driver records a call. `{lanes}` in `name` is their number.

    A public one makes a `claim`, or else it implements an `operation`.
    """

    body: Body
    name: str
    public: bool = False
    wipes: bool = False
    claim: str = ""
    operation: Operation | None = None
    part: bool = False

    def __call__(self, f: Field, *arguments: Pointer | Word | int | None) -> Word:
        traced = self.trace(f.module)
        given = dict(zip(list(inspect.signature(self.body).parameters)[1:], arguments, strict=True))
        return f.call(traced.callee, *(given[parameter.name] for parameter in traced.parameters))

    def trace(self, module: Module) -> Function:
        """Adds it to the module, after all that it calls."""
        if self not in module.functions:
            traced = self._run(OpaqueField(module) if module.opaque else Field(module))
            if self.wipes:
                inner = replace(traced, name=f"{traced.name}_unwiped", public=False)
                module.functions[self, "unwiped"] = inner
                traced = _wiping(traced, inner)
            if any(other.name == traced.name for other in module.functions.values()):
                raise ValueError(f"two drivers are called {traced.name}")
            module.functions[self] = traced
        return module.functions[self]

    def _run(self, f: Field) -> Function:
        signature, f.caller = inspect.signature(self.body), inspect.currentframe()
        arguments = [_parameter(f, p) for p in list(signature.parameters.values())[1:]]
        parameters = list(f.buffers)
        result = self.body(f, *arguments)
        if len(f.blocks) > 1:
            raise TypeError(f"{self.name} leaves a loop early, which C would not")
        f.use(result)
        f.forward_results()
        variables, views = assign(f.buffers, f.views)
        is_external = self.public or self.part
        return Function(
            (self.name if is_external else f.module.private(self.name)).format(lanes=f.width),
            " ".join((self.body.__doc__ or "").split()),
            [parameter for parameter in parameters if is_external or parameter.last >= 0],
            variables,
            views,
            f.blocks[0],
            result,
            None if result is None else signature.return_annotation.__metadata__[0],
            self.public,
            part=self.part,
        )


def function(body: Body) -> Driver:
    """A static function. It takes only the parameters that it uses."""
    return Driver(body, body.__name__)


def part(body: Body) -> Driver:
    """A hidden function, which keeps its parameters and the ABI: it has a proof of its own."""
    return Driver(body, body.__name__, part=True)


IMPLEMENTATIONS: dict[api.Function, Driver] = {}


def implements(row: api.Function, delegates: bool = False) -> Callable[[Body], Driver]:
    """The driver of a public function. One that `delegates` to another leaves the wipe to that."""

    def register(body: Body) -> Driver:
        IMPLEMENTATIONS[row] = Driver(body, row.name, True, row.wipes and not delegates)
        return IMPLEMENTATIONS[row]

    return register


def public(
    claim: str | Operation = "", wipes: bool = False, name: str = ""
) -> Callable[[Body], Driver]:
    """A function of the back end's header. With `wipes`, it leaves no secret behind."""
    text, operation = (claim, None) if isinstance(claim, str) else ("", claim)
    return lambda body: Driver(body, name or body.__name__, True, wipes, text, operation)


def _parameter(f: Field, parameter: inspect.Parameter) -> Any:
    kind, name = parameter.annotation, parameter.name
    if not (isinstance(kind, type) and issubclass(kind, Place)):
        (word,) = kind.__metadata__
        buffer = Buffer("parameter", word, None, name, word != SIZE, name)
        return Word("variable", buffer=f.declare(buffer))
    lengths: dict[type[Place], int] = {Element: f.size, Point: f.point_size}
    length = lengths.get(kind, 0)
    buffer = Buffer("parameter", f.type_of(kind), length, name, name=name)
    buffer.struct = "signer" if kind is Signer else ""
    return kind(f, f.declare(buffer), 0, length)


def _wiping(outer: Function, inner: Function) -> Function:
    parameters = [replace(p) for p in inner.parameters]
    for parameter in inner.parameters:
        parameter.struct = ""  # the inner function takes what the struct holds
    arguments = [
        Word("variable", buffer=p) if p.length is None else Pointer(p, lift(0), p.length)
        for p in parameters
    ]
    status = Buffer("local", inner.returns, None, "", name="status") if inner.returns else None
    return replace(
        outer,
        parameters=parameters,
        variables=[status] if status else [],
        views=[],
        body=[Invocation(inner.callee, list(arguments), status)],
        result=Word("variable", buffer=status) if status else None,
        wipes=True,
    )
