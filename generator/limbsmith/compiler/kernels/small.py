"""The kernels of the field API's small functions, which so need no stack and no wipe."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from limbsmith.compiler.arithmetic.base import Arithmetic
from limbsmith.compiler.arithmetic.unsaturated import Unsaturated
from limbsmith.compiler.ir.field import Node, Program
from limbsmith.compiler.ir.word import Word
from limbsmith.compiler.kernels.kernel import Kernel, lower, word_bound
from limbsmith.compiler.kernels.signature import Signature, signature_of
from limbsmith.compiler.plan import plan
from limbsmith.contract import Cut, api
from limbsmith.contract.operation import Operation

_HINT = "y"


@dataclass(frozen=True, eq=False)
class _Deciding(Kernel):
    """It gives a bit. Of what it computes, its proof needs to find only the value `_HINT`."""

    def _cuts(self, places: Mapping[Word, str]) -> tuple[Cut, ...]:
        return tuple(replace(cut, operands=()) for cut in super()._cuts(places))


def small_kernel(operation: Operation, arithmetic: Arithmetic) -> Kernel:
    signature = replace(signature_of(operation, arithmetic, public=False), fused=False)
    *_, last = signature.inputs
    match operation.meaning:
        case "half" | "to_bytes":
            return _lowered(signature, [Node("r", operation.meaning, ("a",))], arithmetic)
        case "append" if not isinstance(arithmetic, Unsaturated):
            return _lowered(signature, [Node("r", "append", ("total", "s"))], arithmetic)
        case "append":
            bits = last.bound.value.bit_length()
            return _lowered(signature, _horner("total", "s", bits, arithmetic), arithmetic)
        case "reduce":
            return _lowered(signature, _horner(None, "n", 64, arithmetic), arithmetic)
    signature = replace(signature, fused=True)
    kernel = _lowered(signature, _decision(operation, arithmetic), arithmetic)
    shown = (*(element.name for element in signature.inputs if element.width > 1), _HINT)
    return _Deciding(signature, kernel.plan, kernel.ops, {x: kernel.values[x] for x in shown})


def _decision(operation: Operation, arithmetic: Arithmetic) -> list[Node]:
    if operation == api.IS_ODD:
        return [Node(_HINT, "residue", ("a",), 1), Node("answer", "low_bit", (_HINT,))]
    if operation.meaning == "decode":
        return [
            Node(_HINT, "below_p", ("s",)),
            Node("x", "from_bytes", ("s",)),
            Node("zero", "constant", ()),
            Node("r", "select", (_HINT, "zero", "x")),
        ]
    # The limbs need not leave their representation: x*R is zero only if x is.
    gap = [Node("gap", "sub", ("a", "b"))] if operation == api.EQUAL else []
    tested = ("gap",) if gap else ("a",)
    least = Node(_HINT, "least", tested, arithmetic.representation.encode(1, arithmetic.prime.p))
    if not arithmetic.has_least:
        least = Node(_HINT, "residue", tested, 1)
    return [*gap, least, Node("answer", "is_zero", (_HINT,))]


def _horner(total: str | None, string: str, bits: int, arithmetic: Arithmetic) -> list[Node]:
    """total*2^bits + the string, in digits of as many bits as the arithmetic takes."""
    prime, nodes = arithmetic.prime, list[Node]()

    def made(operation: str, *operands: str, constant: int = 0) -> str:
        nodes.append(Node(f"t{len(nodes)}", operation, operands, constant))
        return nodes[-1].name

    entering, step = ("from_number", bits) if prime.is_montgomery else ("from_bytes", prime.m)
    for start in reversed(range(0, bits, step)):
        digit = made(entering, string, constant=start)
        factor = pow(2, min(step, bits - start), prime.p)
        if total and factor >= arithmetic.small_limit:
            total = made("mul", total, made("constant", constant=factor))
        elif total and factor > 1:
            total = made("scale", total, constant=factor)
        total = made("add", total, digit) if total else digit
    return nodes


def _lowered(signature: Signature, nodes: Sequence[Node], arithmetic: Arithmetic) -> Kernel:
    """The last node is the first output. A second output is `_HINT`, which is a bit."""
    bounds = {element.name: word_bound(element) for element in signature.inputs}
    program = Program(tuple(bounds), tuple(nodes), (nodes[-1].name,))
    planned = plan(program, arithmetic, bounds, word_bound(signature.outputs[0]))
    outputs = (nodes[-1].name, _HINT)[: len(signature.outputs)]
    return lower(signature, replace(planned, program=replace(program, outputs=outputs)))
